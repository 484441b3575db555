// How many visits it takes to forget the initial error.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "qproof/pace.hpp"
#include "schedule/formula.hpp"

namespace qproof {
namespace {

// A product of exactly 1/10 must not be missed by rounding.
constexpr double digit = std::numbers::ln10 - 1e-13;
constexpr double last_visit = 1e300;

// The logarithm of the factor by which one visit shrinks the error, where a step size of
// 1 takes off the share `rate`.
double forgotten(double alpha, double rate) {
  return alpha <= 1 ? -std::log1p(-rate * alpha) : -std::log(alpha * (2 - rate) - 1);
}

// The step size at a real index x. Floating point can overflow on the way to a modest
// value, as in x/(x^2+1), so an enclosure has to vouch for it, at a weight of x.
std::optional<double> late_step(const analysis::Formula& formula, double x) try {
  const auto alpha = formula({x, std::nextafter(x, analysis::infinity)});
  if ((alpha.upper() - alpha.lower()) * x <= 1e-6 * std::max(1.0, alpha.lower() * x)) {
    return alpha.upper();
  }
  return std::nullopt;
} catch (const analysis::Unsure&) {
  return std::nullopt;
}

// Continues the sum as an integral over u = log x, by the midpoint rule. For 1/x, which
// needs the longest range, the integrand is constant.
Visits integrate(const Schedule& step, double rate, double first, double total) {
  // The pieces have a width in proportion to u, which must therefore be positive.
  if (first < 1) return {0, false};
  const analysis::Formula formula(step);
  for (double u = std::log(first + 0.5); u < std::log(last_visit);) {
    const double width = std::min(u / 512, std::log(last_visit) - u);
    const double x = std::exp(u + width / 2);
    const auto alpha = late_step(formula, x);
    if (!alpha) return {std::floor(std::exp(u)), false, true};
    const double gain = width * x * forgotten(*alpha, rate);
    if (total + gain >= digit) {
      return {std::ceil(std::exp(u + width * (digit - total) / gain)), true, true};
    }
    total += gain;
    u += width;
  }
  return {last_visit, false, true};
}

// The rest of the count at a fixed rate, when `done` visits have forgotten `total`.
Visits at_rate(const Schedule& step, double rate, int done, double total) {
  for (int visit = done + 1; visit <= Visits::exact_up_to; ++visit) {
    const double n = visit;
    const double alpha = step({n, n, n});
    if (!std::isfinite(alpha)) return integrate(step, rate, n - 1, total);
    total += forgotten(alpha, rate);
    if (total >= digit) return {n, true};
  }
  return integrate(step, rate, Visits::exact_up_to, total);
}

// The bound on the error of noiseless updates of all pairs at once. It is kept at norm 1,
// since large step sizes would overflow it.
class ErrorBound {
 public:
  ErrorBound(const Mdp<double>& mdp, std::span<const State> states)
      : mdp_(mdp),
        states_(states),
        of_pair_(mdp.pairs(), 1),
        of_state_(mdp.states(), 1) {}

  // Visits every pair, and returns the logarithm of the factor by which the norm fell.
  double visit(double alpha) {
    double largest = 0;
    for (const State s : states_) {
      for (const Pair i : mdp_.pairs_of(s)) {
        double mean = 0;
        for (const auto& [probability, reward, next] : mdp_.outcomes(i)) {
          if (next != cemetery) mean += probability * of_state_[next];
        }
        of_pair_[i] = std::abs(1 - alpha) * of_pair_[i] + alpha * mdp_.gamma * mean;
        largest = std::max(largest, of_pair_[i]);
      }
    }
    for (const State s : states_) {
      of_state_[s] = 0;
      for (const Pair i : mdp_.pairs_of(s)) {
        // Subnormal numbers are slow, and add nothing.
        of_pair_[i] = of_pair_[i] > 1e-100 * largest ? of_pair_[i] / largest : 0;
        of_state_[s] = std::max(of_state_[s], of_pair_[i]);
      }
    }
    return -std::log(largest);
  }

 private:
  const Mdp<double>& mdp_;
  std::span<const State> states_;
  Table<double> of_pair_, of_state_;
};

}  // namespace

Visits visits_to_forget_a_digit(const Schedule& step, double gamma) {
  return at_rate(step, 1 - gamma, 0, 0);
}

std::optional<Visits> visits_to_forget_a_digit(const Schedule& step,
                                               const Mdp<double>& mdp,
                                               std::span<const State> states) {
  const auto affordable = [&](double work) {
    const auto size = static_cast<double>(mdp.transitions() + mdp.pairs());
    return static_cast<int>(std::clamp(work / size, 4.0, double{Visits::exact_up_to}));
  };
  ErrorBound bound(mdp, states);
  double total = 0;
  int done = 0;
  for (const int most = affordable(2e5); done < most; ++done) {
    const double n = done + 1;
    const double alpha = step({n, n, n});
    if (std::isnan(alpha) || alpha < 0 || alpha > 1e100) break;
    total += bound.visit(alpha);
    if (total >= digit) return Visits{n, true};
  }

  // Small step sizes matter only through their sum, so larger ones find the rate sooner.
  constexpr double coarse = 0.25;
  double fall = 0;
  int visits = 0;
  for (const int most = affordable(4e6); visits < most && total + fall < digit; ++visits)
    fall += bound.visit(coarse);
  const double measured = -std::expm1(-fall / visits) / coarse;
  // The probabilities of a pair sum to 1 only up to rounding.
  const double rate = std::max(measured > 1e-11 ? measured : 0, 1 - mdp.gamma);
  if (rate <= 0) return std::nullopt;
  Visits rest = at_rate(step, std::min(rate, 1.0), done, total);
  rest.estimated = true;
  return rest;
}

}  // namespace qproof
