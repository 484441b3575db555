#include "harness/check.hpp"
#include "lemmas/ode-method/plots.hpp"
#include "lemmas/recipe/contractions.hpp"

namespace qproof::checks::kepler_iteration {

Iteration kepler(double bias) {
  return {
      .h = [](const Point& x) { return Point{1 + std::sin(x[0]) / 2 - x[0]}; },
      .noise = [=](const Point&, Rng& rng) { return Point{2 * uniform(rng) - 1 + bias}; },
      .step = [](std::size_t n) { return std::pow(n + 1, -0.7); }};
}

// |h(x_N)| ≤ L·|x_N − x*|, where L = 3/2, γ = 1/2 and |x₀ − x*| ≤ 5.
void solves(Trial& trial, double bias) {
  const Path path = iterate(kepler(bias), {5}, 50'000, trial.rng);
  const double radius = ode::error_radius(path, 0.5, 5, trial.false_alarm());
  trial.at_most(norm(kepler(bias).h(path.x.back())), 1.5 * radius);
}

QPROOF_CHECK("kepler-iteration") {
  check.statistical("50,000 iterations nearly solve Kepler's equation", solves, 0.0);
  // The control ends where h is within L·radius of −1, and L·radius is below 1/2.
  check.twin("measurements that are 1 too high on average", solves, 1.0);
  const Path path = iterate(kepler(0), {5}, 10'000, check.rng);
  ode::draw_tracking(check.figure("tracking"), kepler(0).h, 1.5, path, 1);
}

}  // namespace qproof::checks::kepler_iteration
