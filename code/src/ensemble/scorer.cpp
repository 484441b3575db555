#include "ensemble/scorer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <variant>

#include "model/reachable_part.hpp"
#include "qproof/bellman.hpp"
#include "qproof/error.hpp"
#include "qproof/exact.hpp"
#include "qproof/graph.hpp"
#include "qproof/loops.hpp"
#include "qproof/text.hpp"

namespace qproof::learner {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

// It is solved in doubles, and in fractions for what doubles cannot settle.
struct Part : ReachablePart {
  const std::function<Model<Rational>()>& exact;

  Mdp<Rational> exactly() const { return {submodel(exact(), states), 1}; }

  Solution solve(const SolveOptions& options) const try {
    Solution found = solve_in_doubles(options);
    if (std::isfinite(found.error_bound) || mdp.gamma < 1 || !exact) return found;
    return optimise(exactly(), options);
  } catch (const UnsettledLoop& error) {
    Loop loop = error.loop();
    for (Pair& i : loop.pairs) i = in_whole(i);
    throw UnsettledLoop(std::move(loop));
  }

  Solution solve_in_doubles(const SolveOptions& options) const try {
    return optimise(mdp, options);
  } catch (const UndecidedLoop&) {
    return {Table<double>(mdp.pairs()), infinity};
  }

  bool is_shortest_path_model(const Progress& progress) const {
    Classification kind = classify<double>(mdp, progress);
    if (std::holds_alternative<Undecided>(kind) && exact) {
      kind = classify<Rational>(exactly(), progress);
    }
    return std::holds_alternative<ShortestPathModel>(kind);
  }
};

void require_finite_values(const Model<double>& model, const Solution& solution) {
  if (std::isinf(solution.error_bound)) return;
  for (State s = model.states(); s-- > 0;) {
    if (value(model, solution.q, s) > -infinity) continue;
    throw BadInput(fmt::format(
        "state {} has an infinite value, since from there the episode may never end "
        "whatever is played. So there is no error to measure. Make the states that trap "
        "the episode terminal",
        quote(model.state_name(s))));
  }
}

// No bound can prove that two actions tie. They are taken to if they have the same law,
// or if their values agree to twelve digits and are large enough for the bound to see.
bool tie(const Model<double>& model, const Solution& solution, Pair i, Pair j) {
  if (std::ranges::equal(model.outcomes(i), model.outcomes(j))) return true;
  double size = std::abs(solution.q[i]);
  for (const auto& outcome : model.outcomes(i)) {
    size += outcome.probability * std::abs(outcome.reward);
  }
  return std::abs(solution.q[i] - solution.q[j]) <= 1e-12 * size &&
         solution.error_bound <= 1e-4 * size;
}

// Whether all actions that the bound cannot tell from the best tie with it.
bool separates(const Model<double>& model, const Solution& solution) {
  for (State s = 0; s < model.states(); ++s) {
    const std::vector<Pair> best = greedy(model, solution, s);
    for (const Pair i : best) {
      if (!tie(model, solution, i, best.front())) return false;
    }
  }
  return true;
}

// The default accuracy can leave true ties apart, so this spends a few seconds at most on
// the digits that remain.
Solution sharpened(const Part& part, const Solution& solution, const Progress& progress) {
  const Solution finer = part.solve_in_doubles(
      {.tolerance = 1e-14 * norm(solution.q), .most_work = 2e9, .progress = progress});
  return finer.error_bound < solution.error_bound ? finer : solution;
}

}  // namespace

Scorer::Scorer(const Mdp<double>& mdp, const Starts& starts, const Progress& progress,
               const std::function<Model<Rational>()>& exact)
    : mdp_(mdp),
      reachable_(reachable_states(mdp, starts.states())),
      policy_value_(mdp, starts.states(), starts.chances()) {
  const Part part{{mdp, reachable_}, exact};
  solution_ = part.solve({.progress = progress});
  require_finite_values(part.mdp, solution_);
  may_be_optimal_.assign(part.mdp.pairs(), !is_accurate(solution_));
  if (!is_accurate(solution_)) {
    doubt_ = Doubt::values;
    return;
  }
  if (!separates(part.mdp, solution_) && norm(solution_.q) > 0) {
    solution_ = sharpened(part, solution_, progress);
  }
  if (!separates(part.mdp, solution_)) doubt_ = Doubt::gaps;
  for (State s = 0; s < part.mdp.states(); ++s) {
    for (const Pair i : greedy(part.mdp, solution_, s)) may_be_optimal_[i] = true;
  }
  if (mdp.gamma == 1 && !part.is_shortest_path_model(progress)) doubt_ = Doubt::loops;
}

// Fitted to timings on grids, Taxi and random models. The second term is for the policy's
// loops, of which a deterministic model has few once its ties are broken.
double Scorer::cost_of_policy_value() const {
  const auto states = static_cast<double>(reachable_.size());
  const double loops = mdp_.transitions() == mdp_.pairs() ? 0.05 : 0.4;
  return 3 * static_cast<double>(mdp_.transitions()) +
         loops * states * std::min(states, 256.0);
}

double Scorer::optimal_value() const {
  if (doubt_ == Doubt::values) return std::numeric_limits<double>::quiet_NaN();
  Table<double> q(mdp_.pairs());
  Pair j = 0;
  for (const State s : reachable_) {
    for (const Pair i : mdp_.pairs_of(s)) q[i] = solution_.q[j++];
  }
  return policy_value_.mean_value(q);
}

Score Scorer::operator()(const Table<double>& q) const {
  Score score{0, true};
  Pair j = 0;
  for (const State s : reachable_) {
    // Once one greedy action is wrong, the others need not be found.
    const double best = score.may_be_optimal ? value(mdp_, q, s) : infinity;
    for (const Pair i : mdp_.pairs_of(s)) {
      if (!std::isfinite(q[i])) return {infinity, false};
      score.error = std::max(score.error, std::abs(q[i] - solution_.q[j]));
      if (q[i] == best && !may_be_optimal_[j]) score.may_be_optimal = false;
      ++j;
    }
  }
  if (doubt_ == Doubt::values) score.error = std::numeric_limits<double>::quiet_NaN();
  return score;
}

}  // namespace qproof::learner
