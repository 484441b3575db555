// Ensembles: the fast loop against the plain one, and the statistics.
#include "qproof/learn.hpp"

#include <hwy/targets.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <cmath>
#include <limits>
#include <numeric>
#include <set>
#include <string>
#include <utility>

#include "ensemble/batch.hpp"
#include "ensemble/plan.hpp"
#include "ensemble/scorer.hpp"
#include "ensemble/summary.hpp"
#include "qproof/error.hpp"
#include "qproof/loops.hpp"
#include "qproof/solve.hpp"
#include "unit/learning.hpp"

namespace qproof::tests {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::WithinAbs;
using Schedules = std::pair<std::string, std::string>;
constexpr double infinity = std::numeric_limits<double>::infinity();

// The largest distance between a run of the ensemble and the plain run of that number.
double gap_to_plain(const Mdp<double>& mdp, const Setup& setup, LearnOptions options) {
  options.keep_tables = true;
  const Ensemble ensemble = learn(mdp, setup, options);
  Table<double> gaps;
  for (std::size_t r = 0; r < options.runs; ++r) {
    Trajectory plain(mdp, setup, options.seed, options.initial, r);
    plain.advance(options.updates);
    gaps.push_back(distance(ensemble.tables.at(r), plain.q()));
  }
  return norm(gaps);
}

const Setup usual{Schedule("1/n^0.7"), Schedule("0.3")};

}  // namespace

TEST_CASE("the fast loop makes the plain loop's updates on every instruction set",
          "[learn]") {
  // Ties among more than 16 actions may be too scattered for a vector of runs.
  const unsigned most = GENERATE(1, 2, 3, 4, 7, 9, 16, 17, 18, 70);
  const auto [step, explore] = GENERATE(values<Schedules>({
      {"1/n^0.7", "0.3"},
      {"0.5", "1/sqrt(n)"},
      {"1/t^0.6", "max(0.05, 0.99^k)"},
      {"10/(10 + k)", "2 - t/300"},
      {"0.999^k/n^0.6 + 1/(t + 9)", "min(1/sqrt(n), 30/k)"},
      {"1/(n + t/50)^0.7", "1/n^(1/2) - 1/t"},
  }));
  const Mdp<double> mdp = random_model(7, 1, most, 0.1);
  Setup setup{Schedule(step), Schedule(explore), {0, 2, 5}, 9};
  setup.target_rule = GENERATE(TargetRule::q_learning, TargetRule::sarsa);
  setup.exploration_rule =
      GENERATE(ExplorationRule::epsilon_greedy, ExplorationRule::softmax);
  if (GENERATE(false, true)) {
    setup.ties = Ties::first;
    setup.truncation = Truncation::terminal;
    setup.start_weights = {1, 5, 2};
  }
  for (const std::int64_t target : {HWY_STATIC_TARGET, HWY_AVX2, HWY_AVX3}) {
    hwy::DisableTargets(target - 1);  // Better targets have lower bits.
    // One run has its own loop. The others leave a vector part empty.
    for (const std::size_t runs : {1, 3, 9}) {
      CAPTURE(most, step, explore, hwy::TargetName(target), runs);
      CHECK(gap_to_plain(mdp, setup,
                         {.runs = runs, .updates = 400, .seed = most, .threads = 1}) ==
            0);
    }
  }
  hwy::DisableTargets(0);
}

TEST_CASE("the two loops agree after each single update", "[learn]") {
  const Mdp<double> mdp = random_model(4, 2, 3, 0.1);
  LearnOptions options{.runs = 1, .updates = 300, .seed = 5, .initial = 2.0};
  options.checkpoints.resize(options.updates + 1);
  std::iota(options.checkpoints.begin(), options.checkpoints.end(), 0);
  const Ensemble ensemble = learn(mdp, usual, options);
  const Table<double> q_star = solve(mdp, 1e-11).q;
  Trajectory plain(mdp, usual, options.seed, options.initial);
  for (const Checkpoint& checkpoint : ensemble.checkpoints) {
    REQUIRE(checkpoint.updates == plain.steps());
    REQUIRE_THAT(checkpoint.error.mean,
                 WithinAbs(distance(plain.q(), q_star), ensemble.error_bound + 1e-11));
    plain.step();
    REQUIRE(gap_to_plain(mdp, usual,
                         {.runs = 1, .updates = plain.steps(), .seed = options.seed}) ==
            0);
  }
}

