#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "harness/check.hpp"
#include "lemmas/frozen-lake/lake.hpp"
#include "qproof/learn.hpp"

namespace qproof::checks::lake_schedules {

constexpr std::uint64_t updates = 500'000;

struct Runs {
  explicit Runs(std::string_view schedule)
      : step(schedule),
        checkpoints(learn(lake::mdp(), lake::setup(schedule),
                          {.runs = 32,
                           .updates = updates,
                           .seed = lake::shown_seed,
                           .checkpoints = log_spaced(updates, 60)})
                        .checkpoints) {}

  std::string step;
  std::vector<Checkpoint> checkpoints;
};

// The steps 1/(n+1)² leave the start at least the weight 1/2, and no target exceeds 1.
void stalls(Trial& trial, const Runs& runs) {
  for (const Checkpoint& at : runs.checkpoints) {
    trial.instance("step sizes {}, after {} updates", runs.step, at.updates);
    for (const double error : at.errors) {
      trial.at_most(lake::star()[lake::best_pair()] - 0.5, error + lake::rounding);
    }
  }
}

void medians_increase(Trial& trial, const std::vector<Runs>& ranking) {
  for (std::size_t k = 1; k < ranking.size(); ++k) {
    trial.instance("step sizes {} against {}", ranking[k - 1].step, ranking[k].step);
    trial.below(ranking[k - 1].checkpoints.back().error.median,
                ranking[k].checkpoints.back().error.median);
  }
}

// For a schedule that ends with its exponent, if it has one.
std::string tex(std::string schedule) {
  if (const auto caret = schedule.find('^'); caret != std::string::npos) {
    schedule.insert(caret + 1, "{") += "}";
  }
  return fmt::format("${}$", schedule);
}

void draw(Check& check, const std::vector<Runs>& all) {
  auto& table = check.table("last");
  table.push_back({"Step size", "5%", "Median", "95%", "Optimal policy"});
  for (const auto& [step, checkpoints] : all) {
    auto& panel = check.figure("bands").panel({.title = "step size " + tex(step),
                                               .x = "updates",
                                               .y = "$\\|Q_t - Q^*\\|$",
                                               .log_x = true,
                                               .log_y = true,
                                               .x_range = {100, updates},
                                               .y_range = {0.005, 1}});
    auto& median = panel.line();
    auto& band = panel.band();
    for (const Checkpoint& at : checkpoints) {
      median.add(at.updates, at.error.median);
      band.add(at.updates, at.error.q05, at.error.q95);
    }
    const Checkpoint& last = checkpoints.back();
    const auto cell = [](double x) { return fmt::format("{:.3f}", x); };
    table.push_back({step, cell(last.error.q05), cell(last.error.median),
                     cell(last.error.q95),
                     fmt::format("{:.0f}%", 100 * last.optimal_policy_fraction)});
  }
}

QPROOF_CHECK("lake-schedules") {
  const Runs power(lake::schedule);
  const Runs harmonic("1/n");
  const Runs constant("0.1");
  const Runs summable("1/(n+1)^2");
  const std::vector all{power, harmonic, constant, summable};
  check.numeric("with summable step sizes no error falls below Q*(14, down) − 1/2",
                stalls, summable);
  check.numeric("in these runs the final medians rank 1/n^0.7, 1/n, 0.1, 1/(n+1)^2",
                medians_increase, all);
  check.twin("the step sizes 1/n^0.7 stall too", stalls, power);
  check.twin("plain averaging, 1/n, does best", medians_increase,
             std::vector{harmonic, power});
  draw(check, all);
}

}  // namespace qproof::checks::lake_schedules
