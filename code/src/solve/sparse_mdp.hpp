// A model as the numerical methods want it.
#pragma once

#include <algorithm>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "qproof/model.hpp"
#include "solve/skeleton.hpp"

namespace qproof::solver {

// The unit roundoff of double.
inline constexpr double roundoff = 0x1p-53;

// While a correction is computed, each move at γ = 1 ends with at least this chance. It
// only slows episodes so long that no bound could be proved.
inline constexpr double least_damping = 0x1p-46;

// A pass over a large model waits on memory unless it asks for the outcomes of a pair
// this many pairs early.
inline constexpr Pair lookahead = 24;

inline void prefetch_outcomes(const Model<double>& model, Pair i) {
  if (i >= model.pairs()) return;
  const auto* first = reinterpret_cast<const char*>(model.outcomes(i).data());
  __builtin_prefetch(first);
  __builtin_prefetch(first + 64);
  __builtin_prefetch(first + 128);
}

// One number for each state.
using Values = std::vector<double>;

// Each pair is played until it leaves its state, which does not change the optimal
// values. The discount counts as a chance of ending.
struct SparseMdp : Skeleton {
  std::vector<double> weight;  // Of each move.
  std::vector<double> leak;    // Of each pair: 1 less the weights of its moves.
  std::vector<double> reward;  // Of each pair, and −∞ if it never leaves.

  SparseMdp(const Model<double>& model, double gamma);

  // Values grow with the length of an episode and their differences need not. Summing
  // differences keeps the rounding proportional to the latter.
  double advantage(const Values& v, Pair i, double own) const {
    double sum = reward[i] - leak[i] * own;
    for (const auto k : moves_of(i)) sum += weight[k] * (v[next[k]] - own);
    return sum;
  }

  // The first pair of s with the largest advantage, and that. The state must have pairs.
  std::pair<Pair, double> best_pair(const Values& v, State s, double own) const {
    double best = -std::numeric_limits<double>::infinity();
    Pair choice = pairs_of(s).front();
    for (const Pair i : pairs_of(s)) {
      const double gain = advantage(v, i, own);
      // Without a branch, which could not be predicted.
      choice += (i - choice) * static_cast<Pair>(gain > best);
      best = std::max(best, gain);
    }
    return {choice, best};
  }

  std::size_t width(Pair i) const { return successors(i).size(); }
};

// What `reward` would be at γ = 1 if each play of pair i paid `each`.
double until_leaving(const Model<double>& model, Pair i, double each);

// Some states, whose values are sought while those of the others stay fixed.
struct Block {
  std::span<const State> states;
  std::span<const State> positions;  // Of every state, in a list that holds `states`.

  State size() const { return static_cast<State>(states.size()); }

  // The place of t in `states`, or a number past the last.
  State index(State t) const { return positions[t] - positions[states.front()]; }
  bool contains(State t) const { return index(t) < size(); }
};

}  // namespace qproof::solver
