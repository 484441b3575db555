#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <string>

#include "every_policy.hpp"
#include "harness/instances.hpp"
#include "harness/print.hpp"
#include "qproof/exact.hpp"
#include "qproof/examples.hpp"
#include "qproof/published.hpp"
#include "solve/ascent.hpp"
#include "solve/certify.hpp"

namespace qproof::checks {
namespace {

// Small rewards make ties and loops of mean 0 common. Tenths do not round exactly.
Mdp<Rational> model_with_loops(Rng& rng) {
  Mdp<Rational> mdp{{}, 1};
  const int states = random_integer(rng, 1, 5);
  const int highest = random_integer(rng, 0, 2);
  const bool shaped = random_integer(rng, 0, 3) == 0;
  const Table<Rational> potential = random_table(rng, states, 0, shaped ? 1 : 0);
  for (int s = 0; s < states; ++s) {
    mdp.add_state(std::to_string(s));
    for (int a = random_integer(rng, 1, 3); a > 0; --a) {
      const bool free = random_integer(rng, 0, 2) == 0;
      std::vector<Outcome<Rational>> law;
      for (const Rational& probability : random_law(rng, random_integer(rng, 1, 2))) {
        const int next = random_integer(rng, 0, states);
        const Rational reward(free ? 0 : random_integer(rng, -3, highest), 10);
        if (next == states) {
          law.push_back({probability, random_integer(rng, -2, 2), cemetery});
        } else {
          law.push_back({probability, reward + potential[next] - potential[s],
                         static_cast<State>(next)});
        }
      }
      mdp.add_action(std::to_string(a), law);
    }
  }
  return mdp;
}

void require_witness(const Model<Rational>& model, const Loop& loop) {
  Policy policy = every_policy(model).front();
  std::set<State> states;
  for (const Pair i : loop.pairs) {
    policy[model.state_of(i)] = i;
    REQUIRE(states.insert(model.state_of(i)).second);
  }
  const Chain chain(model, policy);
  const State first = model.state_of(loop.pairs.front());
  REQUIRE(chain.recurrent(first));
  REQUIRE(chain.kind(first) == loop.kind);
  for (State s = 0; s < model.states(); ++s)
    REQUIRE(chain.leads(first, s) == states.contains(s));
}

// Returns the name of the case.
std::string require_classified(const Model<Rational>& model, const Truth& truth,
                               const Classification& found) {
  if (const auto* loop = std::get_if<Loop>(&found)) {
    REQUIRE(truth.loop == loop->kind);
    require_witness(model, *loop);
    return "loop " + std::to_string(static_cast<int>(loop->kind));
  }
  REQUIRE(!truth.loop);
  REQUIRE(truth.has_proper_policy == std::holds_alternative<ShortestPathModel>(found));
  if (truth.has_proper_policy) return "shortest path";
  for (const Policy& policy : every_policy(model)) {
    REQUIRE(!Chain(model, policy).leads(std::get<NoProperPolicy>(found).state, cemetery));
  }
  return "trapped";
}

void require_optimal(const Model<Rational>& model, const Truth& truth,
                     const Optimum& found) {
  REQUIRE(found.error_bound <= 1e-8);
  for (Pair i = 0; i < model.pairs(); ++i) {
    const Total& entry = truth.q[i];
    REQUIRE(std::isinf(found.q[i]) == !entry);
    if (entry) REQUIRE(abs(Rational(found.q[i]) - *entry) <= Rational(found.error_bound));
  }
  REQUIRE((Chain(model, found.policy).values() == truth.v));
}

std::set<Pair> pairs_of(const std::vector<EndComponent>& components) {
  std::set<Pair> all;
  for (const auto& [states, pairs] : components) all.insert(pairs.begin(), pairs.end());
  return all;
}

TEST_CASE("every model is classified as trying every policy does, with a true witness") {
  Rng rng(1);
  std::map<std::string, int> cases;
  for (int n = 0; n < 1500; ++n) {
    const auto mdp = model_with_loops(rng);
    INFO(describe(mdp));
    const Truth truth(mdp);
    ++cases[require_classified(mdp, truth, classify<Rational>(mdp))];
    const auto rounded = classify(convert<double>(mdp));
    if (std::holds_alternative<Undecided>(rounded)) {
      REQUIRE(truth.loop);
    } else {
      require_classified(mdp, truth, rounded);
    }
  }
  CHECK(cases.size() == 5);
  for (const auto& [name, count] : cases) CHECK(count >= 20);
}

TEST_CASE(
    "every model is solved as trying every policy does, by a policy that attains it") {
  Rng rng(2);
  int infinite = 0;
  for (int n = 0; n < 1500; ++n) {
    const auto mdp = model_with_loops(rng);
    const auto rounded = convert_mdp<double>(mdp);
    INFO(describe(mdp));
    const Truth truth(mdp);
    if (!truth.settles()) {
      REQUIRE_THROWS_AS(optimise_exactly(mdp), UnsettledLoop);
      REQUIRE_THROWS_AS(optimise(mdp), UnsettledLoop);
      REQUIRE_THROWS_AS(optimise(rounded), BadInput);
      continue;
    }
    const ExactOptimum exact = optimise_exactly(mdp);
    for (Pair i = 0; i < mdp.pairs(); ++i) {
      REQUIRE((truth.q[i] == (exact.infinite[i] ? Total() : Total(exact.q[i]))));
      infinite += static_cast<int>(exact.infinite[i]);
    }
    REQUIRE((Chain(mdp, exact.policy).values() == truth.v));
    require_optimal(mdp, truth, optimise(mdp));
    if (!std::holds_alternative<Undecided>(classify<double>(rounded))) {
      require_optimal(mdp, truth, optimise(rounded));
    }
  }
  CHECK(infinite >= 100);
}

TEST_CASE("a pair is in an end component exactly if some policy plays it for ever") {
  Rng rng(3);
  for (int n = 0; n < 500; ++n) {
    const auto mdp = model_with_loops(rng);
    INFO(describe(mdp));
    std::set<Pair> recurrent;
    std::set<Pair> free;
    for (const Policy& policy : every_policy(mdp)) {
      const Chain chain(mdp, policy);
      std::vector<State> endless;
      for (State s = 0; s < mdp.states(); ++s) {
        if (chain.may_go_on(s)) endless.push_back(s);
        if (!chain.recurrent(s)) continue;
        recurrent.insert(policy[s]);
        if (chain.kind(s) == Loop::Kind::zero) free.insert(policy[s]);
      }
      REQUIRE(endless_states<Rational>(mdp, policy) == endless);
    }
    REQUIRE(pairs_of(end_components<Rational>(mdp)) == recurrent);
    REQUIRE(pairs_of(zero_end_components<Rational>(mdp)) == free);
    REQUIRE(zero_end_components<Rational>(quotient<Rational>(mdp).mdp).empty());
  }
}

// Too large to try every policy. Moves reach at most `reach` states away.
Mdp<Rational> larger_model(Rng& rng, int states, int reach, int lowest, int highest) {
  Mdp<Rational> mdp{{}, 1};
  for (int s = 0; s < states; ++s) {
    mdp.add_state(std::to_string(s));
    for (int a = 0; a < 2; ++a) {
      std::vector<Outcome<Rational>> law;
      for (const Rational& probability : random_law(rng, random_integer(rng, 1, 3))) {
        const int next = (s + states + random_integer(rng, -reach, reach)) % states;
        if (random_integer(rng, 0, 30) == 0) {
          law.push_back({probability, random_integer(rng, -5, 5), cemetery});
        } else {
          law.push_back({probability, random_integer(rng, lowest, highest),
                         static_cast<State>(next)});
        }
      }
      mdp.add_action(std::to_string(a), law);
    }
  }
  return mdp;
}

TEST_CASE("doubles and fractions agree on chains and on models that mix") {
  const int reach = GENERATE(1, 3, 75);
  const auto [lowest, highest] =
      GENERATE(std::pair(0, 0), std::pair(-1, 0), std::pair(-3, -1));
  Rng rng(4);
  for (int n = 0; n < 4; ++n) {
    const auto mdp = larger_model(rng, 150, reach, lowest, highest);
    const ExactOptimum exact = optimise_exactly(mdp);
    const Optimum found = optimise(convert_mdp<double>(mdp));
    REQUIRE(found.error_bound <= 1e-8);
    for (Pair i = 0; i < mdp.pairs(); ++i) {
      REQUIRE(std::isinf(found.q[i]) == exact.infinite[i]);
      if (exact.infinite[i]) continue;
      REQUIRE(abs(Rational(found.q[i]) - exact.q[i]) <= Rational(found.error_bound));
    }
  }
}

// By the definition: drop each pair that can go where its state cannot be reached from.
std::set<Pair> pairs_in_end_components(const Model<Rational>& model) {
  std::set<Pair> pairs;
  for (Pair i = 0; i < model.pairs(); ++i) pairs.insert(i);
  const auto leaves = [&](Pair i) {
    std::set<State> returning{model.state_of(i)};
    const auto returns = [&](const auto& outcome) {
      return returning.contains(outcome.next);
    };
    for (std::size_t known = 0;
         std::exchange(known, returning.size()) < returning.size();) {
      for (const Pair j : pairs) {
        if (std::ranges::any_of(model.outcomes(j), returns))
          returning.insert(model.state_of(j));
      }
    }
    return !std::ranges::all_of(model.outcomes(i), returns);
  };
  for (auto i = pairs.begin(); i != pairs.end();) {
    if (leaves(*i)) {
      pairs.erase(i);
      i = pairs.begin();
    } else {
      ++i;
    }
  }
  return pairs;
}

TEST_CASE("end components that come off a chain link by link are found") {
  Rng rng(5);
  for (int n = 0; n < 100; ++n) {
    const auto mdp = larger_model(rng, 30, 1 + n % 3, 0, 0);
    REQUIRE(pairs_of(end_components<Rational>(mdp)) == pairs_in_end_components(mdp));
  }
}

TEST_CASE("a proper policy is evaluated, and an improper one refused") {
  const Mdp<Rational> mdp{examples::stay_or_go(-1), 1};
  CHECK(evaluate(mdp, {1}) == Table<Rational>{Rational(-1, 2), Rational(1, 2)});
  CHECK_THROWS_AS(evaluate(mdp, {0}), BadInput);
}

TEST_CASE("the sign of a loop is decided below the rounding of its rewards") {
  const int sign = GENERATE(-1, 0, 1);
  Mdp<Rational> mdp{{}, 1};
  mdp.add_state("a");
  mdp.add_action("up", {{1, Rational(1, 10) + sign * Rational(0x1p-200), 1}});
  mdp.add_state("b");
  mdp.add_action("down", {{1, Rational(-1, 10), 0}});
  mdp.add_action("quit", {{1, 1, cemetery}});
  CHECK_THROWS_AS(optimise(convert_mdp<double>(mdp)), UndecidedLoop);
  CHECK(require_classified(mdp, Truth(mdp), classify<Rational>(mdp)) ==
        std::array{"shortest path", "loop 1", "loop 0"}.at(sign + 1));
  if (sign < 0) require_optimal(mdp, Truth(mdp), optimise(mdp));
}

TEST_CASE("a loop that neither doubles nor fractions can decide asks for a discount") {
  constexpr int states = 1500;
  Rng rng(8);
  const Table<Rational> potential = random_table(rng, states, 0, 1);
  Mdp<Rational> mdp{{}, 1};
  for (int s = 0; s < states; ++s) {
    std::vector<Outcome<Rational>> law;
    for (const Rational& probability : random_law(rng, 5)) {
      const int next = random_integer(rng, 0, states - 1);
      law.push_back(
          {probability, potential[next] - potential[s], static_cast<State>(next)});
    }
    mdp.add_state(std::to_string(s));
    mdp.add_action("on", law);
  }
  try {
    optimise(mdp);
    FAIL("it was solved");
  } catch (const BadInput& error) {
    REQUIRE(error.remedies().size() == 1);
    CHECK(error.remedies().front().setting == Setting::discount);
  }
}

TEST_CASE("costs give a bound at once, and it is true of values too high or too low") {
  Rng rng(6);
  int bounded = 0;
  for (int n = 0; n < 100; ++n) {
    const auto mdp = larger_model(rng, 20, 10, -3, -1);
    if (!std::holds_alternative<ShortestPathModel>(classify<Rational>(mdp))) continue;
    const Table<Rational> q = solve_exactly(mdp);
    solver::Values v;
    for (State s = 0; s < mdp.states(); ++s) {
      v.push_back(
          static_cast<double>(value(mdp, q, s) + random_rational(rng, -1, 1) / 100));
    }
    const auto rounded = convert<double>(mdp);
    const auto require_true = [&](const Solution& found) {
      REQUIRE(distance(Table<Rational>(found.q.begin(), found.q.end()), q) <=
              Rational(found.error_bound));
    };
    if (const auto found = solver::enclose_by_costs(rounded, v, 1e6)) {
      ++bounded;
      require_true(*found);
    }
    solver::Effort effort;
    solver::Maximiser maximiser(rounded, 1, effort);
    require_true(solver::enclose(rounded, v, 1e-6, maximiser, effort));
    const solver::Values below = solver::ascend(rounded, v, effort).value_or(v);
    const Optimum from_below = solver::enclose_from_below(rounded, below, effort);
    REQUIRE(from_below.error_bound <= 1e-8);
    require_true(from_below);
  }
  CHECK(bounded >= 50);
}

TEST_CASE("values that are not solved for get no bound") {
  Rng rng(7);
  const auto model = convert<double>(larger_model(rng, 20, 10, -3, -1));
  solver::Effort none({}, 0);
  solver::Maximiser maximiser(model, 1, none);
  for (const double guess : {-1e6, 1e6}) {
    const solver::Values v(model.states(), guess);
    CHECK(std::isinf(solver::enclose(model, v, 1e-6, maximiser, none).error_bound));
  }
}

TEST_CASE("a small residual alone does not end the solve") {
  Mdp<double> mdp{{}, 1};
  mdp.add_state("a");
  mdp.add_action("wait", {{1 - 0x1p-30, 0, 1}, {0x1p-30, 1, cemetery}});
  mdp.add_state("b");
  mdp.add_action("back", {{1, 0, 0}});
  const Solution solution = solve(mdp);
  CHECK(std::abs(solution.q[0] - 1) <= solution.error_bound);
  CHECK(solution.error_bound <= 1e-8);
}

// One cell in `cells` is a hole, and only the far corner pays. A move slips to either
// side one time in ten. Guards are holes that make the last moves risky.
Mdp<double> lake(Rng& rng, int side, int cells, bool guarded) {
  const int goal = side * side - 1;
  std::vector<bool> hole(goal + 1);
  for (int s = 1; s < goal; ++s) hole[s] = random_integer(rng, 1, cells) == 1;
  hole[goal - side] = false;
  hole[goal - 1] = hole[goal - side - 1] = guarded;
  Mdp<double> mdp{{}, 1};
  for (int s = 0; s <= goal; ++s) {
    mdp.add_state(std::to_string(s));
    const auto move = [&](int way, double chance) {
      const int row =
          std::clamp(s / side + std::array{0, 1, 0, -1}.at(way % 4), 0, side - 1);
      const int column =
          std::clamp(s % side + std::array{1, 0, -1, 0}.at(way % 4), 0, side - 1);
      const int next = row * side + column;
      return Outcome<double>{
          chance, next == goal ? 1.0 : 0.0,
          next == goal || hole[next] ? cemetery : static_cast<State>(next)};
    };
    for (int way = 0; way < 4 && s != goal && !hole[s]; ++way) {
      mdp.add_action(std::to_string(way),
                     {move(way, 0.8), move(way + 1, 0.1), move(way + 3, 0.1)});
    }
  }
  return mdp;
}

TEST_CASE("a lake on which a policy can linger for ages takes little work") {
  Rng rng(GENERATE(1, 2, 3));
  const Mdp<double> mdp = lake(rng, 100, 20, GENERATE(false, true));
  const double work = 1e4 * static_cast<double>(mdp.transitions());
  CHECK(optimise(mdp, {.most_work = work}).error_bound <= 1e-8);
}

TEST_CASE("a lake with many holes, on which loose evaluation stalls, takes little work") {
  Rng rng(GENERATE(1, 2, 3));
  const Mdp<double> mdp = lake(rng, 100, 8, false);
  const double work = 2e4 * static_cast<double>(mdp.transitions());
  CHECK(optimise(mdp, {.most_work = work}).error_bound <= 1e-8);
}

TEST_CASE("a solve that is cut short at any stage has a true bound or none") {
  Rng rng(1);
  const Mdp<double> mdp = lake(rng, 40, 8, false);
  const Solution whole = solve(mdp, 1e-8);
  std::set<bool> bounded;
  for (int doublings = 0; doublings < 16; ++doublings) {
    const double work = std::ldexp(static_cast<double>(mdp.transitions()), doublings);
    const Solution early = try_solve(mdp, 1e-8, work);
    bounded.insert(std::isfinite(early.error_bound));
    REQUIRE_FALSE(distance(early.q, whole.q) > early.error_bound + whole.error_bound);
  }
  CHECK(bounded.size() == 2);
}

TEST_CASE("a cost near the largest double does not spoil the values that avoid it") {
  Mdp<double> mdp{{}, 1};
  mdp.add_state("here");
  mdp.add_action("dear", {{1, -1e306, 1}});
  mdp.add_action("out", {{1, -1, cemetery}});
  mdp.add_state("there");
  mdp.add_action("back", {{1, -1, 0}});
  const Solution found = solve(mdp);
  CHECK(found.q == Table<double>{-1e306, -1, -2});
  CHECK(is_accurate(found));
}

TEST_CASE("models without a discount have their published values") {
  const auto start_value = [](const Model<Rational>& model, State s) {
    return value(model, solve_exactly({model, 1}), s);
  };
  CHECK(start_value(published::cliff(), published::cliff_start) == -13);
  CHECK(start_value(examples::frozen_lake(), 0) == Rational(14, 17));
}

}  // namespace
}  // namespace qproof::checks
