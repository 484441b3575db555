#include "qproof/pace.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include <cmath>

#include "qproof/setup.hpp"

namespace qproof::pace_tests {

using Catch::Matchers::WithinRel;

TEST_CASE("a constant step forgets a digit when its power reaches a tenth", "[pace]") {
  CHECK(visits_to_forget_a_digit(Schedule("0.5"), 0).count == 4);
  CHECK(visits_to_forget_a_digit(Schedule("0.9"), 0).count == 1);
  CHECK(visits_to_forget_a_digit(Schedule("1.5"), 0).count == 4);
  CHECK(visits_to_forget_a_digit(Schedule("1/n"), 0).count == 1);
  CHECK_THAT(visits_to_forget_a_digit(Schedule("1e-9"), 0.5).count,
             WithinRel(std::log(10) / 0.5e-9, 1e-3));
}

TEST_CASE("harmonic steps need (10/Gamma(gamma))^(1/(1-gamma)) visits", "[pace]") {
  const double gamma = GENERATE(0.8, 0.9, 0.99, 0.996);
  const Visits visits = visits_to_forget_a_digit(Schedule("1/n"), gamma);
  CHECK(visits.enough);
  CHECK_THAT(visits.count,
             WithinRel(std::pow(10 / std::tgamma(gamma), 1 / (1 - gamma)), 1e-3));
}

TEST_CASE("the quadrature agrees with the product", "[pace]") {
  const Schedule step(GENERATE("1/n^0.6", "max(1e-3, 0.99^k)", "0.01*0.999996^t"));
  const double gamma = 0.997;
  double n = 0;
  for (double error = 1; error > 0.1;) {
    ++n;
    error *= 1 - (1 - gamma) * step({n, n, n});
  }
  REQUIRE(n > Visits::exact_up_to);
  CHECK_THAT(visits_to_forget_a_digit(step, gamma).count, WithinRel(n, 1e-3));
}

TEST_CASE("a count that is out of reach is given as a true lower bound", "[pace]") {
  CHECK_FALSE(visits_to_forget_a_digit(Schedule("0.5^n"), 0.9).enough);
  CHECK(visits_to_forget_a_digit(Schedule("1/n"), 0.999).count == 1e300);
  CHECK(visits_to_forget_a_digit(Schedule("1e308*10/1e308/100"), 0.9).count == 0);
  // This is 1/n, which needs 5.6e99 visits, but n^4 overflows at 1.2e77.
  const Visits visits = visits_to_forget_a_digit(Schedule("n^3/n^4"), 0.99);
  CHECK_FALSE(visits.enough);
  CHECK((visits.count > 1e70 && visits.count < 5e99));
}

// A row of states, each of which stays with this chance and otherwise moves on.
Mdp<double> row(State length, double stay, double gamma) {
  Mdp<double> mdp{{}, gamma};
  for (State s = 0; s < length; ++s) {
    mdp.add_state("");
    std::vector<Outcome<double>> law{{1 - stay, 0, s + 1 == length ? cemetery : s + 1}};
    if (stay > 0) law.push_back({stay, 0, s});
    mdp.add_action("", law);
  }
  return mdp;
}

std::optional<Visits> visits(const char* step, const Mdp<double>& mdp) {
  return visits_to_forget_a_digit(Schedule(step), mdp, start_states<double>(mdp, {}));
}

TEST_CASE("the count follows the model's own rate", "[pace]") {
  constexpr Visits none{-1, false};
  // A step size of 1 clears one more state at each visit, and 1/n leaves gamma/n.
  CHECK(visits("1", row(7, 0, 1)).value_or(none).count == 7);
  CHECK(visits("1/n", row(2, 0, 0.999)).value_or(none).count == 10);
  // An episode that ends with the chance 1/100 is a discount of 0.99.
  const Visits slow = visits("1/n", row(1, 0.99, 1)).value_or(none);
  CHECK(slow.estimated);
  CHECK_THAT(slow.count, WithinRel(std::pow(10 / std::tgamma(0.99), 100), 1e-3));

  Mdp<double> endless = row(1, 0, 1);
  endless.add_action("stay", {{1, -1, 0}});
  CHECK_FALSE(visits("0.5", endless));
}

TEST_CASE("step sizes above 1 are found, and charged for what they add", "[pace]") {
  CHECK_FALSE(overshoot(Schedule("1/n")));
  const Overshoot early = overshoot(Schedule("100/n")).value_or(Overshoot{});
  CHECK((early.largest == 100 && early.last == 99));
  CHECK(overshoot(Schedule("1e9/t")).value_or(Overshoot{}).last == 1e9 - 1);
  CHECK(overshoot(Schedule("min(n/2, 100/n)")).value_or(Overshoot{}).last == 99);
  CHECK(std::isinf(overshoot(Schedule("1.5")).value_or(Overshoot{}).last));
  CHECK(visits_to_forget_a_digit(Schedule("100/n"), 0.99).count > 1e50);
  CHECK(visits_to_forget_a_digit(Schedule("min(1, 100/n)"), 0.99).count < 400);
}

TEST_CASE("the gap is that of the given states, and unknown where Q* is", "[pace]") {
  Mdp<double> mdp{{}, 0.5};
  for (const double gap : {0.125, 2.0}) {
    mdp.add_state("");
    mdp.add_action("", {{1, 0, cemetery}});
    mdp.add_action("", {{1, gap, cemetery}});
  }
  const ActionGap second = smallest_gap(mdp, std::vector<State>{1}).value_or(ActionGap{});
  CHECK((second.pair == 2 && second.gap == 2));

  mdp.add_action("", {{0.5, 1e308, 1}, {0.5, 1e308, 0}});
  mdp.add_action("", {{1, 1e308, 1}});
  CHECK_FALSE(smallest_gap(mdp, std::vector<State>{0, 1}));
}

TEST_CASE("gaps within the solver's error are counted as possible ties", "[pace]") {
  Model<double> model;
  model.add_state("terminal");
  model.add_state("s");
  for (const auto* action : {"a", "b", "c", "d"}) model.add_action(action, {{1, 0, 1}});
  const Table<double> q{1, 4, 3.75, 4};

  const ActionGap sharp = smallest_gap(model, {q, 0.1});
  CHECK((sharp.pair == 2 && sharp.gap == 0.25 && sharp.ties == 1));
  const ActionGap blunt = smallest_gap(model, {q, 0.125});
  CHECK((blunt.pair == 0 && blunt.gap == 3 && blunt.ties == 2));
  const ActionGap blind = smallest_gap(model, {q, INFINITY});
  CHECK((!blind.pair && blind.ties == 3));
}

}  // namespace qproof::pace_tests
