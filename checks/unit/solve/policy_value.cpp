#include "qproof/policy_value.hpp"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <limits>
#include <random>
#include <vector>

#include "qproof/bellman.hpp"
#include "qproof/error.hpp"

namespace qproof::policy_value_tests {

using Catch::Approx;

// One state, in which `stay` pays this and `go` pays 2 and ends.
Mdp<double> stay_or_go(double gamma, const std::vector<Outcome<double>>& stay) {
  Mdp<double> mdp{{}, gamma};
  mdp.add_state("here");
  mdp.add_action("stay", stay);
  mdp.add_action("go", {{1, 2, cemetery}});
  return mdp;
}

TEST_CASE("random ties are a mixture, and first ties are not", "[policy_value]") {
  const Mdp<double> mdp = stay_or_go(0.5, {{1, -1, 0}});
  const PolicyValue value(mdp, {0});
  const Table<double> tied{0, 0};
  CHECK(value(tied, Ties::first) == -2);
  CHECK(value(tied, Ties::random) == Approx(2.0 / 3));  // v = (−1 + v/2)/2 + 1
  CHECK(value(Table<double>{0, 1}, Ties::first) == 2);
  CHECK(value.mean_value({3, 1}) == 3);
}

TEST_CASE("without a discount, staying for ever adds 0 or loses all", "[policy_value]") {
  const Table<double> stays{1, 0};
  const Mdp<double> losing = stay_or_go(1, {{1, -1, 0}});
  CHECK(PolicyValue(losing, {0})(stays, Ties::random) ==
        -std::numeric_limits<double>::infinity());
  CHECK(PolicyValue(losing, {0})(Table<double>{0, 0}, Ties::random) == 1);
  const Mdp<double> fair = stay_or_go(1, {{0.1, 3, 0}, {0.3, -1, 0}, {0.6, 0, 0}});
  CHECK(PolicyValue(fair, {0})(stays, Ties::random) == 0);
}

TEST_CASE("the start is weighted, and must be one", "[policy_value]") {
  Mdp<double> mdp = stay_or_go(1, {{1, -1, 0}});
  mdp.add_state("before");
  mdp.add_action("on", {{1, 4, 0}});
  CHECK(PolicyValue(mdp, {0, 1}, {0.25, 0.75})(Table<double>{0, 1, 0}, Ties::first) == 5);
  CHECK_THROWS_AS(PolicyValue(mdp, {}), BadInput);
  CHECK_THROWS_AS(PolicyValue(mdp, {0, 1}, {1}), BadInput);
}

TEST_CASE("the value is the limit of iterating the policy's operator", "[policy_value]") {
  const State states = GENERATE(1U, 7U, 60U, 600U);
  const double gamma = GENERATE(0.0, 0.9, 1.0);
  const Ties ties = GENERATE(Ties::first, Ties::random);
  std::mt19937 random(states);
  const auto below = [&](State n) { return static_cast<State>(random() % n); };
  Mdp<double> mdp{{}, gamma};
  Table<double> q;
  for (State s = 0; s < states; ++s) {
    mdp.add_state("");
    for (int a = 0; a < 3; ++a) {
      mdp.add_action("", {{0.5, below(5) - 2.0, below(states)},
                          {0.3, 1, below(states)},
                          {0.2, 0, cemetery}});
      q.push_back(below(2));
    }
  }
  Table<double> earned(mdp.pairs());  // The value of each state, at each of its pairs.
  for (int sweep = 0; sweep < 120; ++sweep) {
    for (State s = 0; s < states; ++s) {
      std::vector<Pair> played = greedy(mdp, q, s);
      if (ties == Ties::first) played.resize(1);
      double sum = 0;
      for (const Pair i : played) sum += bellman(mdp, earned, i);
      for (const Pair i : mdp.pairs_of(s))
        earned[i] = sum / static_cast<double>(played.size());
    }
  }
  CHECK(PolicyValue(mdp, {0})(q, ties) == Approx(earned[0]).epsilon(0).margin(1e-7));
}

TEST_CASE("a walk against a drift ends, however long that takes", "[policy_value]") {
  // The chance of crossing is about 99^−states: a double, a subnormal one, and none.
  const State states = GENERATE(100U, 162U, 250U);
  const auto walk = [&](double step, double prize) {
    Mdp<double> mdp{{}, 1};
    for (State s = 0; s < states; ++s) {
      mdp.add_state("");
      const bool last = s + 1 == states;
      mdp.add_action("", {{0.99, step, s == 0 ? 0 : s - 1},
                          {0.01, last ? prize : step, last ? cemetery : s + 1}});
    }
    return PolicyValue(mdp, {states - 1})(Table<double>(states), Ties::first);
  };
  CHECK(walk(0, 0.3) == Approx(0.3).epsilon(1e-12));
  CHECK(walk(-1, 0) < -1e190);
}

// A ring too large to eliminate, on which each step pays 1. Only state 0 has a choice.
Mdp<double> ring_after(const std::vector<std::vector<Outcome<double>>>& choices) {
  constexpr State states = 300;
  Mdp<double> mdp{{}, 0.5};
  mdp.add_state("");
  for (const auto& law : choices) mdp.add_action("", law);
  for (State s = 1; s < states; ++s) {
    mdp.add_state("");
    mdp.add_action("", {{1, 1, (s + 1) % states}});
  }
  return mdp;
}

TEST_CASE("a mixture of ties is a law, however its chances round", "[policy_value]") {
  using Law = std::vector<Outcome<double>>;
  const Law on{{1, 1, 1}};
  const Law tail{{1, 1, 1}, {std::numeric_limits<double>::denorm_min(), 1, 2}};
  const Mdp<double> mdp = ring_after(
      GENERATE_COPY(std::vector<Law>(100'000, on), std::vector<Law>{on, on, tail}));
  CHECK(PolicyValue(mdp, {0})(Table<double>(mdp.pairs()), Ties::random) ==
        Approx(2).epsilon(0).margin(1e-8));
}

}  // namespace qproof::policy_value_tests
