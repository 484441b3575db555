// The learner's random choices against their laws, and its interpolated schedules against
// their functions.
#include <boost/math/distributions/chi_squared.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>
#include <string>

#include "ensemble/rate.hpp"
#include "learner/alias.hpp"
#include "learner/rules.hpp"
#include "learner/starts.hpp"
#include "qproof/trajectory.hpp"
#include "unit/learning.hpp"

namespace qproof::tests {
namespace {

// The fast loop draws what the plain one draws (learn.cpp), so these test both. Every
// cell expects at least 500 draws, and a right sampler fails a test at this level.
constexpr double significance = 1e-7;
constexpr int draws = 200'000;

// Pearson's test of counts against a law.
double p_value(const std::vector<double>& counts, const std::vector<double>& law) {
  double statistic = 0;
  double cells = 0;
  for (std::size_t j = 0; j < law.size(); ++j) {
    if (law[j] == 0 && counts[j] > 0) return 0;
    if (law[j] == 0) continue;
    statistic += std::pow(counts[j] - draws * law[j], 2) / (draws * law[j]);
    ++cells;
  }
  return cdf(complement(boost::math::chi_squared(cells - 1), statistic));
}

}  // namespace

TEST_CASE("actions are epsilon-greedy with uniform ties, and outcomes are independent",
          "[learn]") {
  // The reward names the outcome. With steps of 0, actions 1, 2 and 4 stay greedy.
  const std::vector<double> of_outcome{0.07, 0.6, 0.33};
  const std::vector<Outcome<double>> law{{0.07, 0, 0}, {0.6, 1, 0}, {0.33, 2, 0}};
  const Table<double> q{0, 1, 1, -1, 1};
  const double epsilon = GENERATE(0.0, 0.3, 1.0);
  Trajectory run(bandit({law, law, law, law, law}),
                 {Schedule("0"), Schedule(std::to_string(epsilon))}, 1, q);
  std::vector<double> counts(15);
  for (int t = 0; t < draws; ++t) {
    const Step step = run.step();
    ++counts[std::size_t{3} * step.pair + static_cast<std::size_t>(step.outcome.reward)];
  }
  const auto product = [&](double rate) {
    std::vector<double> joint;
    for (const double entry : q) {
      const double of_action = rate / 5 + (entry == 1 ? (1 - rate) / 3 : 0);
      for (const double p : of_outcome) joint.push_back(of_action * p);
    }
    return joint;
  };
  CHECK(p_value(counts, product(epsilon)) > significance);
  CHECK(p_value(counts, product(std::abs(epsilon - 0.04))) < significance);
}

TEST_CASE("softmax and first-index ties have their laws", "[learn]") {
  const std::vector<Outcome<double>> law{{1, 0, 0}};
  const auto counts = [&](const Setup& setup, const Table<double>& q) {
    Trajectory run(bandit({law, law, law}), setup, 1, q);
    run.advance(draws);
    return std::vector<double>(run.visits().begin(), run.visits().end());
  };
  // At a temperature of 2 the weights are 1, 2 and 5, and exp(Q/2) itself overflows.
  const auto soft = counts({.step = Schedule("0"),
                            .explore = Schedule("2"),
                            .exploration_rule = ExplorationRule::softmax},
                           {5000, 5000 + 2 * std::numbers::ln2, 5000 + 2 * std::log(5)});
  CHECK(p_value(soft, {0.125, 0.25, 0.625}) > significance);
  CHECK(p_value(soft, {0.135, 0.25, 0.615}) < significance);
  const auto first =
      counts({.step = Schedule("0"), .explore = Schedule("0.3"), .ties = Ties::first},
             {0, 1, 1});
  CHECK(p_value(first, {0.1, 0.8, 0.1}) > significance);
}

TEST_CASE("a sample inverts the distribution function at a fine uniform draw") {
  const Mdp<double> mdp = bandit({{{0.125, 0, 0}, {0.5, 1, 0}, {0.375, 2, 0}}});
  Rng rng(4);
  for (int t = 0; t < 2000; ++t) {
    Rng for_word = rng;
    Rng for_uniform = rng;
    const double u = uniform(for_uniform);
    REQUIRE(std::abs(u - static_cast<double>(for_word()) * 0x1p-64) <= 0x1p-53);
    REQUIRE(sample(mdp, 0, rng).reward == (u >= 0.125) + (u >= 0.625));
  }
}

TEST_CASE("no two generators of any seeds and runs start alike", "[learn]") {
  std::set<std::uint64_t> words;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    for (std::size_t run = 0; run < 8; ++run) {
      auto [steps, spare] = learner::streams(seed, run);
      words.insert({steps(), spare()});
    }
  }
  CHECK(words.size() == 128);
}

