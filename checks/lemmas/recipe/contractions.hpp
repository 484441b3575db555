// Contractions in the max norm, and how near their iterations must come.
#pragma once

#include <algorithm>
#include <cmath>

#include "lemmas/shared/fields.hpp"
#include "qproof/iteration.hpp"

namespace qproof::checks::ode {

// The field F − I of a random γ-contraction F of the plane with the given fixed point.
inline VectorField contraction_field(Rng& rng, double gamma, const Point& fixed_point) {
  return [=, a = random_point(rng, 4, 1)](const Point& x) {
    const Point e = difference(x, fixed_point);
    return Point{gamma * std::max(a[0] * e[0], a[1] * e[1]) - e[0],
                 gamma * std::min(a[2] * e[0], a[3] * e[1]) - e[1]};
  };
}

// A bound on ‖x_N − x*‖ that fails with at most the given probability, for h = F − I with
// a γ-contraction F, steps in [0, 1], and martingale noise with coordinates in [−1, 1].
// `start_error` is at least ‖x₀ − x*‖.
//
// Filter the noise: W′ = (1 − α)W + αM, from 0. Azuma-Hoeffding bounds every W_n. The
// rest, Y = x − W, moves by Y′ = (1 − α)Y + αF(Y + W), where the contraction does the
// work.
inline double error_radius(const Path& path, double gamma, double start_error,
                           double probability) {
  const auto sums = static_cast<double>(path.alpha.size() * path.x[0].size());
  double squares = 0;
  double filtered = 0;
  double rest = start_error;
  for (const double alpha : path.alpha) {
    rest = relax(rest, alpha, gamma * (rest + filtered));
    squares = (1 - alpha) * (1 - alpha) * squares + alpha * alpha;
    filtered = hoeffding_radius(squares, probability / sums);
  }
  return rest + filtered;
}

}  // namespace qproof::checks::ode
