#include <array>
#include <cstdint>
#include <utility>

#include "harness/check.hpp"
#include "lemmas/mdp/models.hpp"
#include "lemmas/shared/bracket.hpp"
#include "qproof/bellman.hpp"
#include "qproof/trajectory.hpp"

namespace qproof::checks::machine_learnt {

constexpr std::uint64_t steps = 1'000'000;

// The pair of each morning, and which of its outcomes happened.
constexpr std::array<std::pair<Pair, std::size_t>, 5> mornings{
    {{0, 0}, {0, 1}, {2, 0}, {3, 0}, {0, 1}}};

void five_updates(Trial& trial, const Rational& gamma) {
  const Mdp<Rational> machine{examples::machine(), gamma};
  Table<Rational> q(machine.pairs());
  for (const auto& [i, outcome] : mornings) {
    update(machine, q, i, machine.outcomes(i)[outcome], Rational(1, 2));
  }
  trial.instance("γ = {}, ending at Q = {}", gamma, q);
  trial.equal(qproof::distance(q, {Rational(121, 40), 0, 1, Rational(2, 5)}), 0);
}

Setup learner() { return {Schedule("10/(9+n)"), Schedule("0.3"), {0}}; }

void learns(Trial& trial, double gamma) {
  stays_in_the_bracket(trial, examples::machine(), learner(), steps, gamma);
}

void tabulate(Check& check) {
  const auto machine = convert_mdp<double>(examples::machine());
  auto& table = check.table("updates");
  table.push_back({"Pair", "Reward", "Next", "Target", "Old", "New"});
  Table<double> q(machine.pairs());
  for (const auto& [i, outcome] : mornings) {
    const auto& seen = machine.outcomes(i)[outcome];
    const auto old = q;
    update(machine, q, i, seen, 0.5);
    const auto cell = [](double x) { return fmt::format("{:g}", x); };
    table.push_back(
        {machine.state_name(machine.state_of(i)) + ", " + machine.action_name(i),
         cell(seen.reward), machine.state_name(seen.next),
         cell(target(machine, old, seen)), cell(old[i]), cell(q[i])});
  }
}

void draw(Check& check) {
  const auto star = machine_solution<double>();
  auto& figure = check.figure("run");
  auto& entries = figure.panel({.x = "updates", .y = "entry", .log_x = true});
  auto& error =
      figure.panel({.x = "updates", .y = "largest error", .log_x = true, .log_y = true})
          .line();
  for (const char* pair : {"good, run", "good, idle", "worn, run", "worn, repair"}) {
    entries.line(pair);
  }
  for (const double value : star) entries.bound().add(1, value).add(steps, value);
  Trajectory run(convert_mdp<double>(examples::machine()), learner(), 0);
  for (const auto t : log_spaced(steps)) {
    run.advance(t - run.steps());
    for (Pair i = 0; i < star.size(); ++i) entries.series[i].add(t, run.q()[i]);
    error.add(t, qproof::distance(run.q(), star));
  }
  check.measure("error", qproof::distance(run.q(), star));
}

QPROOF_CHECK("machine-learnt") {
  check.exact("the five updates end at Q = (3.025, 0, 1, 0.4)", five_updates,
              Rational(4, 5));
  check.statistical("this run and a fresh one stay in a proved bracket that closes on Q*",
                    learns, 0.8);
  check.twin("updates that ignore the future", five_updates, Rational(0));
  check.twin("a learner whose discount is 1% too large", learns, 0.808);
  tabulate(check);
  draw(check);
}

}  // namespace qproof::checks::machine_learnt
