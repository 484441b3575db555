#include "qproof/solve.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "qproof/bellman.hpp"
#include "solve/approximate.hpp"
#include "solve/entry.hpp"
#include "solve/reduction.hpp"

namespace qproof {

Optimum optimise(const Mdp<double>& mdp, const SolveOptions& options) {
  solver::Effort effort(options.progress, options.most_work);
  if (mdp.gamma >= 0 && mdp.gamma < 1) return approximate(mdp, options.tolerance, effort);
  solver::require_valid(mdp);
  const solver::Reduction<double> reduction(mdp, options.progress);
  Optimum found = approximate(reduction.mdp(), options.tolerance, effort);
  constexpr double lost = -std::numeric_limits<double>::infinity();
  return {{reduction.lift(std::move(found.q), lost), found.error_bound},
          reduction.lift(found.policy)};
}

void require_accurate(const Solution& solution, std::optional<double> tolerance) {
  if (!std::isfinite(solution.error_bound)) {
    throw BadInput(
        "no error bound could be proved: the values of this model overflow a double, or "
        "its episodes are too long for one");
  }
  if (!tolerance || solution.error_bound <= *tolerance) return;
  // The factor outweighs the rounding to one digit.
  throw BadInput(
      fmt::format(
          "doubles cannot reach the tolerance {:.2g} on this model: their rounding "
          "leaves an error bound of {:.2g}",
          *tolerance, solution.error_bound),
      {{Setting::tolerance, fmt::format("{:.0e}", 1.6 * solution.error_bound)},
       {Setting::exact}});
}

Solution solve(const Mdp<double>& mdp, std::optional<double> tolerance) {
  Solution solution = optimise(mdp, {tolerance});
  require_accurate(solution, tolerance);
  return solution;
}

Solution try_solve(const Mdp<double>& mdp, double tolerance, double most_work) {
  return optimise(mdp, {tolerance, most_work});
}

bool is_accurate(const Solution& solution) {
  const double size = norm(solution.q);
  return std::isfinite(size) && solution.error_bound <= (size > 0 ? 1e-6 * size : 1e-12);
}

std::vector<Pair> greedy(const Model<double>& model, const Solution& solution, State s) {
  const double threshold = value(model, solution.q, s) - 2 * solution.error_bound;
  std::vector<Pair> pairs;
  for (const Pair i : model.pairs_of(s)) {
    if (!(solution.q[i] < threshold)) pairs.push_back(i);
  }
  return pairs;
}

}  // namespace qproof
