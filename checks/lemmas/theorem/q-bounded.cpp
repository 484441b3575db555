#include "harness/check.hpp"
#include "lemmas/mdp/models.hpp"
#include "lemmas/shared/itineraries.hpp"
#include "qproof/bellman.hpp"

namespace qproof::checks::q_bounded {

// ‖Q_t − U_t‖ ≤ max(‖Q_0‖, (a·‖r̄‖ + b·γC)/(1 − γ)), where C is the largest earlier ‖U‖.
void stays_in_the_box(Trial& trial, const Rational& a, const Rational& b) {
  for (const auto& mdp : models_to_try(trial, 20)) {
    const auto mean = mean_rewards(mdp);
    const Rational pull = a * norm(mean);
    for (const auto& path : itineraries(mdp, two_sweeps(mdp), 1, trial.rng)) {
      trial.instance("{}, {}", mdp, path);
      const Rational start = norm(path.start);
      auto q = path.start;
      Table<Rational> u(mdp.pairs());
      Rational c = 0;
      for (const auto& [i, sample, alpha] : path.moves) {
        update(mdp, q, i, sample, alpha);
        u[i] = relax(u[i], alpha, sample.reward - mean[i]);
        trial.at_most(abs(q[i] - u[i]),
                      std::max(start, (pull + b * mdp.gamma * c) / (1 - mdp.gamma)));
        c = std::max(c, abs(u[i]));
      }
    }
  }
}

QPROOF_MODEL_CHECK("q-bounded") {
  check.exact(
      "Q less its filtered reward noise stays in its box at every update of a path",
      stays_in_the_box, Rational(1), Rational(1));
  check.twin("a box that ignores the reward noise", stays_in_the_box, Rational(1),
             Rational(0));
  check.twin("a smaller box", stays_in_the_box, Rational(99, 100), Rational(1));
}

}  // namespace qproof::checks::q_bounded
