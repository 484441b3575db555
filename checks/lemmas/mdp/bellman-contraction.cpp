#include <numeric>

#include "harness/check.hpp"
#include "lemmas/mdp/models.hpp"
#include "qproof/bellman.hpp"

namespace qproof::checks::bellman_contraction {

// Norms are squared so that the Euclidean one stays rational.
using SquaredNorm = Rational (*)(const Table<Rational>&);

Rational max_norm(const Table<Rational>& x) { return norm(x) * norm(x); }

Rational euclidean(const Table<Rational>& x) {
  return std::inner_product(x.begin(), x.end(), x.begin(), Rational(0));
}

// ‖HQ − HQ′‖ ≤ c·γ‖Q − Q′‖
void contracts(Trial& trial, const Rational& c, SquaredNorm squared) {
  for (const auto& mdp : models_to_try(trial, 200)) {
    const Rational factor = c * mdp.gamma;
    const auto q = random_table(trial.rng, mdp.pairs());
    const auto hq = bellman(mdp, q);
    for (const auto& p : partners_of(q, trial.rng)) {
      trial.instance("{}, Q = {}, Q′ = {}", mdp, q, p);
      trial.at_most(squared(difference(hq, bellman(mdp, p))),
                    factor * factor * squared(difference(q, p)));
    }
  }
}

QPROOF_MODEL_CHECK("bellman-contraction") {
  check.exact("‖HQ − HQ′‖² ≤ γ²‖Q − Q′‖² for random, shifted and spiked Q-functions",
              contracts, Rational(1), &max_norm);
  check.twin("a constant below γ", contracts, Rational(99, 100), &max_norm);
  check.twin("the Euclidean norm", contracts, Rational(1), &euclidean);
}

}  // namespace qproof::checks::bellman_contraction
