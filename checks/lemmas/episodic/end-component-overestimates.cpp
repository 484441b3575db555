#include <algorithm>
#include <vector>

#include "harness/check.hpp"
#include "lemmas/ode-method/plots.hpp"
#include "lemmas/shared/frequency.hpp"
#include "lemmas/shared/itineraries.hpp"
#include "lemmas/shared/runs.hpp"
#include "qproof/bellman.hpp"

namespace qproof::checks::end_component_overestimates {

constexpr Pair stay = 0;
constexpr Pair go = 1;

// Part 1, for the top row of the lake under `up`. The paths start 1 above their usual
// table.
void never_falls(Trial& trial, const Rational& gamma) {
  const Mdp<Rational> lake{examples::frozen_lake(), gamma};
  const auto least = [&](const Table<Rational>& q) {
    return std::min({q[3], q[7], q[11], q[15]});
  };
  for (auto& [q, moves] : itineraries(lake, 300, 1, trial.rng)) {
    for (Rational& entry : q) entry += 1;
    for (const auto& [i, sample, alpha] : moves) {
      const Rational before = least(q);
      update(lake, q, i, sample, alpha);
      trial.instance("an update of pair {}", i);
      trial.at_most(before, least(q));
    }
  }
}

// Part 2, with ε = 1/2.
void sticks_at_one(Trial& trial, const Rational& c) {
  const auto mdp = convert_mdp<double>(examples::stay_or_go(c));
  const auto setup = practice::learner("1/n", "0.5");
  happens_at_most(trial, 1 - 0.5 / 8, 2000, [&] {
    Trajectory run(mdp, setup, trial.rng());
    run.advance(2);
    const bool overshot = run.q()[stay] == 1;
    run.advance(100);
    return !overshot || run.q()[stay] != 1;
  });
}

void draw(Check& check, const char* title, const Rational& c) {
  const auto mdp = convert_mdp<double>(examples::stay_or_go(c));
  auto& panel = check.figure("fields").panel({.title = title,
                                              .x = "$Q$(stay)",
                                              .y = "$Q$(go)",
                                              .x_range = {-0.05, 1.25},
                                              .y_range = {-0.05, 1.05}});
  auto& arrows = panel.arrows();
  for (const double x : ode::grid(0, 1.2, 10)) {
    for (const double y : ode::grid(0, 1, 8)) {
      const auto drift = difference(bellman(mdp, {x, y}), {x, y});
      arrows.add(x, y, drift[stay], drift[go]);
    }
  }
  auto& path = panel.line().add(0, 0);
  Table<double> q(2);
  for (int n = 1; n <= 200; ++n) {
    const auto& toss = n == 1 ? mdp.outcomes(go).back() : sample(mdp, go, check.rng);
    update(mdp, q, go, toss, 1.0 / n);
    path.add(q[stay], q[go]);
    update(mdp, q, stay, mdp.outcomes(stay).front(), 1.0 / n);
    path.add(q[stay], q[go]);
  }
  if (c == 0) panel.bound().add(0.5, 0.5).add(1.25, 0.5);
  panel.points("$Q^*$").add(c + Rational(1, 2), 0.5);
}

QPROOF_CHECK("end-component-overestimates") {
  check.exact("the least entry of the lake's top row under up never falls", never_falls,
              Rational(1));
  check.statistical("the entry of stay sticks at 1 with probability at least ε/8",
                    sticks_at_one, Rational(0));
  check.twin("the discount 0.999", never_falls, Rational(999, 1000));
  // The entry is then at most 3/4 after two updates, in every run.
  check.twin("staying costs 1/4", sticks_at_one, Rational(-1, 4));
  draw(check, "stay pays $-1/4$", Rational(-1, 4));
  draw(check, "stay pays 0", 0);
}

}  // namespace qproof::checks::end_component_overestimates
