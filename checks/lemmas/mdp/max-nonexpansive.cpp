#include "harness/check.hpp"
#include "lemmas/mdp/models.hpp"
#include "qproof/bellman.hpp"

namespace qproof::checks::max_nonexpansive {

// |V_Q(s) − V_Q′(s)| ≤ c·max |Q(s, a) − Q′(s, a)|
void does_not_expand(Trial& trial, const Rational& c) {
  for (const auto& mdp : models_to_try(trial, 100)) {
    const auto q = random_table(trial.rng, mdp.pairs());
    for (const auto& p : partners_of(q, trial.rng)) {
      trial.instance("{}, Q = {}, Q′ = {}", mdp, q, p);
      for (State s = 0; s < mdp.states(); ++s) {
        Rational widest = 0;
        for (const Pair i : mdp.pairs_of(s)) widest = std::max(widest, abs(q[i] - p[i]));
        trial.at_most(abs(value(mdp, q, s) - value(mdp, p, s)), c * widest);
      }
    }
  }
}

void is_the_maximum(Trial& trial) {
  for (const auto& mdp : models_to_try(trial, 100)) {
    const auto q = random_table(trial.rng, mdp.pairs());
    trial.instance("{}, Q = {}", mdp, q);
    trial.equal(value(mdp, q, cemetery), 0);
    for (State s = 0; s < mdp.states(); ++s) {
      const Rational v = value(mdp, q, s);
      for (const Pair i : mdp.pairs_of(s)) trial.at_most(q[i], v);
      trial.holds(greedy(mdp, q, s).empty() == mdp.pairs_of(s).empty());
    }
  }
}

QPROOF_ANY_DISCOUNT_CHECK("max-nonexpansive") {
  check.exact("values differ by at most the entries of their state", does_not_expand,
              Rational(1));
  check.exact("a value is its state's largest entry, and 0 in the terminal state",
              is_the_maximum);
  check.twin("a constant below 1", does_not_expand, Rational(99, 100));
}

}  // namespace qproof::checks::max_nonexpansive
