#include <boost/math/distributions/binomial.hpp>

#include <cmath>

#include "harness/check.hpp"
#include "lemmas/mdp/models.hpp"
#include "lemmas/shared/envelope.hpp"
#include "lemmas/shared/itineraries.hpp"
#include "qproof/exact.hpp"
#include "qproof/filtered.hpp"

namespace qproof::checks::q_envelope {

// Part 1 with the smallest radii, b = |W*|, and with c·γ in the recursion.
void contains_the_error(Trial& trial, const Rational& c) {
  for (const auto& mdp : distinct_models(trial, 20)) {
    const auto star = solve_exactly(mdp);
    for (const auto& path : itineraries(mdp, 30, 1, trial.rng)) {
      trial.instance("{}, {}", mdp, path);
      auto q = path.start;
      Table<Rational> w(mdp.pairs());
      ErrorEnvelope<Rational> envelope{difference(q, star), w};
      for (Rational& entry : envelope.e) entry = abs(entry);
      for (const auto& [i, sample, alpha] : path.moves) {
        update(mdp, q, i, sample, alpha);
        w[i] = relax(w[i], alpha, noise_of(mdp, star, i, sample));
        envelope.step(i, alpha, c * mdp.gamma, abs(w[i]));
        trial.at_most(abs(q[i] - star[i]), envelope.e[i] + envelope.b[i]);
      }
    }
  }
}

// Part 2 for a fair coin with steps 1/n, where W* is a binomial proportion less 1/2. The
// exact tail is so far below the bound that rounding needs no allowance.
void radius_covers(Trial& trial, double range) {
  for (const double chance : {0.1, 1e-4, 1e-15}) {
    FilterRadius radius(range, chance);
    for (int n = 1; n <= 300; ++n) {
      const double too_few = std::ceil(n * (0.5 - radius.after(1.0 / n))) - 1;
      if (too_few < 0) continue;
      trial.instance("{} tosses, δ = {}", n, chance);
      trial.at_most(2 * cdf(boost::math::binomial(n, 0.5), too_few) / chance, 1.0);
    }
  }
}

QPROOF_CHECK("q-envelope") {
  check.exact("|Q − Q*| ≤ E + b at every update of a path", contains_the_error,
              Rational(1));
  check.numeric("a coin's exact tail beyond the radius is at most δ", radius_covers, 1.0);
  check.twin("an envelope that contracts faster than γ", contains_the_error,
             Rational(99, 100));
  check.twin("a radius a fifth smaller", radius_covers, 0.8);
}

}  // namespace qproof::checks::q_envelope
