#include <algorithm>
#include <cmath>

#include "harness/check.hpp"
#include "lemmas/robbins-monro/mean_square.hpp"
#include "lemmas/shared/normal.hpp"

namespace qproof::checks::mean_converges {

double harmonic(std::size_t n) { return 1 / (static_cast<double>(n) + 1); }
// These leave more than half of the weight on θ_0 = 0, so θ stays below 3.
double summable(std::size_t n) { return std::pow(n + 2, -2.0); }

void finds_the_mean(Trial& trial, double (*step)(std::size_t)) {
  keeps(trial, root_finding(die_mean(), step),
        {.start = {0.0}, .root = {3.5}, .kappa = 1, .k = die_variance, .step = harmonic});
}

// For normal samples the error is normal, and its mean and variance tend to 0. Each
// coordinate is a run. The first control moves their average by 17 standard deviations,
// and the second triples their variance; the test allows 6, and a factor of 1.5.
void has_the_normal_law(Trial& trial, double bias, double least_step) {
  constexpr std::size_t runs = 400;
  constexpr std::size_t steps = 500;
  constexpr double mu = 3.5;
  const auto planned = [](std::size_t n) { return std::pow(n + 1, -0.7); };
  NormalLaw law{0, 0};
  for (std::size_t n = 0; n < steps; ++n) {
    const double alpha = planned(n);
    law = {mu + (1 - alpha) * (law.mean - mu),
           (1 - alpha) * (1 - alpha) * law.variance + alpha * alpha};
  }
  const auto f = [&](const Point& theta) { return difference(theta, Point(runs, mu)); };
  const auto y = [&](Point theta, Rng& rng) {
    for (double& entry : theta) entry -= mu + bias + standard_normal(rng);
    return theta;
  };
  const auto step = [&](std::size_t n) { return std::max(planned(n), least_step); };
  const auto run =
      iterate(root_finding({f, y, Point(runs)}, step), Point(runs), steps, trial.rng);
  law.test(trial, run.x.back(), trial.false_alarm());
}

QPROOF_CHECK("mean-converges") {
  check.statistical(
      "the running mean of a die ends as near 3.5 as promised for step sizes 1/n",
      finds_the_mean, &harmonic);
  check.statistical(
      "with normal samples and step sizes 1/n^0.7, the estimate has its exact law about "
      "the mean",
      has_the_normal_law, 0.0, 0.0);
  check.twin("samples whose mean is 2% too large", has_the_normal_law, 0.07, 0.0);
  check.twin("step sizes that stop falling at 0.04", has_the_normal_law, 0.0, 0.04);
  check.twin("the summable step sizes 1/(n + 2)²", finds_the_mean, &summable);

  const auto run = iterate(root_finding(die_mean(), harmonic), {0.0}, 1000, check.rng);
  check.measure("estimate", run.x.back()[0]);
}

}  // namespace qproof::checks::mean_converges
