// qproof learn: runs an ensemble, and prints what it has learnt at each checkpoint.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "front/json.hpp"
#include "front/learn_request.hpp"
#include "front/loop_refusal.hpp"
#include "front/phrases.hpp"
#include "front/table.hpp"

namespace qproof::front {
namespace {

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

Ensemble in_the_users_terms(Ensemble ensemble, const Objective& objective) {
  if (!objective.minimize) return ensemble;
  ensemble.optimal_value = objective.shown(ensemble.optimal_value);
  for (Checkpoint& checkpoint : ensemble.checkpoints) {
    checkpoint.episode_reward = objective.shown(checkpoint.episode_reward);
    if (!checkpoint.policy_value) continue;
    const auto [mean, median, q05, q95] = *checkpoint.policy_value;
    checkpoint.policy_value = {objective.shown(mean), objective.shown(median),
                               objective.shown(q95), objective.shown(q05)};
  }
  return ensemble;
}

auto overflowed(const Checkpoint& checkpoint) {
  return std::ranges::count_if(checkpoint.errors, [](double x) { return std::isinf(x); });
}

Json word_for(Doubt doubt) {
  if (doubt == Doubt::none) return nullptr;
  if (doubt == Doubt::gaps) return "gaps";
  return doubt == Doubt::loops ? "loops" : "values";
}

Json as_json(const Summary& summary) {
  const auto& [mean, median, q05, q95] = summary;
  return Object{{"mean", mean}, {"median", median}, {"q05", q05}, {"q95", q95}};
}

// An infinity, or a figure that is not known, is printed as null.
Json as_json(const Ensemble& ensemble, const LearnOptions& options) {
  Array checkpoints;
  for (const Checkpoint& checkpoint : ensemble.checkpoints) {
    const auto& value = checkpoint.policy_value;
    checkpoints.push_back(
        Object{{"updates", checkpoint.updates},
               {"runs", checkpoint.errors.size()},
               {"policy_value", value ? as_json(*value) : Json()},
               {"episode_reward", checkpoint.episode_reward},
               {"error", as_json(checkpoint.error)},
               {"optimal_policy_fraction", checkpoint.optimal_policy_fraction},
               {"overflowed_runs", overflowed(checkpoint)}});
  }
  return Object{{"runs", options.runs},
                {"seed", options.seed},
                {"interrupted", ensemble.stopped},
                {"updates_per_second", ensemble.updates_per_second},
                {"optimal_value", ensemble.optimal_value},
                {"error_bound", ensemble.error_bound},
                {"doubt", word_for(ensemble.doubt)},
                {"checkpoints", checkpoints}};
}

std::string csv_cells(const Summary& summary) {
  return fmt::format("{},{},{},{}", csv_cell(summary.mean), csv_cell(summary.median),
                     csv_cell(summary.q05), csv_cell(summary.q95));
}

std::string as_csv(const Ensemble& ensemble) {
  std::string text =
      "updates,runs,error_mean,error_median,error_q05,error_q95,optimal_policy_fraction,"
      "overflowed_runs,policy_value_mean,policy_value_median,policy_value_q05,"
      "policy_value_q95,optimal_value,episode_reward\n";
  for (const Checkpoint& checkpoint : ensemble.checkpoints) {
    text += fmt::format(
        "{},{},{},{},{},{},{},{}\n", checkpoint.updates, checkpoint.errors.size(),
        csv_cells(checkpoint.error), csv_cell(checkpoint.optimal_policy_fraction),
        overflowed(checkpoint),
        csv_cells(checkpoint.policy_value.value_or(
            Summary{unknown, unknown, unknown, unknown})),
        csv_cell(ensemble.optimal_value), csv_cell(checkpoint.episode_reward));
  }
  return text;
}

// How well Q* is known, and what that leaves unknown.
std::string accuracy(const Ensemble& ensemble) {
  const std::string bound = rounded_up(ensemble.error_bound);
  if (ensemble.doubt == Doubt::values) {
    return fmt::format("Q* {} in doubles, so the runs cannot be measured against it.",
                       std::isinf(ensemble.error_bound) ? "could not be bounded"
                                                        : "is known only to " + bound);
  }
  std::string text = fmt::format(
      "The error is ‖Q − Q*‖ over the reachable states, with Q* known to {}.", bound);
  const auto withheld = [](const Checkpoint& checkpoint) {
    return std::isnan(checkpoint.optimal_policy_fraction);
  };
  if (std::ranges::none_of(ensemble.checkpoints, withheld)) return text;
  return text + "\nWhether a policy is optimal everywhere is unknown: " +
         (ensemble.doubt == Doubt::gaps
              ? "that bound cannot separate some actions."
              : "greedy actions may loop for ever (see shortest-path-model).");
}

std::string headline(const Ensemble& ensemble, const Objective& objective) {
  if (ensemble.checkpoints.empty()) return "";
  const Checkpoint& last = ensemble.checkpoints.back();
  if (!last.policy_value) return "";
  return fmt::format(
      "From the start the greedy policy {} {} (median {}), and the optimum is {}.\n\n",
      objective.is_cost() ? "costs" : "is worth", brief(last.policy_value->mean),
      brief(last.policy_value->median), brief(ensemble.optimal_value));
}

std::string for_people(const Ensemble& ensemble, const LearnRequest& request) {
  const Objective& objective = request.problem.objective;
  Rows rows{{"updates", "runs", value_heading(objective), "5%", "95%",
             objective.is_cost() ? "episode cost" : "episode reward", "mean error", "5%",
             "95%", "optimal everywhere"}};
  for (const Checkpoint& checkpoint : ensemble.checkpoints) {
    const auto& value = checkpoint.policy_value;
    const double reward = checkpoint.episode_reward;
    rows.push_back(
        {std::to_string(checkpoint.updates), std::to_string(checkpoint.errors.size()),
         value ? brief(value->mean) : "-", value ? brief(value->q05) : "-",
         value ? brief(value->q95) : "-", std::isnan(reward) ? "-" : brief(reward),
         brief(checkpoint.error.mean), brief(checkpoint.error.q05),
         brief(checkpoint.error.q95),
         brief(100 * checkpoint.optimal_policy_fraction, "%")});
  }
  return fmt::format(
      "{}{}\n{}\nThe last four columns count every reachable state, wherever the policy "
      "goes.\nSeed {}; {:.3g} million updates a second.\n",
      headline(ensemble, objective), table_text(rows), accuracy(ensemble),
      request.options.seed, ensemble.updates_per_second / 1e6);
}

void tell_notices(const Ensemble& ensemble, Host& host) {
  if (ensemble.stopped) {
    host.notice("interrupted; each checkpoint says how many runs it covers");
  }
  const auto first = std::ranges::find_if(
      ensemble.checkpoints, [](const Checkpoint& c) { return overflowed(c) > 0; });
  if (first != ensemble.checkpoints.end()) {
    host.notice(fmt::format(
        "{} of {} runs had overflowed by update {}, and their error counts as infinite. "
        "Steps above 1 overshoot the target; try smaller ones",
        overflowed(*first), first->errors.size(), first->updates));
  }
}

Ensemble measure(const LearnRequest& request) try {
  return in_the_users_terms(learn(request.problem.mdp, request.setup, request.options),
                            request.problem.objective);
} catch (const UnsettledLoop& error) {
  throw refusal(request.problem.mdp, request.problem.objective, error.loop());
}

Answer run(const Arguments& arguments, Host& host) {
  const LearnRequest request = learn_request(setup_of(arguments), arguments, host);
  const Ensemble ensemble = measure(request);
  tell_notices(ensemble, host);
  Answer answer{arguments.has(option::json)
                    ? json_text(as_json(ensemble, request.options))
                    : for_people(ensemble, request),
                ensemble.stopped ? Exit::interrupted : Exit::passed};
  const auto result = arguments.text(option::csv);
  if (result && !ensemble.checkpoints.empty()) answer.files[*result] = as_csv(ensemble);
  return answer;
}

const Registration registration{
    "learn",
    "Run a learner many times, and measure its policy and its error",
    {{option::model}, model_options(), setup_options(), ensemble_options()},
    run};

}  // namespace
}  // namespace qproof::front
