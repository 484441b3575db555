#include <array>
#include <cmath>

#include "harness/check.hpp"
#include "lemmas/shared/estimators.hpp"
#include "lemmas/shared/trees.hpp"

namespace qproof::checks::running_mean_error {

template <Field T>
struct Error {
  T bias;
  T variance = 0;

  void step(const T& alpha, const T& sigma2) {
    bias *= 1 - alpha;
    variance = (1 - alpha) * (1 - alpha) * variance + alpha * alpha * sigma2;
  }
  T mean_square() const { return bias * bias + variance; }
};

// The recursions against all paths of four samples. The first instance averages fair
// signs.
void is_exact(Trial& trial, bool independent) {
  for (int i = 0; i < 30; ++i) {
    const Law law = i == 0 ? fair_sign() : law_between(trial.rng, -5, 5);
    const auto alpha =
        i == 0 ? Table<Rational>{1, Rational(1, 2), Rational(1, 3), Rational(1, 4)}
               : random_table(trial.rng, 4, 0, 2);
    const Rational start = random_rational(trial.rng, -5, 5);
    const Rational mu = mean_of(law);
    Rational sigma2 = 0;
    for (const auto& [p, y] : law) sigma2 += p * square(y - mu);

    Error<Rational> predicted{start - mu};
    for (const auto& alpha_n : alpha) predicted.step(alpha_n, sigma2);
    const Tree samples(4, [&](const History& past) {
      return independent || past.empty() ? law : certainly(past.front());
    });
    const auto error = [&](const History& y) {
      Rational theta = start;
      for (std::size_t n = 0; n < y.size(); ++n) theta = relax(theta, alpha[n], y[n]);
      return theta - mu;
    };
    trial.instance("θ_0 = {}, α = {}, μ = {}, σ² = {}", start, alpha, mu, sigma2);
    trial.equal(samples.expectation(error), predicted.bias);
    trial.equal(samples.expectation([&](const History& y) { return square(error(y)); }),
                predicted.mean_square());
  }
}

void draw(Check& check) {
  const std::array<std::pair<std::string, Steps>, 4> schedules{{
      {"$1/(n+2)^2$", [](std::size_t n) { return std::pow(n + 2, -2.0); }},
      {"$0.1$", [](std::size_t) { return 0.1; }},
      {"$1/(n+1)$", [](std::size_t n) { return std::pow(n + 1, -1.0); }},
      {"$(n+1)^{-0.7}$", [](std::size_t n) { return std::pow(n + 1, -0.7); }},
  }};
  auto& errors = check.figure("errors").panel(
      {.x = "$n$", .y = "root-mean-square error", .log_x = true, .log_y = true});
  for (const auto& [label, step] : schedules) {
    auto& panel = check.figure("schedules")
                      .panel({.title = "step sizes " + label,
                              .x = "$n$",
                              .y = "$\\theta_n$",
                              .y_range = {0, 6.2}});
    for (int run = 0; run < 6; ++run) {
      const auto theta = iterate(root_finding(die_mean(), step), {0.0}, 400, check.rng).x;
      auto& path = run == 5 ? panel.line() : panel.path();
      for (std::size_t n = 0; n < theta.size(); ++n) path.add(n, theta[n][0]);
    }
    panel.bound().add(0, 3.5).add(400, 3.5);

    auto& line = errors.line(label);
    Error<double> error{-3.5};
    std::size_t k = 0;
    for (const auto n : log_spaced(10'000)) {
      while (k < n) error.step(step(k++), die_variance);
      line.add(n, std::sqrt(error.mean_square()));
    }
  }
}

QPROOF_CHECK("running-mean-error") {
  check.exact(
      "the bias and the mean-square error, over all paths, for random laws and step "
      "sizes",
      is_exact, true);
  check.twin("the first sample used again and again", is_exact, false);
  draw(check);
}

}  // namespace qproof::checks::running_mean_error
