// qproof tune: races guaranteed schedules, and prints the best.
#include "qproof/tune.hpp"

#include <fmt/format.h>

#include <cmath>

#include "front/json.hpp"
#include "front/learn_request.hpp"
#include "front/loop_refusal.hpp"
#include "front/phrases.hpp"
#include "front/table.hpp"
#include "front/verdict_words.hpp"

namespace qproof::front {
namespace {

bool is_softmax(const Setup& setup) {
  return setup.exploration_rule == ExplorationRule::softmax;
}

std::string typed_schedules(const Setup& setup) {
  return typed(std::vector<Change>{{Setting::step, setup.step.text()},
                                   {explore_setting(setup), setup.explore.text()}});
}

Tuning in_the_users_terms(Tuning tuning, const Objective& objective) {
  for (Candidate& candidate : tuning.candidates) {
    candidate.policy_value = objective.shown(candidate.policy_value);
  }
  if (tuning.own) tuning.own->policy_value = objective.shown(tuning.own->policy_value);
  if (tuning.optimal_value) tuning.optimal_value = objective.shown(*tuning.optimal_value);
  return tuning;
}

// Why nothing was raced.
std::string obstacle(const Verdict& nearest, const LearnRequest& request) {
  const Judged judged{request.problem.mdp, nearest.setup, nearest,
                      request.problem.objective.minimize};
  std::string text = fmt::format(
      "Not guaranteed: no theorem of the book covers any of the schedules, so none was "
      "raced.\nWith {} this is what is missing:\n",
      typed_schedules(nearest.setup));
  for (const Judgement& judgement : nearest.judgements) {
    if (judgement.status == Status::holds) continue;
    const Assumption line = in_words(judged, judgement);
    text += fmt::format("  {} (see {}): {}\n", line.name,
                        line.counterexample.value_or(line.label), line.evidence);
    if (!judgement.remedy.empty()) {
      text += fmt::format("    Remedy: {}\n", advice(judged, judgement));
    }
  }
  return text + "With those schedules, qproof audit gives the options to type.\n";
}

Json as_json(const Candidate& candidate) {
  const Setup& setup = candidate.setup;
  return Object{{"step", setup.step.text()},
                {is_softmax(setup) ? "softmax" : "explore", setup.explore.text()},
                {"theorem", or_null(candidate.theorem)},
                {"policy_value", candidate.policy_value},
                {"error", candidate.error}};
}

Json as_json(const Tuning& tuning, const LearnRequest& request) {
  Array candidates;
  for (const Candidate& candidate : tuning.candidates) {
    candidates.push_back(as_json(candidate));
  }
  Object json{
      {"best", candidates.empty() ? Json() : candidates.front()},
      {"candidates", candidates},
      {"optimal_value", or_null(tuning.optimal_value)},
      {"obstacle", tuning.nearest ? Json(obstacle(*tuning.nearest, request)) : Json()},
      {"raced", tuning.raced},
      {"updates", request.options.updates},
      {"runs", request.options.runs},
      {"seed", request.options.seed},
      {"interrupted", tuning.stopped}};
  if (tuning.own) json["yours"] = as_json(*tuning.own);
  return json;
}

// A schedule holds commas, but no quotation mark. One that begins with a sign would be a
// formula to a spreadsheet.
std::string as_csv(const Tuning& tuning) {
  const auto cell = [](const Schedule& schedule) {
    const std::string& text = schedule.text();
    return text.find_first_of("+-") == 0 ? "\"(" + text + ")\"" : '"' + text + '"';
  };
  std::string text = "step,explore,theorem,policy_value,error\n";
  for (const auto& [setup, theorem, policy_value, error] : tuning.candidates) {
    text += fmt::format("{},{},{},{},{}\n", cell(setup.step), cell(setup.explore),
                        theorem.value_or(""), csv_cell(policy_value), csv_cell(error));
  }
  return text;
}

std::string table_of(const Tuning& tuning, const Objective& objective) {
  Rows rows{
      {"", "step", "explore", value_heading(objective), "mean error", "guaranteed by"}};
  const auto add = [&](std::string place, const Candidate& candidate) {
    const Setup& setup = candidate.setup;
    rows.push_back({std::move(place), setup.step.text(),
                    (is_softmax(setup) ? "softmax " : "") + setup.explore.text(),
                    brief(candidate.policy_value), brief(candidate.error),
                    std::string(candidate.theorem.value_or("nothing"))});
  };
  for (const Candidate& candidate : tuning.candidates) {
    add(std::to_string(rows.size()), candidate);
  }
  if (tuning.own) add("yours", *tuning.own);
  std::string text = table_text(rows) + "\n";
  if (!tuning.optimal_value) return text;
  return text +
         fmt::format("The optimum from the start is {}.\n", brief(*tuning.optimal_value));
}

std::string for_people(const Tuning& tuning, const LearnRequest& request) {
  const LearnOptions& options = request.options;
  std::string table = table_of(tuning, request.problem.objective);
  if (tuning.nearest) {
    return obstacle(*tuning.nearest, request) + (tuning.own ? "\n" + table : "");
  }
  if (tuning.candidates.empty()) return tuning.own ? table : "";
  if (tuning.stopped) return table;
  return fmt::format(
      "For {} updates, use {}\n\n{}Of {} pairs of schedules, {} with a guarantee were "
      "raced.\nThe figures are means of {} fresh runs, with seed {}.\n",
      options.updates, typed_schedules(tuning.candidates.front().setup), table,
      tuning.tried, tuning.raced, options.runs, options.seed);
}

Tuning race(const LearnRequest& request, OwnSchedules own) try {
  return in_the_users_terms(
      tune(request.problem.mdp, request.setup, request.options, own),
      request.problem.objective);
} catch (const UnsettledLoop& error) {
  throw refusal(request.problem.mdp, request.problem.objective, error.loop());
}

Answer run(const Arguments& arguments, Host& host) {
  const bool own = arguments.has(option::step);
  if (own != (arguments.has(option::explore) || arguments.has(option::softmax))) {
    throw BadInput(
        "to compare your own schedules, give both --step and --explore (or --softmax). "
        "Otherwise give neither");
  }
  const LearnRequest request = learn_request(
      own ? setup_of(arguments) : setup_of(arguments, Schedule("1"), Schedule("1")),
      arguments, host);
  const Tuning tuning =
      race(request, own ? OwnSchedules::measured : OwnSchedules::ignored);
  Answer answer{arguments.has(option::json) ? json_text(as_json(tuning, request))
                                            : for_people(tuning, request),
                tuning.nearest ? Exit::failed : Exit::passed};
  if (!tuning.candidates.empty() && std::isinf(tuning.candidates.front().policy_value)) {
    host.notice(
        "with every candidate some run's policy never ends, so only the error ranks "
        "them. Try more --updates");
  }
  if (tuning.stopped) {
    host.notice(
        tuning.candidates.empty()
            ? "interrupted in the first round, so nothing is ranked"
            : "interrupted; these led the last whole round, whose figures flatter them");
    answer.exit = Exit::interrupted;
  }
  const auto result = arguments.text(option::csv);
  if (result && !tuning.candidates.empty()) answer.files[*result] = as_csv(tuning);
  return answer;
}

const Registration registration{
    "tune",
    "Find guaranteed schedules that learn best in so many updates",
    {{option::model},
     model_options(),
     setup_options(Occurs::at_most_once),
     ensemble_options()},
    run};

}  // namespace
}  // namespace qproof::front
