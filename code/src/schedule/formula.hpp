// A schedule as real arithmetic, evaluated on enclosures.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "qproof/schedule.hpp"
#include "schedule/expression.hpp"
#include "schedule/extended.hpp"
#include "schedule/ratio.hpp"
#include "schedule/real.hpp"

namespace qproof::analysis {

// Every evaluation throws Unsure unless each operation is surely defined.
class Formula {
 public:
  explicit Formula(const Schedule& schedule);

  // Its values, which may be infinite, for n, t and k in these enclosures.
  Extended extended(const Real& n, const Real& t, const Real& k) const;

  // Its values for every variable in this enclosure, if they are finite.
  Real operator()(const Real& x) const { return extended(x, x, x).finite(); }

  // Its expansion when every variable stands for the one index.
  Ratio operator()(const Tail& tail) const;

  // The variables that occur.
  const std::vector<Variable>& variables() const { return variables_; }

  // The operations of one evaluation.
  std::size_t size() const { return program_.size(); }

 private:
  struct ExactInstruction {
    Op op;
    Real number;
  };

  template <class Value>
  Value run(const std::array<Value, 3>& counts, const auto& constant) const;

  std::vector<ExactInstruction> program_;
  std::size_t stack_size_ = 0;
  std::vector<Variable> variables_;
};

}  // namespace qproof::analysis
