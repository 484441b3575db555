#include "harness/check.hpp"
#include "lemmas/mdp/models.hpp"
#include "lemmas/shared/itineraries.hpp"
#include "qproof/filtered.hpp"

namespace qproof::checks::q_solves_ode {

// Y_{t+1}(i) = Y_t(i) + α((HQ_t)(i) − Y_t(i)), with a share of W left in Y.
void has_no_noise(Trial& trial, const Rational& left_in) {
  for (const auto& mdp : models_to_try(trial, 20)) {
    for (const auto& path : itineraries(mdp, two_sweeps(mdp), 2, trial.rng)) {
      trial.instance("{}, {}", mdp, path);
      Filtered<Rational> run(mdp, path.start);
      const auto y = [&](Pair i) { return run.y(i) + left_in * run.w()[i]; };
      for (const auto& [i, sample, alpha] : path.moves) {
        const Rational next = y(i) + alpha * (bellman(mdp, run.q(), i) - y(i));
        const Rational clock = run.clocks()[i] + alpha;
        run.step(i, sample, alpha);
        trial.equal(y(i), next);
        trial.equal(run.clocks()[i], clock);
      }
    }
  }
}

// At a time inside each step, ẏ = λ(Hy − y + u) and
// ‖u‖ ≤ a·γ‖W‖ + b·(1 + γ)α‖HQ − Y‖.
void solves_the_ode(Trial& trial, const Rational& a, const Rational& b) {
  for (const auto& mdp : models_to_try(trial, 14)) {
    const auto length = affordable(mdp, 2, 20, 40'000);
    for (const auto& path : itineraries(mdp, length, 1, trial.rng)) {
      trial.instance("{}, {}", mdp, path);
      Filtered<Rational> run(mdp, path.start);
      int t = 0;
      for (const auto& [i, sample, alpha] : path.moves) {
        const Filtered<Rational> before = run;
        run.step(i, sample, alpha);
        const Rational slope = run.y(i) - before.y(i);
        auto y = before.y();
        y[i] += slope * t / (t + 1);
        ++t;

        const auto u = before.input(y);
        trial.equal(slope, alpha * (bellman(mdp, y, i) - y[i] + u[i]));
        const Rational noise = mdp.gamma * norm(before.w());
        trial.at_most(norm(u), a * noise + b * (before.input_bound(alpha) - noise));
      }
    }
  }
}

QPROOF_ANY_DISCOUNT_CHECK("q-solves-ode") {
  check.exact("Y = Q − W moves without noise, with step sizes up to 2", has_no_noise,
              Rational(0));
  check.exact("its interpolation solves the ODE, with an input within the bound",
              solves_the_ode, Rational(1), Rational(1));
  check.twin("Q itself moves without noise", has_no_noise, Rational(1));
  check.twin("a bound without the noise", solves_the_ode, Rational(0), Rational(1));
  check.twin("a bound without Euler's error", solves_the_ode, Rational(1), Rational(0));
}

}  // namespace qproof::checks::q_solves_ode
