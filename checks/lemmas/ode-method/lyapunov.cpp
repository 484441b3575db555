#include "harness/check.hpp"
#include "lemmas/ode-method/plots.hpp"
#include "lemmas/shared/fields.hpp"

namespace qproof::checks::lyapunov {

using namespace ode;

double v(const Point& x, double weight) { return x[0] * x[0] + weight * x[1] * x[1]; }

// V falls all along the spiral's solutions, and they reach the equilibrium.
void descends(Trial& trial, double weight) {
  for (int k = 0; k < 20; ++k) {
    const Point start = k == 0 ? Point{1, 1} : random_point(trial.rng, 2, 4);
    const auto x = orbit(spiral, start, grid(0, 10, 50));
    trial.instance("x(0) = {}", start);
    for (std::size_t j = 1; j < x.size(); ++j) {
      trial.below(v(x[j], weight), v(x[j - 1], weight));
    }
    // V′ = −V/2, and ‖x‖² ≤ V.
    trial.at_most(norm(flow(spiral, start, 40)),
                  std::sqrt(v(start, weight) * std::exp(-20)) + integration_error);
  }
}

void draw(Check& check) {
  auto& panel = check.figure("descent").panel({.x = "time $t$", .log_y = true});
  const auto times = grid(0, 14, 200);
  const auto x = orbit(spiral, {1, 1}, times);
  auto& lyapunov = panel.line("$V = u^2 + 4v^2$");
  auto& euclidean = panel.line("$u^2 + v^2$");
  for (std::size_t j = 0; j < x.size(); ++j) {
    lyapunov.add(times[j], v(x[j], 4));
    euclidean.add(times[j], v(x[j], 1));
  }
}

QPROOF_CHECK("lyapunov") {
  check.numeric("V = u² + 4v² falls along the spiral, whose solutions approach 0",
                descends, 4.0);
  check.twin("the squared Euclidean distance as V", descends, 1.0);
  draw(check);
}

}  // namespace qproof::checks::lyapunov
