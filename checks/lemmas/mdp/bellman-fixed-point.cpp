#include "harness/check.hpp"
#include "lemmas/mdp/models.hpp"
#include "lemmas/shared/reference.hpp"
#include "qproof/bellman.hpp"

namespace qproof::checks::bellman_fixed_point {

void fixes_the_known_table(Trial& trial, const Rational& gamma) {
  const Mdp<Rational> machine{examples::machine(), gamma};
  const auto known = machine_solution<Rational>();
  const auto solved = solve_exactly(machine);
  for (Pair i = 0; i < machine.pairs(); ++i) {
    trial.instance("{}, pair {}", machine, i);
    trial.equal(bellman(machine, known, i), known[i]);
    trial.equal(solved[i], known[i]);
  }
}

// ‖Q − Q*‖ ≤ c·‖HQ − Q‖/(1 − γ), which at Q = 0 bounds ‖Q*‖. A large model has only an
// approximate Q*, whose own residual is then added; for a small one that is 0.
void residual_bounds_error(Trial& trial, const Rational& c) {
  const auto mdps = distinct_models(trial, 60);
  for (const auto& mdp : mdps) {
    const auto residual = [&](const auto& q) { return distance(bellman(mdp, q), q); };
    const auto [star, promised] = reference_table(mdp);
    const Rational own = residual(star);
    trial.instance("{}, Q* = {}", mdp, star);
    trial.at_most(own, promised);
    trial.at_most(norm(star), (c * norm(mean_rewards(mdp)) + own) / (1 - mdp.gamma));

    auto tables = partners_of(star, trial.rng);
    const auto wanted = affordable(mdp, 1, 40, 40'000) / mdps.size();
    while (tables.size() < wanted) {
      tables.push_back(difference(star, random_table(trial.rng, mdp.pairs(), 0, 1)));
    }
    for (const auto& q : tables) {
      trial.instance("{}, Q = {}", mdp, q);
      trial.at_most(distance(q, star), (c * residual(q) + own) / (1 - mdp.gamma));
    }
  }
}

void draw(Check& check) {
  const auto machine = convert_mdp<double>(examples::machine());
  auto& figure = check.figure("iteration");
  auto& entries = figure.panel({.x = "applications of $H$", .y = "entry"});
  for (const char* name : {"good, run", "good, idle", "worn, run", "worn, repair"}) {
    entries.line(name);
  }
  auto& errors = figure.panel({.x = "applications of $H$", .y = "error", .log_y = true});
  auto& error = errors.line("$\\|Q - Q^*\\|$");
  auto& bound = errors.bound("residual bound");
  Table<double> q(machine.pairs());
  for (int n = 0; n <= 20; ++n, q = bellman(machine, q)) {
    for (Pair i = 0; i < machine.pairs(); ++i) entries.series[i].add(n, q[i]);
    error.add(n, distance(q, machine_solution<double>()));
    bound.add(n, distance(bellman(machine, q), q) / (1 - machine.gamma));
  }
}

QPROOF_MODEL_CHECK("bellman-fixed-point") {
  check.exact("H fixes (65, 59, 34, 45)/7 on the machine, and the solver finds it",
              fixes_the_known_table, Rational(4, 5));
  check.exact("the solver's Q is fixed, and residuals bound the distance to it",
              residual_bounds_error, Rational(1));
  check.twin("the same Q at another discount", fixes_the_known_table, Rational(3, 4));
  check.twin("a constant below 1/(1 − γ)", residual_bounds_error, Rational(99, 100));
  draw(check);
}

}  // namespace qproof::checks::bellman_fixed_point
