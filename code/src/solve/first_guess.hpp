// Values to start from at γ = 1. Where the way is long they should be too low, since
// values that are too high make a loop look good.
#pragma once

#include <limits>
#include <vector>

#include "solve/sparse_mdp.hpp"

namespace qproof::solver {

// A guess can overflow where the values do not, and nothing improves on −∞.
inline constexpr double lowest_guess = -1e306;

struct Extremes {
  double worst_exit = 0;  // At most 0, and at most what leaving the block can pay.
  double worst_cost = 0;  // Of a pair that cannot leave it.
  // The most that leaving can pay, or ∞ if staying pays too. No value is higher.
  double ceiling = -std::numeric_limits<double>::infinity();
};

Extremes extremes(const SparseMdp& mdp, const Block& block, const Values& v);

// Whether a few moves lead to much of the block, so that there is no long way to find.
bool is_shallow(const SparseMdp& mdp, const Block& block);

// Dijkstra's method, in which an outcome that is not yet valued counts as a step back.
// It is exact for sure moves with costs, and knows the way through a maze.
class Labelling {
 public:
  explicit Labelling(const SparseMdp& mdp)
      : mdp_(mdp), arrivals_(mdp), known_(mdp.pairs()), settled_(mdp.states()) {}

  void guess(const Block& block, Values& v);

  // Of one pair: the chance of the outcomes that have values, and its reward with theirs.
  struct Known {
    double chance;
    double sum;
  };

 private:
  const SparseMdp& mdp_;
  Arrivals arrivals_;
  std::vector<Known> known_;
  Mask settled_;
};

}  // namespace qproof::solver
