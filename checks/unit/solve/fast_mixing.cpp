#include "solve/fast_mixing.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <cmath>
#include <limits>
#include <vector>

#include "harness/instances.hpp"
#include "qproof/bellman.hpp"
#include "qproof/error.hpp"
#include "qproof/solve.hpp"
#include "solve/certify.hpp"

namespace qproof::checks {
namespace {

using Law = std::vector<Outcome<double>>;

// Four actions a state, each with four successors drawn from all the states.
Mdp<double> well_mixed(State states, double gamma, double ending = 0,
                       double staying = 0) {
  Rng rng(states);
  Mdp<double> mdp{{}, gamma};
  for (State s = 0; s < states; ++s) {
    mdp.add_state("");
    for (int action = 0; action < 4; ++action) {
      const double reward = random_integer(rng, -1000, 1000) / 1000.0;
      Law law;
      for (const double share : {0.1, 0.2, 0.3, 0.4}) {
        const auto next =
            static_cast<State>(random_integer(rng, 0, static_cast<int>(states) - 1));
        law.push_back({share * (1 - ending - staying), reward, next});
      }
      if (ending > 0) law.push_back({ending, reward, cemetery});
      if (staying > 0) law.push_back({staying, reward, s});
      mdp.add_action("", law);
    }
  }
  return mdp;
}

std::optional<solver::Values> try_fast(const Mdp<double>& mdp, double passes = 1e3) {
  solver::Effort effort({}, passes * static_cast<double>(mdp.transitions()));
  return solver::solve_if_fast_mixing(mdp, {.absolute = 5e-9 * (1 - mdp.gamma)}, effort);
}

TEST_CASE("a model that mixes fast is solved for the work of a few passes") {
  // One size fills the slices of the linear system, and one leaves empty rows.
  const auto mdp = well_mixed(GENERATE(1000, 1001), GENERATE(0.0, 0.9, 0.999),
                              GENERATE(0.0, 0.01), GENERATE(0.0, 0.5));
  const Solution found =
      solver::certify(mdp, try_fast(mdp, 20).value_or(solver::Values(mdp.states())));
  CHECK(found.error_bound <= 1e-8);
  CHECK(distance(bellman(mdp, found.q), found.q) <= 1e-10);
}

TEST_CASE("a pair that was dropped too soon is taken up again") {
  // The prizes come to light only after the gate's dear action has been dropped.
  constexpr State gate = 500;
  constexpr State last = gate + 8;
  auto mdp = well_mixed(gate, 0.99);
  mdp.add_state("gate");
  mdp.add_action("pass", {{1, 0, 0}});
  mdp.add_action("enter", {{1, -6, gate + 1}});
  for (State s = gate + 1; s <= last; ++s) {
    mdp.add_state("");
    mdp.add_action("on", {{1, 2, s == last ? 0 : s + 1}});
  }

  const auto guess = try_fast(mdp);
  REQUIRE(guess.has_value());
  CHECK(solver::certify(mdp, guess.value_or(solver::Values())).error_bound > 1);
  const Optimum found = optimise(mdp);
  CHECK(found.error_bound <= 1e-8);
  CHECK(mdp.action_name(found.policy[gate]) == "enter");
}

TEST_CASE("a prize on a loop that mixes slowly is found") {
  constexpr State gate = 500;
  auto mdp = well_mixed(gate, 0.99);
  mdp.add_state("gate");
  mdp.add_action("pass", {{1, 0, 0}});
  mdp.add_action("enter", {{1, -10, gate + 1}});
  mdp.add_state("here");
  mdp.add_action("on", {{1, 1, gate + 2}});
  mdp.add_state("there");
  mdp.add_action("back", {{1, 1, gate + 1}});

  const Optimum found = optimise(mdp);
  CHECK(found.error_bound <= 1e-8);
  CHECK(mdp.action_name(found.policy[gate]) == "enter");
  CHECK(std::abs(found.q[found.policy[gate]] - 89) <= 1e-8);
}

TEST_CASE("a model that is read only once is still validated") {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  constexpr State last = 100;
  const Law fault = GENERATE_COPY(
      Law{}, Law{{0.5, 0, 0}}, Law{{1, 0, 0}, {0, 0, 1}}, Law{{2, 0, 0}, {-1, 0, 1}},
      Law{{std::nan(""), 0, 0}}, Law{{infinity, 0, 0}}, Law{{1, infinity, 0}},
      Law{{1, std::nan(""), 0}}, Law{{1, 0, last + 1}}, Law{{1, 0, cemetery - 1}});
  auto mdp = well_mixed(last, 0.9);
  mdp.add_state("last");
  mdp.add_action("sound", {{1, 5, 0}});
  REQUIRE(try_fast(mdp).has_value());
  mdp.add_action("faulty", fault);
  CHECK_THROWS_AS(optimise(mdp), BadInput);
}

TEST_CASE("a move into a state without actions is refused") {
  auto mdp = well_mixed(100, 0.9);
  mdp.add_action("fall", {{1, 0, 100}});
  mdp.add_state("idle");
  CHECK_THROWS_AS(optimise(mdp), BadInput);
}

}  // namespace
}  // namespace qproof::checks
