/// \file
/// Whether a theorem of the book covers a setup, as values. `audit.hpp` has it in words.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "qproof/error.hpp"
#include "qproof/model.hpp"
#include "qproof/pace.hpp"
#include "qproof/rational.hpp"
#include "qproof/series.hpp"
#include "qproof/setup.hpp"

namespace qproof {

/// What the theorems ask of a setup. Each is judged on the supposition that the others
/// hold.
enum class Hypothesis {
  discount,     ///< \f$\gamma < 1\f$, or the reachable states are a shortest-path model.
  rewards,      ///< The rewards are bounded.
  reach,        ///< The learner can always return to every reachable state.
  exploration,  ///< It plays every pair infinitely often.
  step_range,   ///< Every step size is finite and at least 0.
  step_sum,     ///< The step sizes of each pair have an infinite sum.
  noise,        ///< They average the noise away, or there is none.
  target,       ///< The mean of the target is \f$HQ\f$, at least in the limit.
};

/// Why a hypothesis holds, fails or is undecided. Each names the parts of the `Witness`
/// that it uses.
enum class Reason {
  discounted,            ///< \f$\gamma < 1\f$.
  shortest_path,         ///< \f$\gamma = 1\f$, on a shortest-path model.
  no_discount,           ///< \f$\gamma\f$ is not in \f$[0, 1]\f$.
  cannot_end,            ///< From `state` no policy surely ends the episode.
  loop_gains,            ///< The `loop` has a positive mean reward.
  loop_is_free,          ///< Each pair of the `loop` has the mean reward 0.
  loop_oscillates,       ///< The rewards of the `loop` cancel in the mean.
  loop_sign_unknown,     ///< Rounding hides the sign of a loop's mean reward.
  finite_outcomes,       ///< Every pair has finitely many outcomes.
  connected,             ///< The graph is strongly connected.
  trap,                  ///< From `state`, in a trap of `count`, `other` is unreachable.
  within_limit,          ///< The furthest `state` is `count` moves from a start.
  within_limit_by_size,  ///< No state is more than `count` moves from any start.
  beyond_limit,          ///< The time limit hides `state`, at `count` moves.
  no_choice,             ///< Each state has one action.
  rate_floor,            ///< The rate, or the temperature, has a positive floor.
  rate_sum_by_visits,    ///< The rate counts visits, and has an infinite sum.
  rate_power_diverges,   ///< It has an infinite sum to the power `count`, the reach.
  rate_power_converges,  ///< Its sum is finite to the power `count`, at most the reach.
  rate_power_unknown,    ///< Neither is known for the power `count`.
  rate_summable,         ///< It has a finite sum.
  rate_vanishes,         ///< It is not positive in every episode: see `range`.
  rate_undefined,        ///< It may have no value at some index.
  temperature_no_floor,  ///< The temperature is not known to have a positive floor.
  softmax_unbounded,     ///< The Q-function is not known to stay bounded under softmax.
  step_in_range,         ///< Every step size is finite and at least 0.
  step_range_unknown,    ///< That could not be proved.
  step_floor,            ///< The step sizes have a positive floor.
  step_sum_by_visits,    ///< They count visits, and have an infinite sum.
  step_share_by_floor,   ///< They count time, and the rate's floor shares them out.
  step_share_by_power,   ///< Their sum is infinite times the rate to the power `count`.
  step_share_finite,     ///< That sum is finite for the power `count`, at most the reach.
  step_share_unknown,    ///< No lemma is known to give each pair a share.
  step_summable,         ///< They have a finite sum.
  step_sum_unknown,      ///< Their sum could not be decided.
  step_mixed,            ///< They mix variables.
  square_summable,       ///< Their squares have a finite sum.
  power_decay,           ///< They decay like a power.
  noiseless,             ///< No pair is random, and they end up at most 1.
  steps_above_one,       ///< No pair is random, but they may not end up at most 1.
  steps_steady,          ///< `pair` is random, and they do not tend to 0.
  steps_slow,            ///< `pair` is random, and they may not decay like a power.
  squares_needed,        ///< SARSA's theorem needs a finite sum of squares.
  max_target,            ///< The target is that of Q-learning, at a time limit too.
  never_cut,             ///< The time limit would end the episode, but never cuts one.
  cut_as_terminal,       ///< The time limit can cut an episode, and then ends it.
  greedy_in_the_limit,   ///< SARSA's next action is greedy with a chance that tends to 1.
  keeps_exploring,       ///< That chance may not tend to 1.
  sarsa_undiscounted,    ///< SARSA's theorem needs \f$\gamma < 1\f$.
};

/// The parts of the model or of a schedule that a `Reason` is about.
struct Witness {
  State state = 0;                    ///< A state.
  State other = 0;                    ///< Another.
  Pair pair = 0;                      ///< A pair.
  std::uint64_t count = 0;            ///< A number of states or moves, or a power.
  std::vector<Pair> loop{};           ///< Pairs that can be played for ever.
  std::optional<RangeProof> range{};  ///< Where a schedule leaves its range.
};

/// One hypothesis, held against a setup.
struct Judgement {
  Hypothesis hypothesis;   ///< Which.
  Status status;           ///< Whether the setup meets it.
  Reason reason;           ///< Why.
  std::string_view label;  ///< The result of the book that needs it.
  Witness witness{};       ///< What the reason is about.
  /// A result that shows a failure of the same kind, if it fails and the book has one.
  std::optional<std::string_view> counterexample{};
  /// Unless it holds, the changes that meet it. A change of `Setting::terminal` adds
  /// states, and one of `Setting::minimize` negates the rewards.
  std::vector<Change> remedy{};
};

/// A verdict and its grounds.
struct Verdict {
  /// The theorem by which \f$Q_t \to Q^*\f$ almost surely on the pairs of the reachable
  /// states. There is one just when every hypothesis holds.
  std::optional<std::string_view> theorem;
  /// One for each `Hypothesis`, in that order.
  std::vector<Judgement> judgements;
  /// The states in which the learner can ever choose an action, the time limit aside.
  std::vector<State> reachable;
  /// The setup as it runs: `k` is held at 1 if no episode can end.
  Setup setup;
  /// Whether a reachable pair can end an episode.
  bool episodes_end;
  /// If no start was named, the one that was judged as the worst.
  std::optional<State> worst_start{};
  /// If there is no theorem, the one that applies once all the remedies are made. They
  /// have been judged together.
  std::optional<std::string_view> theorem_if_remedied{};
  /// The step sizes above 1, if there are any. The theorems allow finitely many.
  std::optional<Overshoot> overshoot{};
  /// If there are, and no remedy changes them, a cap that keeps the guarantee.
  std::optional<Change> cap{};
};

/// The setting that `Setup::explore` stands for: a rate, or a temperature.
inline Setting explore_setting(const Setup& setup) {
  return setup.exploration_rule == ExplorationRule::softmax ? Setting::softmax
                                                            : Setting::explore;
}

/// How to judge.
struct JudgeOptions {
  /// Ignore `Setup::start`, and answer only if the answer is the same for every start.
  bool any_start = false;
  /// Gives the same model without rounding. It is called only if \f$\gamma = 1\f$ and
  /// rounding hides the sign of a loop's mean reward, which is otherwise undecided.
  std::function<Model<Rational>()> exact{};
  /// The rewards are negated costs, so no remedy negates them again.
  bool costs = false;
};

/// Holds a learner on `mdp` against the theorems. See \lemma{q-learning-convergence}.
/// \throws BadInput if the model is not valid, a step size is negative or not finite, a
/// rate is undefined, the time limit is 0, a start state has no actions, or the answer
/// may depend on a start that is not named.
Verdict judge(const Mdp<double>& mdp, const Setup& setup,
              const JudgeOptions& options = {});

/// The changes of all the remedies, each once.
std::vector<Change> all_remedies(const Verdict& verdict);

}  // namespace qproof
