#include "harness/check.hpp"
#include "lemmas/ode-method/plots.hpp"
#include "lemmas/shared/fields.hpp"

namespace qproof::checks::two_equilibria {

using namespace ode;

constexpr double start = 0.125;

// On every path of 10 coins a well never lets go; count the paths that each well holds.
void both_wells_catch(Trial& trial, double size) {
  constexpr std::uint32_t paths = 1U << 10U;
  constexpr double rounding = 1e-14;  // Ten steps, each rounded by less than 1e-15.
  double right = 0;
  double left = 0;
  for (std::uint32_t bits = 0; bits < paths; ++bits) {
    const auto noise = scripted_coins(bits, [=](double) { return size; });
    const auto x = iterate({wells, noise, harmonic}, {start}, 10, trial.rng).x;
    trial.instance("coins {:010b}, read from the right", bits);
    for (std::size_t n = 0; n < 10; ++n) {
      if (x[n][0] >= 0.5) trial.at_most(0.5 - rounding, x[n + 1][0]);
      if (x[n][0] <= -0.5) trial.at_most(x[n + 1][0], rounding - 0.5);
    }
    right += x[10][0] >= 0.5 ? 1 : 0;
    left += x[10][0] <= -0.5 ? 1 : 0;
  }
  trial.instance("{} paths on the right and {} on the left, of {}", right, left, paths);
  trial.at_most(0.5, right / paths);
  trial.at_most(0.25, left / paths);
}

void draw(Check& check) {
  auto& figure = check.figure("wells");
  auto& field = figure.panel({.x = "$x$", .y = "$h(x)$"});
  auto& graph = field.line();
  for (const double x : grid(-1.5, 1.5, 6)) graph.add(x, wells({x})[0]);
  field.path().add(-1.5, 0).add(1.5, 0);
  field.points("equilibria").add(-1, 0).add(0, 0).add(1, 0);

  auto& paths = figure.panel({.x = "ODE time $t_n$", .y = "$x_n$"});
  const auto noise = [](const Point&, Rng& rng) { return Point{coin(rng) / 2}; };
  for (int run = 0; run < 24; ++run) {
    const Path path = iterate({wells, noise, harmonic}, {start}, 1000, check.rng);
    auto& series = paths.path(run == 0 ? "iterates" : "").add(0, start);
    for (const auto n : log_spaced(1000, 80)) series.add(path.t[n], path.x[n][0]);
  }
  auto& solution = paths.bound("ODE");
  for (const double t : grid(0, 7.5, 50)) solution.add(t, flow(wells, {start}, t)[0]);
}

QPROOF_CHECK("two-equilibria") {
  check.tests_only("that a well keeps the paths that enter it, and how many do");
  check.numeric("after 10 coins the wells hold at least 1/2 and 1/4 of all paths",
                both_wells_catch, 0.5);
  check.twin("no noise, so that the iterates go where the ODE goes", both_wells_catch,
             0.0);
  draw(check);
}

}  // namespace qproof::checks::two_equilibria
