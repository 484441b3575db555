#include "solve/certify.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "solve/shaped.hpp"

namespace qproof::solver {

// With A(i) the exact shaped reward and ρ = max_s |max_a A(s, a)|, the residual bound
// gives ‖V − V*‖ ≤ ρ/(1−γ), so V(s) + A(i) is within γρ/(1−γ) of Q*(i). The discount,
// rounded once, is off by at most u/2, which moves A by at most u‖V‖/2.
Optimum certify(const Mdp<double>& mdp, const Values& v) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  Table<double> q(mdp.pairs());
  Policy policy(mdp.states());
  double residual = 0;
  double entry_error = 0;
  double largest = 0;
  bool finite = true;
  for (State s = 0; s < mdp.states(); ++s) {
    if (mdp.pairs_of(s).empty()) continue;
    double low = -infinity;
    double high = -infinity;
    double best = -infinity;
    Pair choice = mdp.pairs_of(s).front();
    for (const Pair i : mdp.pairs_of(s)) {
      prefetch_outcomes(mdp, i + lookahead);
      const Rounded gain = shaped(mdp, mdp.gamma, v, i);
      q[i] = v[s] + gain.value;
      choice += (i - choice) * static_cast<Pair>(gain.value > best);
      best = std::max(best, gain.value);
      low = std::max(low, gain.low());
      high = std::max(high, gain.high());
      entry_error = std::max(entry_error, gain.error + roundoff * std::abs(q[i]));
      finite = finite && std::isfinite(q[i]);
    }
    policy[s] = choice;
    residual = std::max({residual, -low, high});
    largest = std::max(largest, std::abs(v[s]));
  }
  // The last term covers products that underflow.
  const double drift = roundoff / 2 * largest + std::numeric_limits<double>::min();
  const double gamma = mdp.gamma + roundoff / 2;
  const double gap = (1 - mdp.gamma) - roundoff / 2;
  const double bound = gamma * (residual + drift) / gap + entry_error + drift;
  // The factor covers the rounding of these last lines.
  return {{std::move(q), finite ? bound * (1 + 32 * roundoff) : infinity},
          std::move(policy)};
}

}  // namespace qproof::solver
