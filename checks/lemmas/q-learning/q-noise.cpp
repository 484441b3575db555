#include <cmath>

#include "harness/check.hpp"
#include "lemmas/mdp/models.hpp"
#include "lemmas/q-learning/moments.hpp"
#include "lemmas/shared/itineraries.hpp"

namespace qproof::checks::q_noise {

enum class Samples : bool { fresh, replayed };

// Along a path: the update is drift plus noise, E[w_t | F_t] = 0, and E[w_t² | F_t] obeys
// the bound. A replayed sample is already known, so given F_t it has probability 1.
void is_a_martingale_difference(Trial& trial, const VarianceBound& bound,
                                Samples samples) {
  for (const auto& mdp : models_to_try(trial, 30)) {
    const Rational sigma_squared = reward_variance(mdp);
    const auto length = affordable(mdp, 3, 30, 100'000);
    for (const auto& path : itineraries(mdp, length, 1, trial.rng)) {
      trial.instance("{}, {}", mdp, path);
      auto q = path.start;
      for (const auto& [i, sample, alpha] : path.moves) {
        const Outcome<Rational> known{1, sample.reward, sample.next};
        const auto law =
            samples == Samples::fresh ? mdp.outcomes(i) : std::span(&known, 1);
        const auto w = noise_moments(mdp, q, i, law);
        trial.equal(w.mean, 0);
        bound.test(trial, w.square, sigma_squared, mdp.gamma * norm(q));

        const Rational drift = bellman(mdp, q, i) - q[i];
        const Rational next = q[i] + alpha * (drift + noise_of(mdp, q, i, sample));
        update(mdp, q, i, sample, alpha);
        trial.equal(q[i], next);
      }
    }
  }
}

// The three steps that the chapter works out.
void follows_the_worked_steps(Trial& trial) {
  const auto machine = examples::machine();
  Table<Rational> q(machine.pairs());
  update(machine, q, 0, machine.outcomes(0)[1], Rational(1, 2));
  update(machine, q, 3, machine.outcomes(3)[0], Rational(1, 2));
  update(machine, q, 2, machine.outcomes(2)[1], Rational(1, 2));
  trial.instance("Q = {}", q);
  trial.equal(distance(q, {Rational(3, 2), 0, -1, Rational(1, 10)}), 0);
}

void draw(Check& check) {
  const auto machine = convert_mdp<double>(examples::machine());
  auto& panel = check.figure("spread").panel({.x = "$c$", .y = "standard deviation"});
  auto& good = panel.line("good, run");
  auto& worn = panel.line("worn, run");
  auto& bound = panel.bound(R"($\sigma + \gamma\|Q\|$)");
  for (int tenths = -20; tenths <= 20; ++tenths) {
    const double c = tenths / 10.0;
    auto q = machine_solution<double>();
    for (double& entry : q) entry *= c;
    good.add(c, std::sqrt(noise_moments(machine, q, 0, machine.outcomes(0)).square));
    worn.add(c, std::sqrt(noise_moments(machine, q, 2, machine.outcomes(2)).square));
    bound.add(c, std::sqrt(reward_variance(machine)) + machine.gamma * norm(q));
  }
}

QPROOF_ANY_DISCOUNT_CHECK("q-noise") {
  const VarianceBound book{.cross = 2, .square = 1};
  check.exact("along paths, w has conditional mean 0 and variance at most (σ + γ‖Q‖)²",
              is_a_martingale_difference, book, Samples::fresh);
  check.exact("three updates of the machine give the chapter's Q-function",
              follows_the_worked_steps);
  check.twin("variances add: σ² + γ²‖Q‖²", is_a_martingale_difference,
             VarianceBound{.cross = 0, .square = 1}, Samples::fresh);
  check.twin("a bound without ‖Q‖", is_a_martingale_difference,
             VarianceBound{.cross = 0, .square = 0}, Samples::fresh);
  check.twin("replayed samples", is_a_martingale_difference, book, Samples::replayed);
  draw(check);
}

}  // namespace qproof::checks::q_noise
