#include <cmath>

#include "harness/check.hpp"
#include "lemmas/other-learners/win_or_lose.hpp"

namespace qproof::checks::sarsa_keeps_exploring {
using namespace win_or_lose;

// Each limit is below γ by more than twice the tolerance.
void has_the_limits(Trial& trial, TargetRule rule) {
  const double within = tolerance(trial.false_alarm() / 4);
  const auto tends_to = [&](Setup setup, double limit) {
    setup.target_rule = rule;
    Trajectory run(model(), setup, trial.rng());
    run.advance(2 * visits_of_a);
    trial.near(run.q()[go], limit, within);
    trial.below(run.q()[go], discount - within);
  };
  for (const double epsilon : {0.1, 0.5}) {
    trial.instance("ε = {}", epsilon);
    tends_to(sarsa(fmt::to_string(epsilon)), discount * (1 - epsilon / 2));
  }
  for (const double tau : {0.5, 2.0}) {
    trial.instance("τ = {}", tau);
    tends_to(sarsa(fmt::to_string(tau), ExplorationRule::softmax),
             discount / (1 + std::exp(-1 / tau)));
  }
}

void draw(Check& check) {
  constexpr std::uint64_t updates = 100'000;
  auto& panel =
      check.figure("limits").panel({.x = "updates", .y = "$Q_t(A)$", .log_x = true});
  const auto plot = [&](const char* label, const Setup& setup) {
    auto& line = panel.line(label);
    Trajectory run(model(), setup, check.rng());
    for (const std::uint64_t t : log_spaced(updates)) {
      run.advance(t - run.steps());
      if (t >= 10) line.add(t, run.q()[go]);
    }
  };
  plot("$\\varepsilon = 1/\\sqrt{n}$", sarsa("1/sqrt(n)"));
  plot("$\\varepsilon = 0.2$", sarsa("0.2"));
  plot("$\\tau = 1$", sarsa("1", ExplorationRule::softmax));
  panel.bound("$Q^*(A)$").add(10, discount).add(updates, discount);
}

QPROOF_CHECK("sarsa-keeps-exploring") {
  check.statistical("a constant rate or temperature gives the stated limit, below Q*",
                    has_the_limits, TargetRule::sarsa);
  check.twin("the same behaviour under Q-learning", has_the_limits,
             TargetRule::q_learning);
  draw(check);
}

}  // namespace qproof::checks::sarsa_keeps_exploring
