#include "harness/check.hpp"
#include "lemmas/mdp/models.hpp"
#include "lemmas/shared/itineraries.hpp"
#include "lemmas/shared/reference.hpp"
#include "qproof/bellman.hpp"

namespace qproof::checks::q_bounded_rewards {

// ‖Q_t‖ ≤ max(‖Q_0‖, c·R/(1 − γ)). Only the updated entry can leave the box.
void stays_in_the_box(Trial& trial, const Rational& c, const Rational& largest_step) {
  for (const auto& mdp : models_to_try(trial, 20)) {
    const Rational reach = c * largest_reward(mdp) / (1 - mdp.gamma);
    for (const auto& path : itineraries(mdp, two_sweeps(mdp), largest_step, trial.rng)) {
      trial.instance("{}, {}", mdp, path);
      const Rational box = std::max(norm(path.start), reach);
      auto q = path.start;
      for (const auto& [i, sample, alpha] : path.moves) {
        update(mdp, q, i, sample, alpha);
        trial.at_most(abs(q[i]), box);
      }
    }
  }
}

QPROOF_MODEL_CHECK("q-bounded-rewards") {
  check.exact("‖Q‖ ≤ max(‖Q₀‖, R/(1 − γ)) after every update of a path", stays_in_the_box,
              Rational(1), Rational(1));
  check.twin("a smaller box", stays_in_the_box, Rational(99, 100), Rational(1));
  check.twin("step sizes above 1", stays_in_the_box, Rational(1), Rational(3));
}

}  // namespace qproof::checks::q_bounded_rewards
