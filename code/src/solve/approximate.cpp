#include "solve/approximate.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "solve/ascent.hpp"
#include "solve/certify.hpp"
#include "solve/fast_mixing.hpp"
#include "solve/maximiser.hpp"
#include "solve/shaped.hpp"

namespace qproof::solver {
namespace {

// The error that is allowed, as a goal for the residual if that were the error.
Goal accuracy(std::optional<double> tolerance) {
  if (tolerance) return {*tolerance, std::numeric_limits<double>::max()};
  return {1e-8, 1e-8};
}

Goal scaled(const Goal& goal, double factor) {
  return {goal.absolute * factor, goal.relative * factor};
}

// The value of paying a typical state's cost for ever. From there a region of equal costs
// is at rest, and news of a way out crosses it in one sweep.
Values start_values(const Mdp<double>& mdp) {
  Values v(mdp.states());
  std::vector<double> sample{0};
  for (State s = 0; s < mdp.states(); s += 1 + mdp.states() / 64) {
    if (mdp.pairs_of(s).empty()) continue;
    const auto reward = [&](Pair i) { return shaped(mdp, mdp.gamma, v, i).value; };
    sample.push_back(reward(std::ranges::max(mdp.pairs_of(s), {}, reward)));
  }
  std::ranges::sort(sample);
  const double level = std::min(sample[sample.size() / 2], 0.0) / (1 - mdp.gamma);
  for (State s = 0; std::isfinite(level) && s < mdp.states(); ++s) {
    if (!mdp.pairs_of(s).empty()) v[s] = level;
  }
  return v;
}

// Most models are done long before finding their components would pay.
bool solve_as_a_whole(const Mdp<double>& mdp, const Goal& goal, Effort& effort,
                      Values& v) {
  const std::vector<State> states = all_states(mdp.states());
  const auto report = [&](double done) { effort.reach(done); };
  const double held = effort.restrict_to(400 * static_cast<double>(mdp.transitions()));
  Values swept(mdp.states());
  const SparseMdp sparse(mdp, mdp.gamma);
  iterate(sparse, {{states, states}, goal, false, effort, report, true}, v, swept);
  const bool finished = !effort.exhausted();
  effort.restore(held);
  return finished;
}

Optimum discounted(const Mdp<double>& mdp, const Goal& allowed, Effort& effort) {
  const Goal goal = scaled(allowed, (1 - mdp.gamma) / 2);
  Values v;
  const auto meets = [&](const Optimum& found) {
    return found.error_bound <= allowed.residual(norm(v));
  };
  effort.begin_stage(0.5);
  if (auto values = solve_if_fast_mixing(mdp, goal, effort)) {
    v = std::move(*values);
    if (Optimum found = certify(mdp, v); meets(found) || effort.exhausted()) return found;
  } else {
    v = start_values(mdp);
  }
  effort.begin_stage(0.5);
  if (mdp.pairs() == 0 || solve_as_a_whole(mdp, goal, effort, v) || effort.exhausted()) {
    if (Optimum found = certify(mdp, v); meets(found) || effort.exhausted()) return found;
  }
  effort.begin_stage(1);
  Maximiser maximiser(mdp, mdp.gamma, effort);
  maximiser.refine(goal, v);
  Optimum found = certify(mdp, v);
  const double largest = norm(v);
  if (meets(found) || !(goal.residual(largest) > roundoff * largest)) return found;
  maximiser.refine({0}, v);
  return certify(mdp, v);
}

// Starts from v unless that is empty, and leaves its values there.
Optimum iterate_and_enclose(const Mdp<double>& mdp, const Goal& allowed, Values& v,
                            Effort& effort) {
  Maximiser maximiser(mdp, 1, effort);
  const std::vector<double> rewards = maximiser.rewards();
  // The error is the margin times the length of an episode, which is not known yet. So
  // the first margin is small, but not far below the rounding of the values.
  constexpr double enough = 8 * roundoff;
  Goal goal = scaled(allowed, 0x1p-22);
  goal.enough = enough;
  effort.begin_stage(0.6);
  if (v.empty()) {
    v = maximiser.solve(goal);
  } else {
    maximiser.refine(goal, v);
  }
  if (auto found = enclose_by_costs(mdp, v, allowed.residual(norm(v))))
    return std::move(*found);
  double margin =
      std::min(4 * goal.residual(norm(v)), 0x1p-13 * allowed.residual(norm(v)));
  std::optional<Optimum> best;
  while (true) {
    const double tolerance = allowed.residual(norm(v));
    const double least = least_margin(mdp, v);
    Optimum found = enclose(mdp, v, std::max(margin, least), maximiser, effort);
    const double gain = best ? best->error_bound / found.error_bound : 2;
    if (!best || gain > 1) best = std::move(found);
    const bool stalled = !(gain >= 2) || !(margin > 2 * least) || effort.exhausted();
    if (best->error_bound <= tolerance || stalled) return std::move(*best);
    margin *= tolerance / best->error_bound / 4;
    maximiser.rewards() = rewards;
    effort.begin_stage(0.3);
    maximiser.refine({.absolute = margin / 4, .enough = enough}, v);
  }
}

// Loose evaluation is the fastest where it works. Where it stalls, exact evaluation takes
// over, and the first then has a longer try at what is still missing. Each has a limit.
Optimum undiscounted(const Mdp<double>& mdp, const Goal& allowed, Effort& effort) {
  const auto size = static_cast<double>(mdp.transitions());
  // A first try is about a second for a million transitions, and a long one ten.
  const double first_try = 1400 * std::max(size, 1e4);
  const double long_try = 2e4 * std::max(size, 5e5);
  bool stalled = false;
  const auto within = [&](double work, const auto& method) {
    const double held = effort.restrict_to(work);
    auto result = method();
    stalled = effort.exhausted();
    effort.restore(held);
    return result;
  };
  Values v;
  const auto loosely = [&] { return iterate_and_enclose(mdp, allowed, v, effort); };
  Optimum best = within(first_try, loosely);
  if (!stalled || effort.exhausted()) return best;

  const auto keep = [&](Optimum found) {
    if (found.error_bound < best.error_bound) best = std::move(found);
  };
  const auto below = within(long_try, [&] { return ascend(mdp, v, effort); });
  v = below.value_or(Values());
  if (below) {
    keep(within(long_try, [&] { return enclose_from_below(mdp, v, effort); }));
    if (best.error_bound <= allowed.residual(norm(v))) return best;
  }
  if (!effort.exhausted()) keep(within(long_try, loosely));
  return best;
}

}  // namespace

Optimum approximate(const Mdp<double>& mdp, std::optional<double> tolerance,
                    Effort& effort) {
  const auto solve = mdp.gamma == 1 ? undiscounted : discounted;
  Optimum found = solve(mdp, accuracy(tolerance), effort);
  if (!tolerance || *tolerance <= 0 || found.error_bound <= *tolerance ||
      effort.exhausted()) {
    return found;
  }
  // Every tolerance that is missed gets this same answer. So its bound is a tolerance
  // that is sure to be met.
  Optimum finest = solve(mdp, accuracy(0), effort);
  return effort.exhausted() ? found : finest;
}

}  // namespace qproof::solver
