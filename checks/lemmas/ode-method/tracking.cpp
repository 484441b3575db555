#include "qproof/tracking.hpp"

#include "harness/check.hpp"
#include "lemmas/ode-method/plots.hpp"
#include "lemmas/shared/fields.hpp"

namespace qproof::checks::tracking {

using namespace ode;

// Tracking error ≤ a·(noise term) + b·(Euler term), under noise of the given size.
void stays_close(Trial& trial, double size, double a, double b) {
  const auto compare = [&](const Tracking& window) {
    trial.at_most(window.gap,
                  a * window.noise_term + b * window.euler_term + integration_error);
  };
  // One short step of ẋ = x comes within 2% of the bound.
  const Iteration short_step{expanding, uniform_noise(0, size),
                             [](auto) { return 0.01; }};
  trial.instance("h(x) = x, one iteration from 1, α = 0.01, M = {}", size);
  compare(track(expanding, 1, iterate(short_step, {1}, 1, trial.rng), 0, 0.01));

  for (int k = 0; k < 40; ++k) {
    const Iteration noisy{random_field(trial.rng), uniform_noise(size), steps_from(10)};
    const Path path = iterate(noisy, random_point(trial.rng, 2, 1), 150, trial.rng);
    for (const std::size_t n : {0, 10, 100}) {
      const double length = between(trial.rng, 0.25, 1.5);
      trial.instance("field {}, n = {}, x_n = {}, T = {}", k, n, path.x[n], length);
      compare(track(noisy.h, 1, path, n, length));
    }
  }
}

void draw(Check& check) {
  const Point start{-4, 2};
  const Path rough =
      iterate({spiral, uniform_noise(3), steps_from(10)}, start, 20'000, check.rng);
  draw_tracking(check.figure("restarts"), spiral, spiral_lipschitz, rough, 2);

  const Path path =
      iterate({spiral, uniform_noise(1), steps_from(10)}, start, 500, check.rng);
  auto& portrait =
      check.figure("portrait")
          .panel(
              {.x = "first coordinate", .y = "second coordinate", .equal_aspect = true});
  draw_field(portrait, spiral, 4.5, 2.5);
  auto& iterates = portrait.line("iterates");
  for (std::size_t n = 0; n < 500; ++n) iterates.add(path.x[n][0], path.x[n][1]);
  auto& solution = portrait.bound("ODE");
  for (const Point& x : orbit(spiral, start, grid(0, path.t[500], 200))) {
    solution.add(x[0], x[1]);
  }
  portrait.points("start").add(start[0], start[1]);
}

QPROOF_CHECK("tracking") {
  check.numeric("the bound on noisy paths of random fields", stays_close, 1.0, 1.0, 1.0);
  check.numeric("the bound for Euler's scheme, M = 0", stays_close, 0.0, 1.0, 1.0);
  check.twin("no noise term, on noisy paths", stays_close, 1.0, 0.0, 1.0);
  check.twin("no Euler term, with M = 0", stays_close, 0.0, 1.0, 0.0);
  check.twin("nine tenths of the Euler term, with M = 0", stays_close, 0.0, 1.0, 0.9);
  draw(check);
}

}  // namespace qproof::checks::tracking
