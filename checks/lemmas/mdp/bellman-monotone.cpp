#include "harness/check.hpp"
#include "lemmas/mdp/models.hpp"
#include "qproof/bellman.hpp"

namespace qproof::checks::bellman_monotone {

// Q ≤ Q′ implies HQ ≤ HQ′, with the discount multiplied by `sign`.
void keeps_order(Trial& trial, int sign) {
  for (auto& mdp : models_to_try(trial, 100)) {
    mdp.gamma *= sign;
    const auto q = random_table(trial.rng, mdp.pairs());
    const auto hq = bellman(mdp, q);
    for (auto& p : partners_of(q, trial.rng)) {
      for (Pair i = 0; i < mdp.pairs(); ++i) p[i] = std::max(p[i], q[i]);
      trial.instance("{}, Q = {}, Q′ = {}", mdp, q, p);
      for (Pair i = 0; i < mdp.pairs(); ++i) trial.at_most(hq[i], bellman(mdp, p, i));
    }
  }
}

QPROOF_ANY_DISCOUNT_CHECK("bellman-monotone") {
  check.exact("HQ ≤ HQ′ at every pair, for random Q ≤ Q′", keeps_order, 1);
  check.twin("a negative discount", keeps_order, -1);
}

}  // namespace qproof::checks::bellman_monotone
