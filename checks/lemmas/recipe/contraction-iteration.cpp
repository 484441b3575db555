#include "harness/check.hpp"
#include "lemmas/recipe/contractions.hpp"
#include "qproof/exact.hpp"
#include "qproof/examples.hpp"
#include "qproof/synchronous.hpp"

namespace qproof::checks::contraction_iteration {

using namespace ode;

// F − I for a 1/2-contraction F with fixed point 0 and no scaling limit.
Point wobble(const Point& x) {
  return {x[0] * std::sin(std::log1p(std::abs(x[0]))) / 4 - x[0]};
}

void converges(Trial& trial, double noise_mean) {
  constexpr int runs = 5;
  const double share = trial.false_alarm() / runs;
  for (int run = 0; run < runs; ++run) {
    const Point fixed_point = run == 0 ? Point{0} : random_point(trial.rng, 2, 10);
    const Point start = random_point(trial.rng, fixed_point.size(), 1000);
    const VectorField h =
        run == 0 ? wobble : contraction_field(trial.rng, 0.5, fixed_point);
    const Path path = iterate({h, uniform_noise(1, noise_mean), steps_from(1)}, start,
                              20'000, trial.rng);
    trial.instance("x₀ = {}, x* = {}", start, fixed_point);
    trial.at_most(distance(path.x.back(), fixed_point),
                  error_radius(path, 0.5, distance(start, fixed_point), share));
  }
}

void draw(Check& check) {
  const auto machine = examples::machine();
  const auto q_star = solve_exactly(machine);
  const auto learner =
      synchronous_q_learning(convert_mdp<double>(machine), steps_from(1));
  const Path path = iterate(learner, Point(machine.pairs()), 3000, check.rng);
  const auto marks = log_spaced(3000, 250);
  std::vector<double> times(marks.size());
  std::ranges::transform(marks, times.begin(), [&](auto n) { return path.t[n]; });
  const auto solution = orbit(learner.h, path.x[0], times);

  auto& figure = check.figure("machine");
  for (State s = 0; s < machine.states(); ++s) {
    if (machine.pairs_of(s).empty()) continue;
    auto& panel = figure.panel(
        {.title = machine.state_name(s), .x = "ODE time $t_n$", .y = "$Q_n$"});
    for (const Pair i : machine.pairs_of(s)) {
      auto& entry = panel.line(machine.action_name(i)).add(0, 0);
      auto& ode = panel.bound(i == machine.pairs_of(s).back() ? "ODE" : "").add(0, 0);
      for (std::size_t j = 0; j < marks.size(); ++j) {
        entry.add(times[j], path.x[marks[j]][i]);
        ode.add(times[j], solution[j][i]);
      }
      check.measure(machine.state_name(s) + "-" + machine.action_name(i),
                    static_cast<double>(q_star[i]));
    }
  }
}

QPROOF_CHECK("contraction-iteration") {
  check.statistical(
      "from far away, 20,000 iterations end within the Azuma-Hoeffding radius of x*",
      converges, 0.0);
  // The iterates then end near the fixed point of F + 2, which is at least 4/3 from x*.
  check.twin("noise with mean 2", converges, 2.0);
  draw(check);
}

}  // namespace qproof::checks::contraction_iteration
