#include "harness/check.hpp"
#include "lemmas/mdp/models.hpp"
#include "lemmas/mdp/policies.hpp"

namespace qproof::checks::regret_identity {

// Q^π(i) = Q*(i) − Σ_{t ≥ 1} (c·γ)^t E Δ(i_t)
void loses_its_gaps(Trial& trial, const Rational& c) {
  for (const auto& mdp : distinct_models(trial, 30)) {
    const auto star = solve_exactly(mdp);
    for (Pair i = 0; i < mdp.pairs(); ++i) {
      const WhimsicalPolicy policy(mdp, star, i, trial.rng);
      const auto& gap = policy.expected_gap;
      const Rational discount = c * mdp.gamma;
      trial.instance("{}, first pair {}, expected gaps {}", mdp, i, gap);
      trial.equal(policy.expected_return,
                  star[i] - discount * gap[1] - discount * discount * gap[2]);
    }
  }
}

QPROOF_CHECK("regret-identity") {
  check.exact("over all paths, a random policy with memory loses its discounted gaps",
              loses_its_gaps, Rational(1));
  check.twin("gaps discounted a little faster", loses_its_gaps, Rational(99, 100));
}

}  // namespace qproof::checks::regret_identity
