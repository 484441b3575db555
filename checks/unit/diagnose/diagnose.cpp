#include "qproof/diagnose.hpp"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "qproof/random.hpp"

namespace qproof::diagnose_tests {

// One state. `coin` pays 1 or 0, and `rest` pays 0.
Mdp<double> coin_or_rest() {
  Mdp<double> mdp{{}, 0.5};
  mdp.add_state("s");
  mdp.add_action("coin", {{0.5, 1, 0}, {0.5, 0, 0}});
  mdp.add_action("rest", {{1, 0, 0}});
  return mdp;
}

LoggedUpdate play(std::string action, double reward, std::optional<double> q = {}) {
  LoggedUpdate row{"s", std::move(action), {reward}, "s", false, false};
  if (q) {
    row.alpha = {0.5, 0};
    row.q = {*q, 0};
  }
  return row;
}

Diagnosis diagnosis_of(const std::vector<LoggedUpdate>& rows,
                       std::optional<double> initial = 0,
                       const Mdp<double>& mdp = coin_or_rest()) {
  Diagnoser diagnoser({.gamma = 0.5, .initial = initial}, Reference{mdp, optimise(mdp)});
  for (const LoggedUpdate& row : rows) diagnoser.add(row);
  return std::move(diagnoser).finish();
}

TEST_CASE("a correct log gives the figures of its last table", "[diagnose]") {
  const Diagnosis found = diagnosis_of({play("coin", 1, 0.5), play("rest", 0, 0.125)});
  CHECK(found.findings.empty());
  CHECK(found.examined == 2);
  CHECK(found.optimal_value.value_or(0) == Catch::Approx(1));
  REQUIRE(found.quality);
  const TableQuality quality = found.quality.value_or(TableQuality{});
  CHECK(quality.error.value_or(0) == Catch::Approx(0.5));
  CHECK(quality.residual == 0.25);
  CHECK(quality.policy_value() == 1);
}

TEST_CASE("one wrong row is a mismatch, though some discount fits it", "[diagnose]") {
  const Diagnosis found = diagnosis_of({play("coin", 1, 0.5), play("rest", 0, 0.2)});
  REQUIRE(found.findings.size() == 1);
  const Finding& finding = found.findings[0];
  CHECK(finding.fault == Fault::update_mismatch);
  CHECK(finding.row == 2U);
  CHECK(finding.action == "rest");
  CHECK(std::get<WrongUpdate>(finding.evidence).expected == 0.125);
}

TEST_CASE("an entry that was never shown accuses no one", "[diagnose]") {
  const std::vector rows{play("coin", 1, 7), play("coin", 0, 6), play("rest", 0, 3)};
  CHECK(diagnosis_of(rows, std::nullopt).findings.empty());
  CHECK(diagnosis_of(rows, 0).findings.size() == 1);
}

TEST_CASE("a coin that always wins is refuted when the bet has paid", "[diagnose]") {
  std::vector rows(40, play("coin", 1));
  rows.push_back(play("rest", 0));
  const Diagnosis found = diagnosis_of(rows);
  REQUIRE(found.findings.size() == 1);
  CHECK(found.findings[0].fault == Fault::samples_differ_from_model);
  // The wealth is C(2n, n)/2ⁿ, which first passes 2·10⁶ here.
  CHECK(found.findings[0].row == 25U);
}

TEST_CASE("a fair coin is not refuted by stopping at its best moment", "[diagnose]") {
  Rng random(1);
  int alarms = 0;
  for (int run = 0; run < 200; ++run) {
    std::vector rows{play("rest", 0)};
    double lead = 0;
    // It stops once two standard deviations ahead, where a fixed-sample test would
    // object.
    for (int n = 0; n < 2000 && (n < 30 || lead <= 0 || lead * lead < 4 * n); ++n) {
      const bool wins = random() % 2 == 1;
      lead += wins ? 1 : -1;
      rows.push_back(play("coin", wins ? 1 : 0));
    }
    alarms += diagnosis_of(rows).findings.empty() ? 0 : 1;
  }
  CHECK(alarms == 0);
}

TEST_CASE("outcomes that the log cannot tell apart count as one", "[diagnose]") {
  Mdp<double> mdp{{}, 0.5};
  mdp.add_state("s");
  mdp.add_action("coin", {{0.5, 1.001, 0}, {0.5, 1.002, 0}});
  LoggedUpdate row = play("coin", 1);
  row.reward.error = 0.005;
  CHECK(diagnosis_of(std::vector(100, row), 0, mdp).findings.empty());
}

TEST_CASE("an action that leads to a reward is not preferred by a tie", "[diagnose]") {
  Mdp<double> mdp{{}, 0.5};
  mdp.add_state("s");
  mdp.add_action("on", {{1, 0, 1}});
  mdp.add_action("rest", {{1, 0, 0}});
  mdp.add_state("prize");
  mdp.add_action("take", {{1, 1, 0}});
  std::vector rows{play("rest", 0)};
  for (int round = 0; round < 100; ++round) {
    rows.push_back({"s", "on", {0}, "prize", false, false});
    rows.push_back({"prize", "take", {1}, "s", false, false});
  }
  CHECK(diagnosis_of(rows, 0, mdp).findings.empty());
}

}  // namespace qproof::diagnose_tests
