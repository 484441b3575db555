// Policy iteration on a block, with Gauss-Seidel improvement and inexact evaluation.
#pragma once

#include <functional>
#include <limits>

#include "solve/effort.hpp"
#include "solve/sparse_mdp.hpp"
#include "solve/stopping.hpp"

namespace qproof::solver {

struct Iteration {
  Block block;
  Goal goal;
  bool damped;  // Whether a policy may be improper.
  Effort& effort;
  std::function<void(double)> report;  // Takes the fraction that is done.
  // Whether the caller measures the result, so that a last pass to do so can be saved.
  bool checked_after = false;
  // No optimal value is higher. A loose evaluation can overshoot, and where a policy can
  // linger for ages, values that are too high leave no residual to bring them down.
  double ceiling = std::numeric_limits<double>::infinity();
};

// `swept` is room to work in, which must agree with v on the block's successors.
void iterate(const SparseMdp& mdp, const Iteration& task, Values& v, Values& swept);

}  // namespace qproof::solver
