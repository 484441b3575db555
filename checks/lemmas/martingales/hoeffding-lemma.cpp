#include <cmath>

#include "harness/check.hpp"
#include "lemmas/shared/trees.hpp"

namespace qproof::checks::hoeffding_lemma {

// E e^(sX) ≤ exp(rate·s²/2) for laws inside an interval of length 2, so that c = 1.
// A fair sign comes nearest, at small s.
void below_gaussian(Trial& trial, double rate, const Rational& bias) {
  std::vector<Law> laws{fair_sign()};
  for (int i = 0; i < 200; ++i) laws.push_back(centred_law(trial.rng));
  for (const auto& law : laws) {
    for (const double s : {-4.0, -1.0, -0.1, 0.1, 1.0, 4.0}) {
      double moment = 0;
      for (const auto& [p, x] : law) {
        moment += static_cast<double>(p) * std::exp(s * static_cast<double>(x + bias));
      }
      trial.instance("s = {}, a law with the value {}", s, law.front().value);
      // Three positive terms with exponents of at most 8 are rounded by less than 1e-14.
      trial.at_most(moment, std::exp(rate * s * s / 2) * (1 + 1e-14));
    }
  }
}

QPROOF_CHECK("hoeffding-lemma") {
  check.numeric("E exp(sX) ≤ exp(s²c²/2) for random centred laws", below_gaussian, 1.0,
                Rational(0));
  check.twin("99% of the exponent", below_gaussian, 0.99, Rational(0));
  check.twin("a mean of 0.01", below_gaussian, 1.0, Rational(1, 100));
}

}  // namespace qproof::checks::hoeffding_lemma
