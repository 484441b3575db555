#include "qproof/tune.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string_view>
#include <utility>

#include "ensemble/plan.hpp"
#include "learner/rules.hpp"
#include "tune/entrants.hpp"
#include "tune/race.hpp"

namespace qproof {
namespace {

auto hypotheses_met(const Verdict& verdict) {
  return std::ranges::count(verdict.judgements, Status::holds, &Judgement::status);
}

// A step size that lingers near 1 is there for noisy models. Where 1 itself is guaranteed
// it runs much the same, and would beat it by luck.
void drop_imitations(std::vector<Candidate>& field) {
  const auto tenth_step = [](const Candidate& one) { return one.setup.step({.n = 10}); };
  if (std::ranges::count(field, 1.0, tenth_step) == 0) return;
  std::erase_if(field, [&](const Candidate& one) {
    return tenth_step(one) > 0.5 && tenth_step(one) < 1;
  });
}

// The entrants that a theorem covers.
std::vector<Candidate> admit(const Mdp<double>& mdp, const Setup& setup,
                             const LearnOptions& options, Tuning& tuning) {
  std::vector<Candidate> field;
  std::optional<Verdict> nearest;
  for (Setup& entrant : racing::entrants(setup, options.updates)) {
    if (options.progress && !options.progress(0)) {
      tuning.stopped = true;
      return {};
    }
    ++tuning.tried;
    Verdict verdict = judge(mdp, entrant, {.exact = options.exact});
    if (verdict.theorem) {
      field.push_back({std::move(entrant), verdict.theorem});
    } else if (!nearest || hypotheses_met(verdict) > hypotheses_met(*nearest)) {
      nearest = std::move(verdict);
    }
  }
  drop_imitations(field);
  tuning.raced = field.size();
  if (field.empty()) tuning.nearest = std::move(nearest);
  return field;
}

// The audit refuses a schedule that goes wrong at any count, as 1 - t/2e6 does. Runs that
// end before that count can still be measured.
std::optional<std::string_view> own_theorem(const Mdp<double>& mdp, const Setup& setup,
                                            const LearnOptions& options) try {
  return judge(mdp, setup, {.exact = options.exact}).theorem;
} catch (const BadInput&) {
  return std::nullopt;
}

// Whether the caller's own setup has a place among the finalists.
bool joins(const Candidate& own, const std::vector<Candidate>& finalists) {
  return own.theorem && own.setup.exploration_rule == ExplorationRule::epsilon_greedy &&
         std::ranges::none_of(finalists, [&](const Candidate& other) {
           return other.setup.step.text() == own.setup.step.text() &&
                  other.setup.explore.text() == own.setup.explore.text();
         });
}

}  // namespace

Tuning tune(const Mdp<double>& mdp, const Setup& setup, const LearnOptions& options,
            OwnSchedules own) {
  learner::require_runnable(mdp);
  learner::require_size(options);
  std::vector<Candidate> guests;
  if (own == OwnSchedules::measured) {
    guests.push_back({setup, own_theorem(mdp, setup, options)});
  }
  Tuning tuning;
  std::vector<Candidate> field = admit(mdp, setup, options, tuning);
  if (tuning.stopped || (field.empty() && guests.empty())) return tuning;

  racing::Race race(mdp, setup, options, field.size(), guests.size());
  if (!std::isnan(race.optimal_value())) tuning.optimal_value = race.optimal_value();
  // The guest runs first, so that a bad value of its schedules is refused early.
  if (race.measure(guests) && !guests.empty()) tuning.own = guests.front();
  tuning.candidates = race.select(std::move(field));
  tuning.stopped = race.stopped() || !race.measure(tuning.candidates);
  if (!tuning.stopped && tuning.own && joins(*tuning.own, tuning.candidates)) {
    tuning.candidates.push_back(*tuning.own);
  }
  race.rank(tuning.candidates);
  return tuning;
}

}  // namespace qproof
