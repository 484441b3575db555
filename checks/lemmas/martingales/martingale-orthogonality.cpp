#include "harness/check.hpp"
#include "lemmas/shared/trees.hpp"

namespace qproof::checks::martingale_orthogonality {

// The products a_n·ξ_{n+1}, where a_n is 1 plus the number of positive values among the
// first n, or among the first n + 1 if it peeks.
History weighted(const History& xi, bool peeks) {
  History products;
  int positive = 0;
  for (const Rational& value : xi) {
    const int before = positive;
    positive += value > 0 ? 1 : 0;
    products.push_back((1 + (peeks ? positive : before)) * value);
  }
  return products;
}

// E[aξ | F_n] = 0 on every atom.
void stays_fair(Trial& trial, bool peeks) {
  for (const auto& tree : fair_trees(trial.rng)) {
    for (const auto& fork : tree.forks()) {
      trial.instance("after {}", fork.past);
      trial.equal(
          fork.expectation([&](const History& xi) { return weighted(xi, peeks).back(); }),
          0);
    }
  }
}

// E ξ_j·ξ_k = 0 for j < k, and E(Σξ)² = Σ E ξ².
void variances_add(Trial& trial, Trees trees) {
  for (const auto& tree : trees(trial.rng)) {
    const History& first = tree.paths().front().values;
    trial.instance("the tree whose first path is {}", first);
    trial.equal(tree.expectation([](const History& xi) { return square(sum(xi)); }),
                tree.expectation(sum_of_squares));
    for (std::size_t k = 0; k < first.size(); ++k) {
      for (std::size_t j = 0; j < k; ++j) {
        trial.equal(tree.expectation([&](const History& xi) { return xi[j] * xi[k]; }),
                    0);
      }
    }
  }
}

QPROOF_CHECK("martingale-orthogonality") {
  check.exact("predictable weights keep the conditional mean at 0, on every atom",
              stays_fair, false);
  check.exact(
      "differences are orthogonal and variances add, over all paths of random trees",
      variances_add, &fair_trees);
  check.twin("weights that see the value they multiply", stays_fair, true);
  check.twin("ξ_k = ξ_1 for all k", variances_add, &echoing_trees);
}

}  // namespace qproof::checks::martingale_orthogonality
