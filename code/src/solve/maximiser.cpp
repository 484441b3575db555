#include "solve/maximiser.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "solve/policy_iteration.hpp"

namespace qproof::solver {
namespace {

// The second step mends the rounding of the first.
void solve_alone(const SparseMdp& mdp, State s, Values& v) {
  if (mdp.pairs_of(s).empty()) return;
  for (int step = 0; step < 2; ++step) {
    double best = -std::numeric_limits<double>::infinity();
    for (const Pair i : mdp.pairs_of(s)) best = std::max(best, mdp.advantage(v, i, v[s]));
    v[s] += best;
  }
}

void fill(const Block& block, double value, Values& v) {
  for (const State s : block.states) v[s] = std::max(value, lowest_guess);
}

}  // namespace

Maximiser::Maximiser(const Model<double>& model, double gamma, Effort& effort)
    : mdp_(model, gamma),
      undiscounted_(gamma == 1),
      effort_(effort),
      components_(
          strong_components(mdp_, all_states(mdp_.states()), Mask(mdp_.pairs(), true))),
      states_(mdp_.states()),
      positions_(mdp_.states()),
      wide_(components_.size()),
      narrow_(mdp_),
      swept_(mdp_.states()) {
  // Each component keeps the model's order, which is usually that of its geometry.
  std::vector<State> free = components_.first;
  for (State c = 0; c < components_.size(); ++c) {
    for (const State s : components_[c]) positions_[s] = c;
  }
  for (State s = 0; s < mdp_.states(); ++s) {
    positions_[s] = free[positions_[s]]++;
    states_[positions_[s]] = s;
  }
}

Values Maximiser::solve(const Goal& goal) {
  Values v(mdp_.states());
  run(goal, v, undiscounted_);
  return v;
}

void Maximiser::run(const Goal& goal, Values& v, bool guess) {
  for (State c = 0; c < components_.size() && !effort_.exhausted(); ++c) {
    solve_component(c, goal, v, guess);
    for (const State s : components_[c]) swept_[s] = v[s];
    effort_.reach(static_cast<double>(components_.first[c + 1]) / mdp_.states());
  }
}

void Maximiser::solve_component(State c, const Goal& goal, Values& v, bool guess) {
  const auto postorder = components_[c];
  if (postorder.size() == 1) return solve_alone(mdp_, postorder[0], v);

  const State first = components_.first[c];
  const Block block{std::span(states_).subspan(first, postorder.size()), positions_};
  const auto report = [this, c](double done) {
    const auto size = static_cast<double>(components_[c].size());
    effort_.reach((components_.first[c] + done * size) / mdp_.states());
  };
  Iteration task{block, goal, undiscounted_, effort_, report};
  const auto [worst_exit, worst_cost, ceiling] =
      guess ? extremes(mdp_, block, v) : Extremes{};
  if (guess) task.ceiling = ceiling;
  if (!wide_[c]) {
    if (guess) fill(block, worst_exit - 1024 * worst_cost * block.size(), v);
    if (narrow_.run(task, postorder, v)) return;
    wide_[c] = true;
  }
  if (worst_cost > 0 && !is_shallow(mdp_, block)) {
    if (!labelling_) labelling_.emplace(mdp_);
    labelling_->guess(block, v);
    // Its memory is better used for solving so large a block.
    if (block.size() > mdp_.states() / 2) labelling_.reset();
  } else if (guess) {
    // Costs soon bring values down, and the worst exit may be far below them.
    fill(block, worst_cost > 0 && std::isfinite(ceiling) ? ceiling : worst_exit, v);
  }
  iterate(mdp_, task, v, swept_);
}

}  // namespace qproof::solver
