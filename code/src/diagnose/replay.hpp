// Follows a log: cuts it into episodes, keeps its table and shows each row to the tests.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>

#include "diagnose/ledger.hpp"
#include "diagnose/samples.hpp"
#include "diagnose/step_sizes.hpp"
#include "diagnose/tie_rule.hpp"
#include "diagnose/updates.hpp"
#include "qproof/diagnose.hpp"

namespace qproof::diagnosis {

class Replay {
 public:
  Replay(const Program& program, const Model<double>* model);

  // A row waits for the next, which shows how its episode went on.
  void add(const LoggedUpdate& update);
  void finish();

  // Turns the program's costs into rewards, and back.
  double flipped(double x) const { return program.minimize ? 0 - x : x; }
  double initial() const { return flipped(program.initial.value_or(0)); }

  // What was seen beside the tests' evidence.
  struct Summary {
    std::uint64_t rows = 0;
    std::uint64_t episodes = 0;
    std::map<State, std::uint64_t> starts;  // The episodes that began in each state.
    bool rewarded = false;
    std::set<Blindspot> blindspots;
  };

  const Program& program;
  Ledger ledger;
  Summary summary;
  Updates updates;
  std::optional<Samples> samples;
  StepSizes step_sizes;
  TieRule tie_rule;

 private:
  void take(Step step, const Step* after);
  void set_step_size(Step& step, Counts counts);
  void examine_update(Step step, Samples::Flag flag, bool may_restart);
  void write(const Step& step);

  std::optional<Step> waiting_;
  bool has_cuts_ = false;
  std::uint64_t age_ = 0;
};

}  // namespace qproof::diagnosis
