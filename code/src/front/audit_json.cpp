// The report of qproof audit, for programs.
#include <algorithm>
#include <cmath>
#include <limits>

#include "front/audit_report.hpp"
#include "front/options.hpp"

namespace qproof::front {
namespace {

Json options_json(const std::vector<Change>& changes) {
  return changes.empty() ? Json() : Json(typed(changes));
}

Object assumption_json(const Judged& judged, const Judgement& judgement) {
  const Assumption line = in_words(judged, judgement);
  return {{"name", line.name},
          {"label", line.label},
          {"status", word_for(line.status)},
          {"evidence", line.evidence},
          {"counterexample", or_null(line.counterexample)},
          {"remedy", or_null(line.remedy)},
          {"advice", line.remedy ? Json(advice(judged, judgement)) : Json()},
          {"options", options_json(judgement.remedy)},
          {"changes", changes_json(judgement.remedy)}};
}

Json gap_json(const std::optional<ActionGap>& gap, const Model<double>& model) {
  if (!gap) return {};
  const auto& pair = gap->pair;
  return Object{{"gap", pair ? Json(gap->gap) : Json()},
                {"state", pair ? Json(model.state_name(model.state_of(*pair))) : Json()},
                {"action", pair ? Json(model.action_name(*pair)) : Json()},
                {"error_bound", gap->error_bound},
                {"ties", gap->ties}};
}

Json visits_json(const std::optional<Visits>& visits) {
  if (!visits) return {};
  return Object{{"visits", visits->count},
                {"enough", visits->enough},
                {"estimated", visits->estimated}};
}

Json overshoot_json(const Verdict& verdict) {
  if (!verdict.overshoot) return {};
  const auto& cap = verdict.cap;
  return Object{{"largest", verdict.overshoot->largest},
                {"until", verdict.overshoot->last},
                {"options", cap ? Json(typed(*cap)) : Json()},
                {"changes", cap ? changes_json({*cap}) : Array()}};
}

// For plots: 20 counts a decade, up to the most updates that learn can make.
Object samples_json(const Schedule& schedule, double least, double most) {
  Array variables;
  for (const Variable variable : {Variable::n, Variable::t, Variable::k}) {
    if (schedule.uses(variable)) variables.emplace_back(word_for(variable));
  }
  Array values;
  double last = 0;
  for (int i = 0; i <= 300; ++i) {
    const double m = std::round(std::pow(10.0, i / 20.0));
    if (m > last)
      values.push_back(Array{m, std::clamp(schedule({m, m, m}), least, most)});
    last = m;
  }
  return {{"variables", variables}, {"values", values}};
}

}  // namespace

Array changes_json(const std::vector<Change>& changes) {
  Array listed;
  for (const Change& change : changes) {
    listed.push_back(Object{{"option", option_for(change.setting).name},
                            {"value", or_null(change.value)},
                            {"typed", typed(change)}});
  }
  return listed;
}

Object as_json(const AuditReport& report, bool samples) {
  const Verdict& verdict = report.verdict;
  Array assumptions;
  for (const Judgement& judgement : verdict.judgements) {
    assumptions.push_back(assumption_json(report, judgement));
  }
  Json remedied;
  if (verdict.theorem_if_remedied) {
    remedied = Object{{"theorem", *verdict.theorem_if_remedied},
                      {"options", options_json(all_remedies(verdict))},
                      {"changes", changes_json(all_remedies(verdict))}};
  }
  Object json{
      {"verdict", verdict.theorem ? "guaranteed" : "not_guaranteed"},
      {"theorem", or_null(verdict.theorem)},
      {"shortfall", verdict.theorem ? Json() : Json(shortfall(verdict))},
      {"remedied", remedied},
      {"assumes", assumed_of_program},
      {"reachable_states", verdict.reachable.size()},
      {"assumptions", assumptions},
      {"smallest_action_gap", gap_json(report.gap, report.mdp)},
      {"to_forget_a_digit", visits_json(report.visits)},
      {"steps_above_one", overshoot_json(verdict)},
      {"other_states", Array(report.other_states.begin(), report.other_states.end())},
      {"size", Object{{"states", report.mdp.states()},
                      {"pairs", report.mdp.pairs()},
                      {"transitions", report.mdp.transitions()},
                      {"start_states", report.setup.start.size()}}}};
  if (samples) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const bool softmax = report.setup.exploration_rule == ExplorationRule::softmax;
    json["samples"] = Object{
        {"step", samples_json(report.setup.step, -infinity, infinity)},
        {"explore", samples_json(report.setup.explore, 0, softmax ? infinity : 1)}};
  }
  return json;
}

}  // namespace qproof::front
