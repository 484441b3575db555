#include "solve/first_guess.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <queue>
#include <utility>

namespace qproof::solver {
namespace {

Labelling::Known exits(const SparseMdp& mdp, const Block& block, const Values& v,
                       Pair i) {
  Labelling::Known known{mdp.leak[i], mdp.reward[i]};
  for (const auto move : mdp.moves_of(i)) {
    if (block.contains(mdp.next[move])) continue;
    known.chance += mdp.weight[move];
    known.sum += mdp.weight[move] * v[mdp.next[move]];
  }
  return known;
}

}  // namespace

Extremes extremes(const SparseMdp& mdp, const Block& block, const Values& v) {
  Extremes found;
  for (const State s : block.states) {
    for (const Pair i : mdp.pairs_of(s)) {
      const auto [chance, sum] = exits(mdp, block, v, i);
      if (chance > 0) {
        found.worst_exit = std::min(found.worst_exit, sum / chance);
        found.ceiling = std::max(found.ceiling, sum / chance);
      } else if (sum > 0) {
        found.ceiling = std::numeric_limits<double>::infinity();
      } else if (std::isfinite(sum)) {
        found.worst_cost = std::max(found.worst_cost, -sum);
      }
    }
  }
  return found;
}

bool is_shallow(const SparseMdp& mdp, const Block& block) {
  constexpr int few = 8;
  const std::size_t much = std::min<std::size_t>(block.size() / 2, 4096);
  std::vector<State> found{block.states.front()};
  Mask seen(block.size());
  seen[0] = true;
  std::size_t k = 0;
  for (int depth = 0; depth < few; ++depth) {
    for (const std::size_t end = found.size(); k < end; ++k) {
      for (const Pair i : mdp.pairs_of(found[k])) {
        for (const State t : mdp.successors(i)) {
          if (!block.contains(t) || seen[block.index(t)]) continue;
          seen[block.index(t)] = true;
          found.push_back(t);
        }
      }
      if (found.size() > much) return true;
    }
  }
  return false;
}

void Labelling::guess(const Block& block, Values& v) {
  std::priority_queue<std::pair<double, State>> queue;
  const auto offer = [&](State s, Pair i) {
    const auto [chance, sum] = known_[i];
    if (chance == 0) return;
    const double drift = std::max(2 * chance - 1, chance / 4);
    const double value =
        sum / chance + std::min(mdp_.reward[i], 0.0) * (1 / drift - 1 / chance);
    if (value > v[s]) queue.emplace(v[s] = value, s);
  };
  for (const State s : block.states) {
    v[s] = lowest_guess;
    settled_[s] = false;
    for (const Pair i : mdp_.pairs_of(s)) {
      known_[i] = exits(mdp_, block, v, i);
      known_[i].sum -= std::max(mdp_.reward[i], 0.0) * (1 - known_[i].chance);
      offer(s, i);
    }
  }
  while (!queue.empty()) {
    const State t = queue.top().second;
    queue.pop();
    if (settled_[t]) continue;
    settled_[t] = true;
    for (const auto [i, move] : arrivals_.at(t)) {
      const State s = arrivals_.state_of(i);
      if (!block.contains(s) || settled_[s]) continue;
      const double weight = mdp_.weight[mdp_.first_move[i] + move];
      known_[i].chance += weight;
      known_[i].sum += weight * v[t];
      offer(s, i);
    }
  }
}

}  // namespace qproof::solver