TEST_CASE("episodes start uniformly, whatever the last one drew", "[learn]") {
  Mdp<double> mdp{{}, 0.5};
  for (const char* name : {"a", "b", "c", "d"}) {
    mdp.add_state(name);
    mdp.add_action("stop", {{0.25, 0, cemetery}, {0.75, 1, cemetery}});
  }
  Trajectory run(mdp, {Schedule("0"), Schedule("0"), {3, 0, 2, 0}}, 2);
  std::vector<double> counts(8);
  for (int t = 0; t < draws; ++t) {
    const auto outcome = static_cast<std::size_t>(run.step().outcome.reward);
    ++counts[4 * outcome + run.state()];
  }
  constexpr double rare = 0.25 / 3;
  CHECK(p_value(counts, {rare, 0, rare, rare, 0.25, 0, 0.25, 0.25}) > significance);
}

TEST_CASE("a start that is listed twice has both its weights", "[learn]") {
  Setup setup{Schedule("0"), Schedule("0"), {3, 0, 2, 0}};
  setup.start_weights = {3, 1, 1, 3};
  const learner::Starts starts(random_model(4, 2, 3, 0.1), setup);
  CHECK(starts.states() == std::vector<State>{0, 2, 3});
  CHECK(starts.chances() == std::vector{0.5, 0.125, 0.375});
}

TEST_CASE("the words that would tilt a uniform choice are drawn again", "[learn]") {
  // 2^64 = 1 mod 3, so one word too many gives 0, and the one replaced is 0 itself.
  Rng spare(1);
  Rng copy = spare;
  CHECK(learner::below(3, 1, spare) == 0);
  CHECK(learner::below(3, ~std::uint64_t{0}, spare) == 2);
  CHECK(learner::below(4, 0, spare) == 0);
  CHECK(spare == copy);
  CHECK(learner::below(3, 0, spare) == learner::scale(copy(), 3).whole);
  CHECK(spare == copy);
}

TEST_CASE("an alias table keeps every probability, however small", "[learn]") {
  Rng rng(3);
  for (int trial = 0; trial < 300; ++trial) {
    std::vector<Outcome<double>> law(1 + rng() % 40);
    double sum = 0;
    for (auto& outcome : law) sum += outcome.probability = std::pow(1e-12, uniform(rng));
    for (auto& outcome : law) outcome.probability /= sum;
    std::vector<learner::AliasColumn> columns(law.size() + rng() % 5);
    learner::fill_alias_table(law, columns);

    std::vector<double> mass(law.size());
    for (const auto& [threshold, outcome] : columns) {
      mass.at(outcome[0]) += static_cast<double>(threshold) * 0x1p-64;
      mass.at(outcome[1]) += (static_cast<double>(~threshold) + 1) * 0x1p-64;
    }
    for (std::size_t j = 0; j < law.size(); ++j) {
      // A threshold is cut to 2^-64, and each of 44 columns at most adds a rounding.
      const double p = law[j].probability;
      REQUIRE(std::abs(mass[j] / static_cast<double>(columns.size()) - p) <=
              0x1p-64 + 44 * 44 * 0x1p-52 * p);
    }
  }
}

TEST_CASE("an outcome of probability 1e-9 has its share of the words", "[learn]") {
  const std::vector<Outcome<double>> law{{1e-9, 1, 0}, {1 - 1e-9, 0, 0}};
  std::vector<learner::AliasColumn> columns(2);
  learner::fill_alias_table(law, columns);
  CHECK(learner::draw(columns, static_cast<std::uint64_t>(0.999999e-9 * 0x1p64)) == 0);
  CHECK(learner::draw(columns, static_cast<std::uint64_t>(1.000001e-9 * 0x1p64)) == 1);
}

TEST_CASE(
    "an interpolated schedule is exact at small counts and within its tolerance at all",
    "[learn]") {
  const Schedule schedule(GENERATE(
      "1/n", "1/n^0.7", "1/n^3", "log(t + 1)/(t + 1)", "max(0.01, 0.9999^k)", "0.999^k",
      "max(0, 1 - t/123457)", "min(1/n, 1e-5)", "abs(1 - n/54321)", "0.5^floor(t/10000)",
      "1 + min(1, n%7919)", "1 + floor(n/7919) - floor((n - 1)/7919)"));
  CAPTURE(schedule.text());
  constexpr std::uint64_t last = 1'000'000'000'000'000;
  learner::Rate rate(schedule, learner::step_size, last);
  std::vector<std::uint64_t> wrong;
  for (std::uint64_t j = 1; j <= last; j += j < 150'000 ? 1 : j / 997) {
    const auto count = static_cast<double>(j);
    const double exact = schedule({count, count, count});
    const double allowed = j < 2048 ? 0 : learner::PiecewiseCubic::tolerance * exact;
    if (!(std::abs(rate(count) - exact) <= allowed) && wrong.size() < 5)
      wrong.push_back(j);
  }
  CAPTURE(wrong);
  CHECK(wrong.empty());
}

}  // namespace qproof::tests