TEST_CASE("long runs differ from the plain loop only by their interpolated steps",
          "[learn]") {
  const auto [step, explore] = GENERATE(values<Schedules>({
      {"1/n^0.7", "1/n^0.2"},
      {"1/t^0.6", "max(0.05, 0.9999^k)"},
      {"1/k^0.6", "1/log(t + 1)"},
      {"0.99999^k/n^0.6", "1/n^0.3 + 1/sqrt(t)"},
  }));
  // Steps within a relative 1e-12 move values of size 10 at most by 1e-11 / (1 - γ). One
  // different action or outcome would move them by a whole step, of 1e-4 or so.
  CHECK(gap_to_plain(random_model(3, 2, 3, 0.1), {Schedule(step), Schedule(explore)},
                     {.runs = 5, .updates = 100'000, .threads = 1}) < 1e-10);
}

TEST_CASE("with constant schedules the two loops never part", "[learn]") {
  Setup setup{Schedule("0.3"), Schedule("0.1")};
  setup.target_rule = GENERATE(TargetRule::q_learning, TargetRule::sarsa);
  setup.exploration_rule =
      GENERATE(ExplorationRule::epsilon_greedy, ExplorationRule::softmax);
  CHECK(gap_to_plain(random_model(3, 2, 3, 0.1), setup, {.runs = 9, .updates = 50'000}) ==
        0);
}

TEST_CASE("every other rule changes the runs as it changes a trajectory", "[learn]") {
  Setup setup{Schedule("1/n^0.7"), Schedule("0.3"), {0, 1}, 5};
  const Setup by_default = setup;
  SECTION("SARSA") { setup.target_rule = TargetRule::sarsa; }
  SECTION("softmax") { setup.exploration_rule = ExplorationRule::softmax; }
  SECTION("first-index ties") { setup.ties = Ties::first; }
  SECTION("truncation as terminal") { setup.truncation = Truncation::terminal; }
  SECTION("a weighted start") { setup.start_weights = {1, 3}; }
  const Mdp<double> mdp = random_model(4, 2, 3, 0.1);
  const LearnOptions options{.runs = 19, .updates = 2000, .keep_tables = true};
  CHECK(gap_to_plain(mdp, setup, options) == 0);
  CHECK(learn(mdp, setup, options).tables != learn(mdp, by_default, options).tables);
}

TEST_CASE("the measures are those of the trajectories", "[learn]") {
  const Mdp<double> mdp = random_model(6, 2, 3, 0.1);
  const Setup setup{.step = Schedule("0.5"),
                    .explore = Schedule("0.2"),
                    .start = {4, 1},
                    .horizon = 7,
                    .target_rule = GENERATE(TargetRule::q_learning, TargetRule::sarsa),
                    .ties = GENERATE(Ties::random, Ties::first),
                    .start_weights = {3, 1}};
  const std::size_t runs = GENERATE(1, 3, 19);
  const Ensemble ensemble =
      learn(mdp, setup, {.runs = runs, .updates = 40, .checkpoints = {15}, .threads = 1});
  const PolicyValue value(mdp, {4, 1}, {0.75, 0.25});
  double values = 0;
  double rewards = 0;
  double episodes = 0;
  for (std::size_t r = 0; r < runs; ++r) {
    Trajectory plain(mdp, setup, 0, {}, r);
    for (double earned = 0; plain.steps() < 40;) {
      const Step step = plain.step();
      earned += step.outcome.reward;
      if (step.ended && plain.steps() > 15) {
        rewards += earned;
        ++episodes;
      }
      if (step.ended) earned = 0;
    }
    values += value(plain.q(), setup.ties);
  }
  const Checkpoint& last = ensemble.checkpoints.back();
  CHECK_THAT(last.episode_reward, WithinAbs(rewards / episodes, 1e-12));
  REQUIRE(last.policy_value.has_value());
  CHECK_THAT(last.policy_value.value_or(Summary{}).mean,
             WithinAbs(values / static_cast<double>(runs), 1e-12));
  CHECK_THAT(ensemble.optimal_value, WithinAbs(value.mean_value(solve(mdp).q), 1e-7));
}

TEST_CASE("a large model has its policies valued at the last checkpoints", "[learn]") {
  const Ensemble ensemble =
      learn(random_model(4000, 1, 2, 0.1), usual, {.runs = 20, .updates = 100});
  CHECK(!ensemble.checkpoints.front().policy_value);
  CHECK(ensemble.checkpoints.back().policy_value);
}

TEST_CASE("weights that do not fit the start are refused", "[learn]") {
  Setup setup{Schedule("1"), Schedule("1"), {0, 1}};
  setup.start_weights = GENERATE(values<std::vector<double>>(
      {{1}, {1, 0}, {2, -1}, {1, infinity}, {1, std::nan("")}}));
  CHECK_THROWS_AS(learn(random_model(4, 2, 3, 0.1), setup, {}), BadInput);
}

TEST_CASE("a run does not depend on how many runs or threads there are", "[learn]") {
  const std::size_t runs = GENERATE(1, 2, 9, 16, 17, 70);
  const unsigned threads = GENERATE(1, 2, 7);
  // The tables are large enough for 70 runs to take several waves.
  CHECK(gap_to_plain(random_model(4000, 1, 2, 0.1), usual,
                     {.runs = runs, .updates = 200, .threads = threads}) == 0);
}

TEST_CASE("every loop draws again when a word would tilt the choice of action",
          "[learn]") {
  const std::vector<Outcome<double>> law{{1, 1, 0}};
  const Mdp<double> mdp = bandit({law, law, law});
  const Setup setup{Schedule("1/2"), Schedule("1")};
  const learner::Layout layout(mdp, setup);
  learner::Rates rates(setup, 100);
  learner::Batch batch(layout, rates, {0, 0, 0}, 0, 0, GENERATE(1, 3, 9));
  // A generator of zeros gives only the word 0, which stands for the first action.
  for (auto& words : batch.generator) words[0] = 0;
  batch.advance(rates, 100);
  CHECK(std::ranges::min(batch.table(0)) > 0);
}

TEST_CASE("a tie is broken alike wherever its actions lie", "[learn]") {
  // The values begin at the rewards, so these ties last.
  const std::size_t apart = GENERATE(1, 2, 16, 17, 18);
  const std::size_t tied = GENERATE(2, 3, 16, 17);
  std::vector<std::vector<Outcome<double>>> laws(apart * tied, {{1, -1, cemetery}});
  for (std::size_t j = 0; j < tied; ++j) laws[j * apart] = {{1, 0, cemetery}};
  Table<double> initial;
  for (const auto& law : laws) initial.push_back(law[0].reward);
  const Mdp<double> mdp = bandit(laws);
  const Setup setup{Schedule("1"), Schedule("0.2")};
  const learner::Layout layout(mdp, setup);
  learner::Rates rates(setup, 300);
  learner::Batch batch(layout, rates, initial, 0, 0, GENERATE(1, 9));
  batch.advance(rates, 300);
  Trajectory plain(mdp, setup, 0, initial, batch.lanes - 1);
  plain.advance(300);
  std::vector<std::uint64_t> visits;
  for (Pair i = 0; i < mdp.pairs(); ++i) {
    const learner::Cell& cell = batch.cells[batch.first_cell[batch.lanes - 1] + i];
    visits.push_back(static_cast<std::uint64_t>(cell.visits));
  }
  CHECK(visits == plain.visits());
}

TEST_CASE("the two loops agree while values meet and part", "[learn]") {
  // Whole steps copy values, so ties keep forming, and high values keep losing the lead.
  Mdp<double> mdp = random_model(6, 1, GENERATE(4, 30), 0.1);
  mdp.gamma = GENERATE(0.0, 0.5);
  const Setup setup{Schedule("1"), Schedule("0.3")};
  CHECK(gap_to_plain(mdp, setup,
                     {.runs = 9, .updates = 5000, .initial = GENERATE(-3.0, 3.0)}) == 0);
}

TEST_CASE("both loops start from a whole table", "[learn]") {
  const Mdp<double> mdp = random_model(5, 1, 3, 0.1);
  Table<double> initial(mdp.pairs());
  std::iota(initial.begin(), initial.end(), -4);
  CHECK(gap_to_plain(mdp, usual, {.runs = 9, .updates = 100, .initial = initial}) == 0);
}

TEST_CASE("seeds and runs have streams of their own", "[learn]") {
  const Mdp<double> mdp = random_model(4, 2, 3, 0.1);
  std::set<Table<double>> tables;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const Ensemble ensemble =
        learn(mdp, usual, {.runs = 8, .updates = 500, .seed = seed, .keep_tables = true});
    tables.insert(ensemble.tables.begin(), ensemble.tables.end());
  }
  CHECK(tables.size() == 64);
}

TEST_CASE("only reachable states are measured, and every greedy action must be optimal",
          "[learn]") {
  Mdp<double> mdp = bandit({{{1, 1, cemetery}}, {{1, 3, cemetery}}, {{1, 3, cemetery}}});
  mdp.add_state("unreachable");
  mdp.add_action("a", {{1, 100, cemetery}});
  const Ensemble ensemble = learn(mdp, {Schedule("1"), Schedule("1"), {0}},
                                  {.runs = 5, .updates = 200, .checkpoints = {0}});
  REQUIRE(ensemble.checkpoints.size() == 2);
  CHECK_THAT(ensemble.checkpoints[0].error.mean, WithinAbs(3, 1e-9));
  CHECK(ensemble.checkpoints[0].optimal_policy_fraction == 0);
  CHECK(ensemble.checkpoints[1].error.q95 <= ensemble.error_bound);
  CHECK(ensemble.checkpoints[1].optimal_policy_fraction == 1);
}

TEST_CASE("actions that differ only by rounding are both optimal", "[learn]") {
  Mdp<double> mdp = bandit({{{0.5, 0.2, 0}, {0.5, 0.4, 0}}, {{1, 0.3, 0}}});
  mdp.gamma = 0;
  const learner::Scorer scorer(mdp, {mdp, usual});
  CHECK(scorer.doubt() == Doubt::none);
  CHECK(scorer({1, 0}).may_be_optimal);
  CHECK(scorer({0, 1}).may_be_optimal);
}

TEST_CASE("states that cannot be reached are not solved", "[learn]") {
  Mdp<double> mdp = bandit({{{1, 1, cemetery}}});
  mdp.gamma = 1;
  mdp.add_state("gains");
  mdp.add_action("a", {{1, 1, 1}});
  Setup setup{Schedule("1"), Schedule("1"), {0}};
  CHECK(learn(mdp, setup, {.updates = 1}).checkpoints[0].optimal_policy_fraction == 1);
  setup.start = {1};
  try {
    learn(mdp, setup, {.updates = 1});
    FAIL();
  } catch (const UnsettledLoop& error) {
    CHECK(error.loop().pairs == std::vector<Pair>{1});
  }
}

TEST_CASE("a summary interpolates between order statistics", "[learn]") {
  const Summary summary = learner::summarise({40, 0, 10, 20});
  CHECK(summary.mean == 17.5);
  CHECK(summary.median == 15);
  CHECK_THAT(summary.q05, WithinAbs(1.5, 1e-13));
  CHECK_THAT(summary.q95, WithinAbs(37, 1e-13));
  const Summary overflowed = learner::summarise({infinity, 1, 2});
  CHECK(overflowed.median == 2);
  CHECK(overflowed.mean == infinity);
  CHECK(overflowed.q95 == infinity);
  const Summary lost = learner::summarise({1, -infinity, 2});
  CHECK(lost.q05 == -infinity);
  CHECK(lost.median == 1);
}

TEST_CASE("runs that overflow have an infinite error", "[learn]") {
  const unsigned most = GENERATE(3, 7, 13, 70);
  const std::size_t runs = GENERATE(1, 3, 9);
  Setup setup{Schedule("1000"), Schedule("0.5")};
  if (GENERATE(false, true)) {
    setup.target_rule = TargetRule::sarsa;
    setup.exploration_rule = ExplorationRule::softmax;
    setup.explore = Schedule("1e308");  // Or it would shun the values that blow up.
  }
  const Ensemble ensemble =
      learn(random_model(5, 1, most, 0.1), setup,
            {.runs = runs, .updates = 100'000, .keep_tables = true, .threads = 1});
  CHECK(std::isfinite(ensemble.checkpoints.front().error.mean));
  CHECK(ensemble.checkpoints.back().error.q05 == infinity);
  CHECK(ensemble.checkpoints.back().optimal_policy_fraction == 0);
  CHECK(std::isnan(ensemble.tables.front().front()));
}

TEST_CASE("a stopped ensemble keeps the checkpoints that it has finished", "[learn]") {
  const Mdp<double> mdp = random_model(4, 2, 3, 0.1);
  LearnOptions options{.runs = 40, .updates = 100'000, .threads = 1};
  const Ensemble whole = learn(mdp, usual, options);
  options.progress = [](double done) { return done < 0.03; };
  const Ensemble part = learn(mdp, usual, options);
  CHECK(!whole.stopped);
  CHECK(part.stopped);
  REQUIRE(part.checkpoints.back().updates == 2000);
  for (std::size_t c = 0; c < part.checkpoints.size(); ++c) {
    CHECK(part.checkpoints[c].errors == whole.checkpoints[c].errors);
  }
}

TEST_CASE("the work between two calls of progress does not grow with a state's actions",
          "[learn]") {
  constexpr std::size_t actions = 100'000;
  const Mdp<double> mdp = bandit({actions, {{1, 1, cemetery}}});
  Setup setup = usual;
  setup.target_rule = GENERATE(TargetRule::q_learning, TargetRule::sarsa);
  LearnOptions options{.runs = 1, .updates = 1'000'000, .checkpoints = {0}};
  double first = 0;
  options.progress = [&](double done) {
    first = done;
    return done == 0;
  };
  CHECK(learn(mdp, setup, options).stopped);
  CHECK(first * 1e6 * actions < 1e7);
}

TEST_CASE("a stop is heeded while solving, and while summing up", "[learn]") {
  const Mdp<double> mdp = random_model(2, 2, 2, 0.1);
  LearnOptions options{.runs = learner::most_runs_if_stopped + 1, .updates = 1};
  options.progress = [](double) { return false; };
  CHECK(learn(mdp, usual, options).checkpoints.empty());
  options.progress = [](double done) { return done < 1; };
  const Ensemble late = learn(mdp, usual, options);
  CHECK(late.stopped);
  CHECK(late.checkpoints.at(0).errors.size() == learner::most_runs_if_stopped);
}

TEST_CASE("a bad step is refused at the count where a run meets it", "[learn]") {
  const Mdp<double> mdp = bandit({{{1, 1, cemetery}}});
  const std::string step =
      GENERATE("1 - n/70000", "1 - t/70000", "1 - k/70000", "(1 - t/70000)/n");
  const Setup setup{Schedule(step), Schedule("0")};
  const std::size_t runs = GENERATE(1, 19);
  CHECK_NOTHROW(learn(mdp, setup, {.runs = runs, .updates = 70'000}));
  CHECK_THROWS_WITH(learn(mdp, setup, {.runs = runs, .updates = 70'001}),
                    ContainsSubstring("= 70001"));
}

TEST_CASE("options out of range are refused", "[learn]") {
  Mdp<double> mdp = bandit({{{1, 1, 0}}});
  CHECK_THROWS_AS(learn(mdp, usual, {.runs = 0}), BadInput);
  CHECK_THROWS_AS(learn(mdp, usual, {.runs = learner::most_runs + 1}), BadInput);
  CHECK_THROWS_AS(learn(mdp, usual, {.updates = 0}), BadInput);
  CHECK_THROWS_AS(learn(mdp, usual, {.updates = learner::most_updates + 1}), BadInput);
  CHECK_THROWS_AS(learn(mdp, usual, {.updates = 9, .checkpoints = {3, 3}}), BadInput);
  CHECK_THROWS_AS(learn(mdp, usual, {.updates = 9, .checkpoints = {10}}), BadInput);
  CHECK_THROWS_AS(learn(bandit({{{0.5, 1, 0}}}), usual, {}), BadInput);
  mdp.gamma = 1.5;
  CHECK_THROWS_AS(learn(mdp, usual, {}), BadInput);
}

TEST_CASE("the runs in memory at once do not grow with the ensemble", "[learn]") {
  const std::size_t bytes = GENERATE(64, 100'000, 1'000'000'000);
  const learner::Plan plan(learner::most_runs, 2, bytes);
  CHECK(plan.first_run(plan.batches) == learner::most_runs);
  CHECK(plan.first_run(plan.wave) * bytes <= std::max<std::size_t>(8 << 20, 2 * bytes));
}

}  // namespace qproof::tests
