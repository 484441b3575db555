#include "harness/check.hpp"
#include "lemmas/mdp/models.hpp"
#include "lemmas/shared/envelope.hpp"
#include "qproof/synchronous.hpp"

namespace qproof::checks::synchronous_convergence {

double robbins_monro(std::size_t n) { return 10 / (10 + static_cast<double>(n)); }

// Their sum s is below 0.65, so ‖Q‖ ≤ s(3 + γ‖Q‖) keeps ‖Q‖ below 4.1 and the error
// above 5.
double summable(std::size_t n) { return std::pow(static_cast<double>(n + 2), -2); }

// The proof of q-envelope, with one radius for all pairs, bounds the error of a run with
// Robbins-Monro steps. At Q* no target of the machine has a range above 64/7.
void converges(Trial& trial, double (*step)(std::size_t)) {
  constexpr std::size_t steps = 100'000;
  constexpr int runs = 2;
  const auto machine = convert_mdp<double>(examples::machine());
  const auto star = machine_solution<double>();
  const auto learner = synchronous_q_learning(machine, step);
  for (int run = 0; run < runs; ++run) {
    trial.instance("run {} on the machine", run);
    const Path path = iterate(learner, Point(machine.pairs()), steps, trial.rng);
    FilterRadius radius(64.0 / 7, trial.false_alarm() / runs / steps / machine.pairs());
    ErrorEnvelope<double> envelope{{norm(star)}, {0}};
    for (std::size_t n = 0; n < steps; ++n) {
      envelope.step(0, robbins_monro(n), machine.gamma, radius.after(robbins_monro(n)));
      trial.at_most(distance(path.x[n + 1], star), envelope.width() + machine_rounding);
    }
    trial.below(envelope.width(), norm(star) / 4);
  }
}

QPROOF_CHECK("synchronous-convergence") {
  check.statistical(
      "on the machine, the error stays in an envelope that ends below ‖Q*‖/4", converges,
      &robbins_monro);
  check.twin("summable step sizes", converges, &summable);
}

}  // namespace qproof::checks::synchronous_convergence
