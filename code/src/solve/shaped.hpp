// The shaped reward r̄(i) + γ·E V(s′) − V(s), with a bound on its rounding.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "qproof/model.hpp"
#include "solve/sparse_mdp.hpp"

namespace qproof::solver {

struct Rounded {
  double value;
  double error;

  double low() const { return value - error; }
  double high() const { return value + error; }
};

enum class Rewards { counted, ignored };

// The bound holds for the model as its file writes it, before any number but γ was
// rounded. With k outcomes it is (2k + 24)·u times the mean size of the terms: k + 5
// roundings here, and k + 19 allowed in each stored number, of which reading, merging and
// rescaling use under 16. Summing differences of values keeps those terms small. If they
// are all 0, so is the error; otherwise it also covers products that underflow.
template <Rewards rewards = Rewards::counted>
[[gnu::always_inline]] inline Rounded shaped(const Model<double>& model, double gamma,
                                             const Values& v, Pair i) {
  const double own = v[model.state_of(i)];
  const double leak = (1 - gamma) * own;
  // The reward and the rise in value, side by side in one register.
  using Both = double __attribute__((vector_size(16)));
  const auto terms = [&](const Outcome<double>& outcome) {
    return Both{rewards == Rewards::counted ? outcome.reward : 0,
                outcome.next == cemetery ? 0 : v[outcome.next]} -
           Both{0, own};
  };
  Both means{};
  Both sizes{};
  for (const auto& outcome : model.outcomes(i)) {
    const Both share = outcome.probability * terms(outcome);
    means += share;
    sizes += Both{std::abs(share[0]), std::abs(share[1])};
  }
  const double scale = sizes[0] + sizes[1] + std::abs(leak);
  const auto vanishes = [&](const auto& outcome) {
    return terms(outcome)[0] == 0 && terms(outcome)[1] == 0;
  };
  if (scale == 0 && !model.rounded_alike(i) &&
      std::ranges::all_of(model.outcomes(i), vanishes))
    return {0, 0};
  const auto k = static_cast<double>(model.outcomes(i).size());
  return {means[0] + gamma * means[1] - leak,
          (2 * k + 24) * roundoff * scale + std::numeric_limits<double>::min()};
}

}  // namespace qproof::solver
