// The race of schedules.
#include "qproof/tune.hpp"

#include <catch2/catch_test_macros.hpp>

#include <cmath>
#include <limits>
#include <string>

#include "tune/race.hpp"
#include "unit/learning.hpp"

namespace qproof::tests {
namespace {

const Setup given{Schedule("0.1"), Schedule("0.1"), {0}};

std::string steps_of(const std::vector<Candidate>& field) {
  std::string steps;
  for (const Candidate& candidate : field) steps += candidate.setup.step.text();
  return steps;
}

}  // namespace

TEST_CASE("the finalists are guaranteed, and measured as learn() measures them",
          "[tune]") {
  const Mdp<double> mdp = random_model(5, 2, 3, 0.1);
  const LearnOptions options{.runs = 7, .updates = 500, .seed = 3, .initial = 1.0};
  const Tuning tuning = tune(mdp, given, options, OwnSchedules::measured);
  REQUIRE(tuning.candidates.size() == racing::Race::finalists);
  CHECK(tuning.raced < tuning.tried);
  const bool own_is_unguaranteed = tuning.own && !tuning.own->theorem;
  CHECK(own_is_unguaranteed);
  for (const Candidate& candidate : tuning.candidates) {
    CHECK(candidate.theorem.has_value());
    CHECK(candidate.theorem == judge(mdp, candidate.setup).theorem);
    const Checkpoint last = learn(mdp, candidate.setup, options).checkpoints.back();
    REQUIRE(last.policy_value.has_value());
    CHECK(candidate.policy_value == last.policy_value.value_or(Summary{}).mean);
    CHECK(candidate.error == last.error.mean);
  }
}

TEST_CASE("each run of the heats counts the same", "[tune]") {
  const Mdp<double> mdp = random_model(5, 2, 3, 0.1);
  const LearnOptions options{.updates = 100};
  const auto raced = racing::Race(mdp, given, options, 1, 0).select({{given, {}}});
  LearnOptions heat = options;
  double sum = 0;
  for (const int runs : {4, 16, 32}) {
    heat.runs = runs;
    ++heat.seed;
    sum += runs * learn(mdp, given, heat).checkpoints.back().error.mean;
  }
  CHECK(std::abs(raced.at(0).error - sum / 52) <= 1e-12);
}

TEST_CASE("the value ranks first, then the error, and rounding decides nothing",
          "[tune]") {
  const Mdp<double> mdp = bandit({{{1, 1, cemetery}}});
  const LearnOptions options;
  const racing::Race race(mdp, given, options, 0, 0);
  const auto entry = [](const char* name, double value, double error) {
    return Candidate{{Schedule(name), Schedule("1")}, {}, value, error};
  };
  std::vector field{entry("7", std::nan(""), 1),
                    entry("6", -std::numeric_limits<double>::infinity(), 0),
                    entry("5", 0.9, 0),
                    entry("4", 1, 0.2),
                    entry("3", 1 - 1e-14, 0.1),
                    entry("1", 1, 1e-15),
                    entry("2", 1, 0)};
  race.rank(field);
  CHECK(steps_of(field) == "1234567");
}

TEST_CASE("progress ends at 1, and a stop keeps the last whole round", "[tune]") {
  const Mdp<double> mdp = random_model(5, 2, 3, 0.1);
  double last = 0;
  double until = 2;
  const LearnOptions options{.updates = 100, .threads = 1, .progress = [&](double done) {
                               last = done;
                               return done < until;
                             }};
  CHECK(!tune(mdp, given, options, OwnSchedules::measured).stopped);
  CHECK(last == 1);
  for (const double stop : {0.0, 0.01, 0.5, 0.95}) {
    until = stop;
    const Tuning tuning = tune(mdp, given, options);
    CHECK(tuning.stopped);
    CHECK(!tuning.nearest);
    CHECK(tuning.candidates.size() == (stop < 0.5 ? 0 : racing::Race::finalists));
  }
}

}  // namespace qproof::tests
