// Setups that miss a guarantee by one hypothesis, or by a hair. The random schedules of
// audit.cpp are all decided, and seldom come this near.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <string>
#include <vector>

#include "qproof/audit.hpp"
#include "qproof/error.hpp"
#include "qproof/objective.hpp"
#include "qproof/rational.hpp"
#include "qproof/terminal.hpp"
#include "qproof/verdict.hpp"

namespace qproof::guarantee_tests {

using Names = std::vector<std::string>;

// For each state, where its actions lead. If `noisy`, every reward is random.
Mdp<double> moves(const std::vector<std::vector<State>>& states, bool noisy = true) {
  Mdp<double> mdp{{}, 0.5};
  for (const auto& actions : states) {
    mdp.add_state("");
    for (const State next : actions) {
      mdp.add_action("", {{0.5, 0, next}, {0.5, noisy ? 1.0 : 0.0, next}});
    }
  }
  return mdp;
}

// Any pair is within three steps, and a move round the ring can also end the episode.
Mdp<double> ring(bool noisy = true) { return moves({{0, 1}, {2}, {0, cemetery}}, noisy); }

Names unmet(const Mdp<double>& mdp, const Setup& setup) {
  const Audit found = audit(mdp, setup);
  Names names;
  for (const Assumption& assumption : found.assumptions) {
    if (assumption.status != Status::holds) names.push_back(assumption.name);
  }
  CHECK(found.theorem.has_value() == names.empty());
  return names;
}

TEST_CASE("a hypothesis that is not proved withholds the guarantee", "[audit]") {
  const auto [step, rate, name] = GENERATE(table<std::string, std::string, std::string>({
      {"1/n", "1/(n+t)", "exploration"},
      {"1/n", "sqrt(n+1) - sqrt(n)", "exploration"},
      {"1/n", "t^-0.34", "exploration"},
      {"1/n", "(k-1)/k^1.1", "exploration"},
      {"1/n", "sqrt(2)^2 - 2", "exploration"},
      // These three go wrong only near the index e^1000.
      {"1/n", "(log(k) - 1000)^2 - 1", "exploration"},
      {"1/n", "0.1 + sqrt((log(n) - 1000)^2 - 1)", "exploration"},
      {"((log(n) - 1000)^2 - 1)/n", "0.1", "step range"},
      {"n^-(sqrt(2)^2/2)", "0.1", "step sum"},
      {"t^-0.71", "t^-0.1", "step sum"},
      {"k^-0.6", "t^-0.1", "step sum"},
      {"t^-0.50000000000000000001", "n^-(sqrt(2)^2/12)", "step sum"},
      {"max(0.1, 1/(n+t))", "0.1", "noise"},
      {"1/log(n+1)", "0.1", "noise"},
      {"0.5*n^-abs(2 - sqrt(2)^2)", "0.1", "noise"},
  }));
  CAPTURE(step, rate);
  CHECK(unmet(ring(), {Schedule(step), Schedule(rate)}) == Names{name});
}

TEST_CASE("step sizes by time need a rate that is proved never to vanish", "[audit]") {
  CHECK(unmet(ring(), {Schedule("1/t"), Schedule("(log(k) - 1000)^2 - 1")}) ==
        Names{"exploration", "step sum"});
}

TEST_CASE("the boundary of the exponents is guaranteed", "[audit]") {
  CHECK(unmet(ring(), {Schedule("1/n"), Schedule("t^-(1/3)")}).empty());
  CHECK(unmet(ring(), {Schedule("t^-0.7"), Schedule("t^-0.1")}).empty());
}

TEST_CASE("without noise, steps in several variables need a floor and a cap", "[audit]") {
  const Schedule rate("0.1");
  CHECK(audit(ring(false), {Schedule("max(0.1, 1/(n+t))"), rate}).theorem ==
        "deterministic-models");
  CHECK(unmet(ring(false), {Schedule("1/(n*t)"), rate}) == Names{"step sum"});
  CHECK(unmet(ring(false), {Schedule("0.5 + t/n"), rate}) == Names{"noise"});
}

TEST_CASE("rewards that only round alike are random", "[audit]") {
  Model<Rational> exact;
  exact.add_state("s");
  const Rational half(1, 2), large(std::uint64_t{1} << 53);
  exact.add_action("a", {{half, large, 0}, {half, large + 1, 0}});
  const Mdp<double> rounded{convert<double>(exact), 0.5};
  REQUIRE(rounded.outcomes(0)[0] == rounded.outcomes(0)[1]);
  const Setup constant{Schedule("0.5"), Schedule("0.1")};
  CHECK(unmet(rounded, constant) == Names{"noise"});
  CHECK(unmet({negated<double>(rounded), 0.5}, constant) == Names{"noise"});
  CHECK(unmet({with_terminal<double>(rounded, {}), 0.5}, constant) == Names{"noise"});
}

TEST_CASE("the target must be Q-learning's, at least in the limit", "[audit]") {
  Setup setup{Schedule("1/n"), Schedule("0.1"), {0}, 5};
  setup.truncation = Truncation::terminal;
  CHECK(unmet(ring(), setup) == Names{"target"});
  CHECK(unmet(moves({{1, cemetery}, {cemetery}}), setup).empty());
  setup.target_rule = TargetRule::sarsa;
  setup.explore = Schedule("1/log(t+2)");
  setup.step = Schedule("1/n^0.6");
  CHECK(unmet(ring(), setup) == Names{"target"});

  setup = {Schedule("1/n"), Schedule("0.1"), {0}, {}, TargetRule::sarsa};
  CHECK(unmet(ring(), setup) == Names{"target"});
  setup.explore = Schedule("1/n");
  CHECK(audit(ring(), setup).theorem == "sarsa-convergence");
  setup.step = Schedule("1/sqrt(n)");
  CHECK(unmet(ring(), setup) == Names{"noise"});
}

TEST_CASE("SARSA needs a discount, and schedules whose limits are proved", "[audit]") {
  const auto [gamma, step, rate, name] =
      GENERATE(table<double, std::string, std::string, std::string>({
          {1, "1/n", "1/n", "target"},
          // These are 1 and 1/sqrt(n), in forms that rounding leaves undecided.
          {0.5, "1/n", "n^(2 - sqrt(2)^2)", "target"},
          {0.5, "n^-(sqrt(2)^2/4)", "1/n", "noise"},
      }));
  CAPTURE(gamma, step, rate);
  Mdp<double> mdp = moves({{1, cemetery}, {cemetery}});
  mdp.gamma = gamma;
  CHECK(unmet(mdp, {Schedule(step), Schedule(rate), {0}, {}, TargetRule::sarsa}) ==
        Names{name});
}

TEST_CASE("softmax needs a temperature with a floor", "[audit]") {
  Setup setup{Schedule("1/n"), Schedule("0.5"), {0}};
  setup.exploration_rule = ExplorationRule::softmax;
  CHECK(unmet(ring(), setup).empty());
  setup.explore = Schedule(GENERATE("1/log(t+1)", "1/(n+t)"));
  CHECK(unmet(ring(), setup) == Names{"exploration"});
  // Nor is SARSA known to become greedy as the temperature falls.
  setup.target_rule = TargetRule::sarsa;
  CHECK(unmet(ring(), setup) == Names{"exploration", "target"});
  setup.target_rule = TargetRule::q_learning;
  setup.step = Schedule("1/t^0.6");
  CHECK(unmet(ring(), setup) == Names{"exploration", "step sum"});
}

TEST_CASE("under softmax, step sizes count episodes only if those are bounded",
          "[audit]") {
  Setup setup{Schedule("1/k"), Schedule("0.5"), {0}};
  setup.exploration_rule = ExplorationRule::softmax;
  CHECK(unmet(ring(), setup) == Names{"exploration"});
  setup.horizon = 5;
  CHECK(unmet(ring(), setup).empty());
}

TEST_CASE("a guarantee needs a discount, or loops that lose", "[audit]") {
  Mdp<double> mdp = ring();
  mdp.gamma = GENERATE(1.0, -0.5);
  CHECK(unmet(mdp, {Schedule("1/n"), Schedule("0.1")}) == Names{"discount"});
}

TEST_CASE("a loop whose sign is lost in rounding is not taken to lose", "[audit]") {
  Mdp<double> mdp{{}, 1};
  mdp.add_state("a");
  mdp.add_action("up", {{1, 0.1, 1}});
  mdp.add_state("b");
  mdp.add_action("down", {{1, -0.1, 0}});
  mdp.add_action("quit", {{1, 1, cemetery}});
  CHECK(unmet(mdp, {Schedule("1/n"), Schedule("0.1")}) == Names{"discount"});
}

TEST_CASE("a rate by visits serves only if no episode is cut", "[audit]") {
  // Each state is within one step of the start, and an episode can take three.
  const auto mdp = moves({{1, 2}, {2, cemetery}, {cemetery}});
  const Schedule harmonic("1/n");
  CHECK(unmet(mdp, {harmonic, harmonic, {0}, 3}).empty());
  CHECK(unmet(mdp, {harmonic, harmonic, {0}, 2}) == Names{"exploration"});
}

TEST_CASE("with no start, the reach is that of the worst one", "[audit]") {
  // The reach is 2 if every state is a start, and 3 if only one is.
  const auto mdp = moves({{1, cemetery}, {2, cemetery}, {0, cemetery}});
  const Schedule step("1/n");
  CHECK(audit(mdp, {step, Schedule("t^-0.5")}).theorem);
  CHECK_FALSE(audit_any_start(mdp, {step, Schedule("t^-0.5")}).theorem);
  CHECK(audit_any_start(mdp, {step, Schedule("t^-(1/3)")}).theorem);
}

TEST_CASE("a model too large to try each start is judged by its size", "[audit]") {
  constexpr State length = 5000;
  std::vector<std::vector<State>> cycle;
  for (State s = 1; s <= length; ++s) cycle.push_back({s % length, 0});
  const auto mdp = moves(cycle);
  const Schedule harmonic("1/n"), enough("t^-(1/5000)"), too_fast("t^-(1/4999)");
  CHECK(audit_any_start(mdp, {harmonic, enough, {}, length}).theorem);
  CHECK_THROWS_AS(audit_any_start(mdp, {harmonic, enough, {}, length - 1}), BadInput);
  CHECK_THROWS_AS(audit_any_start(mdp, {harmonic, too_fast, {}, length}), BadInput);

  // Every state is a start, but no episode ends, so the reach is still 5000.
  CHECK(unmet(mdp, {harmonic, enough}).empty());
  CHECK(unmet(mdp, {harmonic, too_fast}) == Names{"exploration"});
  CHECK(unmet(mdp, {Schedule("t^-0.6"), enough}) == Names{"step sum"});
}

TEST_CASE("no cap is offered beside a remedy that changes the step size", "[audit]") {
  CHECK(judge(ring(false), {Schedule("2/n"), Schedule("0.1")}).cap);
  CHECK_FALSE(judge(ring(false), {Schedule("2"), Schedule("0.1")}).cap);
}

}  // namespace qproof::guarantee_tests
