#include <numbers>

#include "harness/check.hpp"
#include "lemmas/ode-method/plots.hpp"
#include "lemmas/shared/fields.hpp"

namespace qproof::checks::halving_stability {

using namespace ode;

double scale(const Point& x) { return std::max(1.0, norm(x)); }

// The two wells under the noise ±2|x|, which outweighs the drift at every single step. So
// only its zero mean can make a window shrink.
//
// A step gives |x′| ≤ exp(−α ± 2α)|x| + α. By Azuma-Hoeffding the terms ±2α add up to at
// most λ ≤ log 2 over every stretch inside a window. Then the window stays below 2ρ
// + 2.1, and if its length is log 4 it ends below ρ/2 + 2.1.
void windows_shrink(Trial& trial, double length, double outward) {
  constexpr int runs = 4;
  constexpr std::size_t steps = 25'000;
  const auto step = steps_from(20'000);
  const double chance = trial.false_alarm() / (runs * steps * steps);
  trial.holds(hoeffding_radius(4 * step(0) * (length + step(0)), chance) <=
              std::numbers::ln2);
  const auto noise = [=](const Point& x, Rng& rng) {
    return Point{uniform(rng) < outward ? 2 * x[0] : -2 * x[0]};
  };
  for (int run = 0; run < runs; ++run) {
    const Path path = iterate({wells, noise, step}, {1e6}, steps, trial.rng);
    const auto n = windows(path, length);
    for (std::size_t m = 0; m + 1 < n.size(); ++m) {
      trial.instance("run {}, window {}", run, m);
      const double rho = scale(path.x[n[m]]);
      trial.at_most(scale(path.x[n[m + 1]]), std::max(9.0, 0.75 * rho));
      for (auto k = n[m]; k < n[m + 1]; ++k)
        trial.at_most(norm(path.x[k]), 2 * rho + 2.1);
    }
  }
}

void draw(Check& check) {
  const auto noise = [](const Point& x, Rng& rng) { return Point{coin(rng) * x[0]}; };
  const Path path = iterate({wells, noise, steps_from(200)}, {1000}, 900, check.rng);
  const auto n = windows(path, std::log(4));
  auto& figure = check.figure("rescaling");
  auto& raw = figure.panel({.x = "ODE time $t_n$", .y = "$|x_n|$", .log_y = true});
  auto& zoomed = figure.panel({.x = "ODE time $t_n$", .y = "$|x_n| / \\rho_m$"});
  auto& iterates = raw.line("iterates");
  for (std::size_t k = 0; k < n.back(); k += 2) iterates.add(path.t[k], norm(path.x[k]));
  auto& rescaled = zoomed.line("rescaled");
  for (std::size_t m = 0; m + 1 < n.size(); ++m) {
    const double rho = scale(path.x[n[m]]);
    const double opens = path.t[n[m]];
    raw.bound(m == 0 ? "scale $\\rho_m$" : "").add(opens, rho).add(path.t[n[m + 1]], rho);
    for (auto k = n[m]; k < n[m + 1]; k += 2)
      rescaled.add(path.t[k], norm(path.x[k]) / rho);
    auto& solution = zoomed.bound(m == 0 ? "ODE" : "");
    for (const double s : grid(0, std::log(4), 15)) {
      solution.add(opens + s, norm(flow(scaled(wells, rho), {path.x[n[m]][0] / rho}, s)));
    }
  }
}

QPROOF_CHECK("halving-stability") {
  check.statistical(
      "two wells, noise ±2|x|: from 10⁶, each window of length log 4 ends with a scale "
      "of at most max(9, 3ρ/4), and never passes 2ρ + 2.1",
      windows_shrink, std::log(4), 0.5);
  // To survive, log |x| would have to stray from its mean by 3 within a run, and the
  // squares of its increments' bounds add up to less than 0.1: a chance below exp(−45).
  check.twin("biased noise, whose mean just cancels the drift", windows_shrink,
             std::log(4), 0.75);
  check.twin("windows of length 1/5, in which the flow does not halve", windows_shrink,
             0.2, 0.5);
  draw(check);
}

}  // namespace qproof::checks::halving_stability
