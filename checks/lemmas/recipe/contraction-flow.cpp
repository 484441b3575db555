#include "harness/check.hpp"
#include "lemmas/ode-method/plots.hpp"
#include "lemmas/recipe/contractions.hpp"

namespace qproof::checks::contraction_flow {

using namespace ode;

// ‖x(t) − x*‖ ≤ exp(−c(1 − γ)t)·‖x(0) − x*‖
void decays(Trial& trial, double c) {
  const auto compare = [&](const VectorField& h, double gamma, const Point& start,
                           const Point& fixed_point) {
    const auto times = grid(0.5, 4, 7);
    const auto x = orbit(h, start, times);
    trial.instance("γ = {}, x(0) = {}, x* = {}", gamma, start, fixed_point);
    for (std::size_t j = 0; j < x.size(); ++j) {
      const double factor = std::exp(-c * (1 - gamma) * times[j]);
      trial.at_most(distance(x[j], fixed_point),
                    factor * distance(start, fixed_point) + integration_error);
    }
  };
  for (const double gamma : {0.0, 0.5, 0.9, 0.99}) {
    // F(x) = γx meets the bound with equality.
    compare([=](const Point& x) { return Point{gamma * x[0] - x[0]}; }, gamma, {1}, {0});
    for (int k = 0; k < 15; ++k) {
      const Point fixed_point = random_point(trial.rng, 2, 3);
      const VectorField h = contraction_field(trial.rng, gamma, fixed_point);
      compare(h, gamma, random_point(trial.rng, 2, 3), fixed_point);
    }
  }
}

QPROOF_CHECK("contraction-flow") {
  check.numeric("the rate 1 − γ, for F(x) = γx and random max-norm contractions", decays,
                1.0);
  check.twin("a rate 1% faster", decays, 1.01);
}

}  // namespace qproof::checks::contraction_flow
