#include <cmath>

#include "harness/check.hpp"
#include "lemmas/mdp/models.hpp"
#include "lemmas/shared/envelope.hpp"
#include "qproof/filtered.hpp"

namespace qproof::checks::q_noise_vanishes {

using Sampler = const Outcome<double>& (*)(const Model<double>&, Pair, Rng&);

// A worn machine then never breaks, and its noise is 1 + V(worn)/5 ≥ 1 at every step.
const Outcome<double>& lucky(const Model<double>& model, Pair i, Rng& /*rng*/) {
  return model.outcomes(i).front();
}

// The pairs take turns with steps 1/n. By q-bounded-rewards every target lies in [−15,
// 15], so Azuma-Hoeffding bounds each entry of W. The radius ends below 2/3.
void vanishes(Trial& trial, Sampler draw_sample) {
  constexpr int runs = 4;
  constexpr int visits = 40'000;
  const auto machine = convert_mdp<double>(examples::machine());
  for (int run = 0; run < runs; ++run) {
    trial.instance("run {} on the machine", run);
    Filtered<double> path(machine, Table<double>(machine.pairs()));
    FilterRadius radius(30, trial.false_alarm() / runs / visits / machine.pairs());
    for (int n = 1; n <= visits; ++n) {
      for (Pair i = 0; i < machine.pairs(); ++i) {
        path.step(i, draw_sample(machine, i, trial.rng), 1.0 / n);
      }
      trial.at_most(norm(path.w()), radius.after(1.0 / n) + machine_rounding);
    }
  }
}

void draw(Check& check) {
  const auto machine = convert_mdp<double>(examples::machine());
  const Pair shown = 2;
  auto& figure = check.figure("decomposition");
  auto& parts = figure.panel({.x = "visits", .y = "entry", .log_x = true});
  auto& q = parts.line("$Q_t$");
  auto& y = parts.line("$Y_t$");
  auto& limit = parts.bound("$Q^*$");
  auto& w = figure.panel({.x = "visits", .y = "$W_t$", .log_x = true}).line();
  Filtered<double> path(machine, Table<double>(machine.pairs()));
  double n = 0;
  for (const auto visits : log_spaced(20'000, 400)) {
    while (n < static_cast<double>(visits)) {
      const double alpha = std::pow(++n, -0.7);
      for (Pair i = 0; i < machine.pairs(); ++i) {
        path.step(i, sample(machine, i, check.rng), alpha);
      }
    }
    q.add(n, path.q()[shown]);
    y.add(n, path.y(shown));
    w.add(n, path.w()[shown]);
    limit.add(n, machine_solution<double>()[shown]);
  }
}

QPROOF_CHECK("q-noise-vanishes") {
  check.statistical("on the machine, ‖W‖ stays within a radius of the order of 1/√n",
                    vanishes, &sample<double>);
  check.twin("samples from the wrong law", vanishes, &lucky);
  draw(check);
}

}  // namespace qproof::checks::q_noise_vanishes
