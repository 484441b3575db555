#include "harness/check.hpp"
#include "lemmas/ode-method/plots.hpp"
#include "lemmas/shared/fields.hpp"

namespace qproof::checks::scaled_fields {

using namespace ode;

constexpr double rounding = 1e-14;  // A few operations on numbers below 10.

// h_c has the Lipschitz constant of h, here 1, and φ_c(t, x) = φ(t, cx)/c.
void zooms_out(Trial& trial) {
  for (int k = 0; k < 50; ++k) {
    const VectorField h = random_field(trial.rng);
    const double c = between(trial.rng, 1, 20);
    const Point x = random_point(trial.rng, 2, 1);
    const Point y = random_point(trial.rng, 2, 1);
    const VectorField h_c = scaled(h, c);
    trial.instance("field {}, c = {}, x = {}, y = {}", k, c, x, y);
    trial.at_most(distance(h_c(x), h_c(y)), distance(x, y) + rounding);
    const Point far = flow(h, {c * x[0], c * x[1]}, 1);
    trial.at_most(distance(flow(h_c, x, 1), {far[0] / c, far[1] / c}), integration_error);
  }
}

// The field −x plus a ridge along v = 1 has the scaling limit −x, whatever the ridge's
// height. It is Lipschitz if the height is bounded.
void converges_uniformly(Trial& trial, double greatest_height) {
  const auto h = [=](const Point& x) {
    const double height = std::min(std::abs(x[0]), greatest_height);
    return Point{height * std::max(0.0, 1 - std::abs(x[1] - 1)) - x[0], -x[1]};
  };
  for (const double c : {1.0, 10.0, 100.0, 1000.0}) {
    for (const double u : grid(-1, 1, 10)) {
      for (const double v : {-1.0, 0.0, 0.5 / c, 1 / c, 1.0}) {
        trial.instance("c = {}, x = ({}, {})", c, u, v);
        trial.at_most(distance(scaled(h, c)({u, v}), {-u, -v}), 1 / c + rounding);
      }
    }
  }
}

void draw(Check& check) {
  auto& panel = check.figure("zoom").panel({.x = "$x$", .y = "$h_c(x)$"});
  for (const double c : {1, 3, 10}) {
    auto& graph = panel.line(fmt::format("$c = {}$", c));
    for (const double x : grid(-1.5, 1.5, 180)) graph.add(x, scaled(wells, c)({x})[0]);
  }
  panel.bound("$h_\\infty(x) = -x$").add(-1.5, 1.5).add(1.5, -1.5);
}

QPROOF_CHECK("scaled-fields") {
  check.numeric("scaling keeps the Lipschitz constant and rescales the flow", zooms_out);
  check.numeric("a Lipschitz field is within 1/c of its limit across the unit ball",
                converges_uniformly, 1.0);
  check.twin("a field with the same limit at each point that is not Lipschitz",
             converges_uniformly, HUGE_VAL);
  draw(check);
}

}  // namespace qproof::checks::scaled_fields
