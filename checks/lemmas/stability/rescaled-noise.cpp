#include "harness/check.hpp"
#include "lemmas/ode-method/plots.hpp"
#include "lemmas/shared/fields.hpp"

namespace qproof::checks::rescaled_noise {

using namespace ode;

double moment_bound(double k, double length, double largest_step) {
  return 4 * k * std::exp(2 * (1 + std::sqrt(k)) * (length + largest_step));
}

// E‖M̂‖² ≤ 4K·exp(2A(T + ᾱ)) over all paths of 9 coins, for the unstable field h(x) = x
// and the noise M = ±√K·|x|^power. The bound is far above any rounding error.
void bounded_in_l2(Trial& trial, bool rescale, double power) {
  constexpr std::size_t steps = 9;
  constexpr std::uint32_t paths = 1U << steps;
  constexpr double k = 0.25;
  constexpr double length = 0.3;
  const double bound = moment_bound(k, length, steps_from(30)(0));
  const auto size = [&](double x) { return std::sqrt(k) * std::pow(std::abs(x), power); };

  for (const double start : {0.5, 1e3, 1e6}) {
    std::vector<double> moments(steps);
    for (std::uint32_t bits = 0; bits < paths; ++bits) {
      const Iteration iteration{expanding, scripted_coins(bits, size), steps_from(30)};
      const Path path = iterate(iteration, {start}, steps, trial.rng);
      const auto starts = windows(path, length);
      double rho = 1;
      for (std::size_t n = 0; n < steps; ++n) {
        const bool opens = std::ranges::binary_search(starts, n);
        if (rescale && opens) rho = std::max(1.0, norm(path.x[n]));
        moments[n] += std::pow(norm(path.noise[n]) / rho, 2) / paths;
      }
    }
    trial.instance("x₀ = {}", start);
    for (const double moment : moments) trial.at_most(moment, bound);
  }
}

const auto late_steps = steps_from(20'000);

// The M̂ of a path from 1, for h(x) = 1 + x and the noise ±√(K(1 + x²)). The size of this
// noise is not random, so the lemma's proof bounds M̂² on every path.
std::vector<double> rescaled(Rng& rng, double k, double length, double heads) {
  const auto h = [](const Point& x) { return Point{1 + x[0]}; };
  const auto noise = [=](const Point& x, Rng& coins) {
    return Point{(uniform(coins) < heads ? 1 : -1) * std::sqrt(k) * std::hypot(1, x[0])};
  };
  const Path path = iterate({h, noise, late_steps}, {1}, 20'000, rng);
  const auto starts = windows(path, length);
  std::vector<double> terms;
  double rho = 1;
  for (std::size_t n = 0; n < path.noise.size(); ++n) {
    if (std::ranges::binary_search(starts, n)) rho = std::max(1.0, norm(path.x[n]));
    terms.push_back(path.noise[n][0] / rho);
  }
  return terms;
}

// With K = 10⁻⁶, every path has 1 + x within 1% of 2eᵗ in the first window, and so ends
// it at more than 94% of the bound.
void nearly_attains_the_bound(Trial& trial, double share) {
  const double largest = norm(rescaled(trial.rng, 1e-6, 4, 0.5));
  trial.at_most(largest * largest, share * moment_bound(1e-6, 4, late_steps(0)));
}

// Azuma-Hoeffding bounds every tail of Σ αM̂, the longest by 1.4. Here |M̂| ≥ 1/2 and the
// steps add up to 15, so with heads at 0.7 the whole sum has a drift of at least 3.
void has_small_tails(Trial& trial, double heads) {
  const auto terms = rescaled(trial.rng, 0.25, 0.3, heads);
  const double chance = trial.false_alarm() / static_cast<double>(terms.size());
  double tail = 0;
  double squares = 0;
  for (std::size_t n = terms.size(); n-- > 0;) {
    tail += late_steps(n) * terms[n];
    squares += std::pow(late_steps(n), 2) * moment_bound(0.25, 0.3, late_steps(0));
    if (n % 1000 == 0) trial.near(tail, 0, hoeffding_radius(squares, chance));
  }
}

QPROOF_CHECK("rescaled-noise") {
  check.numeric("one bound on E‖M̂‖² serves three windows and starts from 1/2 to 10⁶",
                bounded_in_l2, true, 1.0);
  check.numeric("it holds for h(x) = 1 + x and faint noise, which nearly attain it",
                nearly_attains_the_bound, 1.0);
  check.statistical(
      "the tails of Σ αM̂ stay within a radius that tends to 0, while x explodes",
      has_small_tails, 0.5);
  check.twin("nine tenths of the bound", nearly_attains_the_bound, 0.9);
  check.twin("a coin that shows heads with probability 0.7", has_small_tails, 0.7);
  check.twin("no rescaling", bounded_in_l2, false, 1.0);
  check.twin("noise that grows like |x|^1.2", bounded_in_l2, true, 1.2);
}

}  // namespace qproof::checks::rescaled_noise
