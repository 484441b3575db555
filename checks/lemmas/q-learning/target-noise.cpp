#include "harness/check.hpp"
#include "lemmas/mdp/models.hpp"
#include "lemmas/q-learning/moments.hpp"

namespace qproof::checks::target_noise {

// E[w] = 0 and E[w²] ≤ σ² + cross·σγ‖Q‖ + square·γ²‖Q‖²
void is_fair_and_small(Trial& trial, const VarianceBound& bound) {
  for (const auto& mdp : models_to_try(trial, 100)) {
    const Rational sigma_squared = reward_variance(mdp);
    std::vector<Table<Rational>> tables;
    if (affordable(mdp, 1, 2, 100'000) == 2) {
      auto& signs = tables.emplace_back(mdp.pairs());
      for (Pair i = 0; i < mdp.pairs(); ++i) signs[i] = mdp.state_of(i) % 2 == 0 ? 1 : -1;
    }
    tables.push_back(random_table(trial.rng, mdp.pairs()));

    for (const auto& q : tables) {
      trial.instance("{}, Q = {}", mdp, q);
      const Rational g = mdp.gamma * norm(q);
      for (Pair i = 0; i < mdp.pairs(); ++i) {
        const auto w = noise_moments(mdp, q, i, mdp.outcomes(i));
        trial.equal(w.mean, 0);
        bound.test(trial, w.square, sigma_squared, g);
      }
    }
  }
}

void takes_the_known_values(Trial& trial) {
  const auto machine = examples::machine();
  const auto star = machine_solution<Rational>();
  const Pair worn_run = 2;
  const auto law = machine.outcomes(worn_run);
  trial.equal(noise_of(machine, star, worn_run, law[0]), Rational(16, 7));
  trial.equal(noise_of(machine, star, worn_run, law[1]), Rational(-48, 7));
  trial.equal(reward_variance(machine), 3);
}

QPROOF_ANY_DISCOUNT_CHECK("target-noise") {
  check.exact("at every pair E[w] = 0 and E[w²] ≤ (σ + γ‖Q‖)²", is_fair_and_small,
              VarianceBound{.cross = 2, .square = 1});
  check.exact("at Q*, running a worn machine has the noise 16/7 or −48/7",
              takes_the_known_values);
  check.twin("variances add: σ² + γ²‖Q‖²", is_fair_and_small,
             VarianceBound{.cross = 0, .square = 1});
  check.twin("a bound without ‖Q‖", is_fair_and_small,
             VarianceBound{.cross = 0, .square = 0});
}

}  // namespace qproof::checks::target_noise
