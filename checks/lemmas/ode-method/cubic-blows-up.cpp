#include "harness/check.hpp"
#include "lemmas/ode-method/plots.hpp"
#include "lemmas/shared/fields.hpp"
#include "lemmas/shared/frequency.hpp"
#include "lemmas/shared/normal.hpp"

namespace qproof::checks::cubic_blows_up {

using namespace ode;

Point cubic(const Point& x) { return {-std::pow(x[0], 3)}; }
Point clipped(const Point& x) { return cubic({std::clamp(x[0], -1.0, 1.0)}); }

// |x_n| ≥ 2ⁿ⁺¹ under every noise M_{n+1} = ±2ⁿ⁺¹. A sixth step would overflow. Only the
// first step from 2 comes near the bound, and it is computed without rounding.
void escapes(Trial& trial, const VectorField& h, double least_start) {
  for (const double start : grid(least_start, 4, 8)) {
    for (std::uint32_t bits = 0; bits < 32; ++bits) {
      double size = 1;
      const auto noise = scripted_coins(bits, [&](double) { return size *= 2; });
      const Path path = iterate({h, noise, harmonic}, {start}, 5, trial.rng);
      trial.instance("x₀ = {}, coins {:05b}, read from the right", start, bits);
      for (int n = 1; n <= 5; ++n) trial.at_most(std::ldexp(2, n), norm(path.x[n]));
    }
  }
}

// Every solution is x₀/√(1 + c·x₀²t) with c = 2, which tends monotonically to 0.
void solutions_decay(Trial& trial, double c) {
  for (const double start : grid(-4, 4, 8)) {
    for (const double t : {0.1, 1.0, 100.0}) {
      trial.instance("x₀ = {}, t = {}", start, t);
      trial.near(flow(cubic, {start}, t)[0], start / std::sqrt(1 + c * start * start * t),
                 integration_error);
    }
  }
}

// Part 2, from a start that converges without noise: |x_5| ≥ 2⁶, or has overflowed, with
// probability at least 11p/12, where p = P(|x_1| ≥ 4) is the proof's.
void sometimes_escapes(Trial& trial, double deviation) {
  constexpr double start = 1.4;
  const boost::math::normal first(start - std::pow(start, 3), 1);
  const double p = cdf(first, -4) + cdf(complement(first, 4));
  const auto noise = [=](const Point&, Rng& rng) {
    return Point{deviation * standard_normal(rng)};
  };
  happens_at_most(trial, 1 - 11 * p / 12, 10'000, [&] {
    return norm(iterate({cubic, noise, harmonic}, {start}, 5, trial.rng).x.back()) < 64;
  });
}

void draw(Check& check) {
  const Path path = iterate({cubic, no_noise, harmonic}, {2}, 4, check.rng);
  auto& panel = check.figure("escape").panel(
      {.x = "ODE time $t_n$", .y = "distance from 0", .log_y = true});
  auto& iterates = panel.line("iterates");
  auto& markers = panel.points();
  for (std::size_t n = 0; n < path.x.size(); ++n) {
    iterates.add(path.t[n], norm(path.x[n]));
    markers.add(path.t[n], norm(path.x[n]));
  }
  auto& solution = panel.bound("ODE");
  for (const double t : grid(0, path.t.back(), 50))
    solution.add(t, flow(cubic, {2}, t)[0]);
  check.measure("fourth-iterate", path.x.back()[0]);
}

QPROOF_CHECK("cubic-blows-up") {
  check.numeric(
      "|x_n| ≥ 2ⁿ⁺¹ for five iterations from [2, 4], under the largest noise allowed",
      escapes, cubic, 2.0);
  check.numeric("the ODE's solutions are x₀/√(1 + 2x₀²t), which tend to 0",
                solutions_decay, 2.0);
  check.statistical(
      "from 1.4, normal noise throws out at least the proved share of the runs",
      sometimes_escapes, 1.0);
  check.twin("1.99 in place of 2", solutions_decay, 1.99);
  // Unless a draw passes 5 deviations the run stays in [−2, 2], so fewer than one in 10⁵
  // escapes, and the claim needs 8 in 10⁴.
  check.twin("noise a tenth as large", sometimes_escapes, 0.1);
  check.twin("a start at 1.9", escapes, cubic, 1.9);
  check.twin("the Lipschitz field that is constant outside [−1, 1]", escapes, clipped,
             2.0);
  draw(check);
}

}  // namespace qproof::checks::cubic_blows_up
