#include <array>
#include <cmath>

#include "harness/check.hpp"
#include "lemmas/mdp/models.hpp"
#include "lemmas/shared/envelope.hpp"
#include "qproof/filtered.hpp"

namespace qproof::checks::q_pathwise {

// One path with no randomness: each pair meets its outcomes in a fixed cycle of four, in
// their true proportions, which makes W vanish. The steps 1/√n are not square-summable.
using Cycle = std::array<double, 4>;
constexpr Cycle fair{0.125, 0.375, 0.625, 0.875};
constexpr Cycle unfair{0.125, 0.125, 0.125, 0.125};

const Outcome<double>& outcome_at(const Mdp<double>& mdp, Pair i, double quantile) {
  const auto law = mdp.outcomes(i);
  return quantile < law.front().probability ? law.front() : law.back();
}

// The proof in finite form. The path is cut into rounds in which each clock gains 1, and
// many-clock-rounds carries a bound on ‖Y − Q*‖ from each to the next.
void converges(Trial& trial, const Cycle& cycle, Pair pairs_played) {
  const auto machine = convert_mdp<double>(examples::machine());
  const auto star = machine_solution<double>();
  const double rho = machine.gamma + (1 - machine.gamma) * std::exp(-1);
  Filtered<double> run(machine, Table<double>(machine.pairs()));
  double bound = norm(star);
  for (int round = 0, n = 0; round < 300; ++round) {
    double input = 0;
    for (const double clock = run.clocks()[0]; run.clocks()[0] < clock + 1; ++n) {
      const double alpha = 1 / std::sqrt(n + 1);
      for (Pair i = 0; i < pairs_played; ++i) {
        input = std::max(input, run.input_bound(alpha));
        run.step(i, outcome_at(machine, i, cycle.at(n % 4)), alpha);
      }
    }
    const double floor = input / (1 - machine.gamma);
    bound = floor + rho * std::max(0.0, bound - floor);
    trial.instance("round {}, Q = {}, W = {}", round, run.q(), run.w());
    trial.at_most(distance(run.y(), star), bound + machine_rounding);
  }
  // Half the machine's smallest gap: the bound certifies the greedy policy.
  trial.below(bound + norm(run.w()), 3.0 / 7);
}

QPROOF_CHECK("q-pathwise") {
  check.numeric(
      "on a path with cyclic samples and step sizes 1/√n, the error ends below 3/7",
      converges, fair, Pair{4});
  check.twin("one local time stands still", converges, fair, Pair{3});
  check.twin("filtered noise that does not vanish", converges, unfair, Pair{4});
}

}  // namespace qproof::checks::q_pathwise
