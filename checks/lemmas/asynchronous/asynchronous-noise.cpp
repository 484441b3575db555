#include "harness/check.hpp"
#include "lemmas/asynchronous/runs.hpp"

namespace qproof::checks::asynchronous::late_noise {

Point doubling(const Point& x) { return {2 * x[0], 2 * x[1]}; }

// ‖W^m_{n+1}‖ ≤ δ·s_n^power, although the iterates and their noise grow without limit.
// As the step sizes start later in their schedule, δ falls to 0.08. With the sign +
// alone, W would reach a fifth of the scale.
void is_small(Trial& trial, double power, double heads) {
  constexpr std::size_t m = 100;
  double delta = 0;
  for (const std::size_t offset : {400, 4000, 40'000}) {
    const Setup setup{.f = doubling,
                      .start = {1e6, 1e6},
                      .gain = 1,
                      .offset = static_cast<double>(offset),
                      .noise = 0.5,
                      .heads = heads};
    delta = block_radius(setup, 3 * offset, trial.false_alarm() / 3);
    trial.instance("step sizes 1/({} + k), δ = {}", offset, delta);
    Run run(setup);
    for (std::size_t n = 0; n < 3 * offset; ++n) {
      if (n == m) run.restart();
      const double scale = run.scale();
      run.step(run.draw(trial.rng));
      trial.at_most(norm(run.w()) / std::pow(scale, power), delta);
    }
  }
  trial.below(delta, 0.1);
}

QPROOF_CHECK("asynchronous-noise") {
  check.statistical("while the iterates grow, ‖W‖/s stays below a δ that falls under 0.1",
                    is_small, 1.0, 0.5);
  check.twin("the noise itself is small, without the scale", is_small, 0.0, 0.5);
  check.twin("noise whose mean is not zero", is_small, 1.0, 1.0);
}

}  // namespace qproof::checks::asynchronous::late_noise
