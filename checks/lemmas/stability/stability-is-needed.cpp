#include <boost/math/special_functions/zeta.hpp>

#include "harness/check.hpp"
#include "lemmas/shared/fields.hpp"
#include "lemmas/shared/frequency.hpp"

namespace qproof::checks::stability_is_needed {

using namespace ode;

double clip(double u) { return std::clamp(u, -1.0, 1.0); }
double unclipped(double u) { return u; }

Point field(const Point& x) { return {x[1] - clip(x[0]), -clip(x[1])}; }
Point field_at_infinity(const Point& x) { return {x[1], 0}; }

double step_size(std::size_t n) { return std::pow(static_cast<double>(n) + 1, -2.0 / 3); }

double usual_xi(double alpha, Rng& /*rng*/) { return alpha; }
double sampled_xi(double alpha, Rng& rng) {
  return uniform(rng) < 1 / (1 + alpha * alpha) ? alpha : -1 / alpha;
}

// A run under the noise (0, size(u_n) ξ_{n+1}).
Path run(double (*size)(double), double (*xi)(double, Rng&), std::size_t steps,
         Rng& rng) {
  std::size_t n = 0;
  const auto noise = [&](const Point& x, Rng& source) {
    return Point{0, size(x[0]) * xi(step_size(n++), source)};
  };
  return iterate({field, noise, step_size}, {5, 6}, steps, rng);
}

// By time 6, |v| ≤ 1/2 and |u| ≤ 25. By time 54 the solution is in the unit square, and
// from there (1 + t)e⁻ᵗ takes it far below the integrator's error.
void attracts(Trial& trial, const VectorField& h) {
  for (int draw = 0; draw < 20; ++draw) {
    const Point start = draw == 0 ? Point{5, 6} : random_point(trial.rng, 2, 6);
    trial.instance("x₀ = {}", start);
    trial.at_most(norm(flow(h, start, 100)), integration_error);
  }
}

// The bounds are attained only at n = 0 and n = 1, where nothing is rounded.
void grows_on_the_usual_path(Trial& trial, double (*size)(double)) {
  const Path path = run(size, usual_xi, 10'000, trial.rng);
  for (std::size_t n = 0; n < path.x.size(); ++n) {
    trial.instance("n = {}", n);
    trial.at_most(5 * static_cast<double>(n + 1), path.x[n][0]);
    trial.at_most(6 / step_size(n), path.x[n][1]);
  }
}

void often_escapes(Trial& trial, double (*size)(double)) {
  constexpr std::size_t steps = 200;
  const double escape = std::exp(-boost::math::zeta(4.0 / 3));
  happens_at_most(trial, 1 - escape, 2000, [&] {
    return run(size, sampled_xi, steps, trial.rng).x.back()[0] < 5.0 * (steps + 1);
  });
}

QPROOF_CHECK("stability-is-needed") {
  check.numeric("solutions of the ODE from [−6, 6]² reach 0", attracts, field);
  check.numeric("if every ξ_{n+1} = α_n, then u_n ≥ 5(n + 1) and v_n ≥ 6/α_n",
                grows_on_the_usual_path, unclipped);
  check.statistical("u_{200} ≥ 1005 with probability at least exp(−Σα_n²)", often_escapes,
                    unclipped);
  check.twin("the scaling limit (v, 0) in place of the field", attracts,
             field_at_infinity);
  // Then v stays below 10, so u stays below 200, whatever is drawn.
  check.twin("noise that does not grow with u", often_escapes, clip);
}

}  // namespace qproof::checks::stability_is_needed
