// The part of a model that the learner can reach, and what is measured on it.
#pragma once

#include <optional>
#include <vector>

#include "qproof/diagnose.hpp"
#include "qproof/policy_value.hpp"

namespace qproof::diagnosis {

class Yardstick {
 public:
  Yardstick(const Reference& reference, const std::vector<State>& start,
            const std::vector<double>& weights);

  const std::vector<Pair>& pairs() const { return pairs_; }
  bool pays() const;
  bool is_noisy() const;

  // Whether Q* is known to have this value at every pair.
  bool optimum_is(double value) const;

  std::optional<double> optimal_value() const;

  // Nothing if an entry is NaN.
  std::optional<TableQuality> quality(const Table<double>& q, Ties ties) const;

 private:
  const Mdp<double>& mdp_;
  const Solution& solution_;
  PolicyValue policy_value_;
  std::vector<Pair> pairs_;
  bool knows_optimum_;
};

}  // namespace qproof::diagnosis
