#include "harness/check.hpp"
#include "lemmas/ode-method/plots.hpp"
#include "lemmas/shared/fields.hpp"

namespace qproof::checks::scaled_flow_halves {

using namespace ode;

// ‖φ_c(t, x)‖ ≤ 1/2 for c ≥ R, ‖x‖ ≤ 1 and t in [T, T + 1], where T = log 4.
void halves(Trial& trial, const VectorField& h, double least_scale) {
  const auto times = grid(std::log(4), std::log(4) + 1, 4);
  for (const double c : {least_scale, 2 * least_scale, 100 * least_scale}) {
    for (const double start : grid(-1, 1, 20)) {
      trial.instance("c = {}, x = {}", c, start);
      for (const Point& x : orbit(scaled(h, c), {start}, times)) {
        trial.at_most(norm(x), 0.5 + integration_error);
      }
    }
  }
}

QPROOF_CHECK("scaled-flow-halves") {
  check.numeric("the two wells halve the unit ball from scale 3 on", halves, wells, 3.0);
  check.twin("from scale 2.9 on", halves, wells, 2.9);
  check.twin("ẋ = −x/(1 + |x|), which is stable but has the scaling limit 0", halves,
             saturating, 3.0);
}

}  // namespace qproof::checks::scaled_flow_halves
