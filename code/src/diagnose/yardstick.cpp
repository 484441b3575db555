#include "diagnose/yardstick.hpp"

#include <algorithm>
#include <cmath>

#include "qproof/bellman.hpp"
#include "qproof/graph.hpp"

namespace qproof::diagnosis {

Yardstick::Yardstick(const Reference& reference, const std::vector<State>& start,
                     const std::vector<double>& weights)
    : mdp_(reference.mdp),
      solution_(reference.solution),
      policy_value_(mdp_, start, weights) {
  Solution reached{{}, solution_.error_bound};
  for (const State s : reachable_states<double>(mdp_, start)) {
    for (const Pair i : mdp_.pairs_of(s)) {
      pairs_.push_back(i);
      reached.q.push_back(solution_.q.at(i));
    }
  }
  knows_optimum_ = is_accurate(reached);
}

bool Yardstick::pays() const {
  return std::ranges::any_of(pairs_, [&](Pair i) {
    return std::ranges::any_of(mdp_.outcomes(i),
                               [](const auto& outcome) { return outcome.reward != 0; });
  });
}

bool Yardstick::is_noisy() const {
  return std::ranges::any_of(pairs_, [&](Pair i) { return mdp_.is_random(i); });
}

bool Yardstick::optimum_is(double value) const {
  return knows_optimum_ && std::ranges::all_of(pairs_, [&](Pair i) {
           return std::abs(solution_.q[i] - value) <= solution_.error_bound;
         });
}

std::optional<double> Yardstick::optimal_value() const {
  if (!knows_optimum_) return std::nullopt;
  return policy_value_.mean_value(solution_.q);
}

std::optional<TableQuality> Yardstick::quality(const Table<double>& q, Ties ties) const {
  Table<double> errors;
  Table<double> residuals;
  for (const Pair i : pairs_) {
    if (std::isnan(q[i])) return std::nullopt;
    errors.push_back(q[i] - solution_.q[i]);
    const double mapped = bellman(mdp_, q, i);
    residuals.push_back(mapped == q[i] ? 0 : mapped - q[i]);
  }
  return TableQuality{knows_optimum_ ? std::optional(norm(errors)) : std::nullopt,
                      norm(residuals), policy_value_(q, Ties::random),
                      policy_value_(q, Ties::first), ties};
}

}  // namespace qproof::diagnosis
