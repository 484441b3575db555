// qproof audit: holds a setup against the theorems.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "front/audit_report.hpp"
#include "front/problem.hpp"
#include "qproof/lookup.hpp"
#include "qproof/terminal.hpp"

namespace qproof::front {
namespace {

constexpr Option samples{"--samples", "",
                         "With --json, also give values of the two schedules, for plots"};

// The keyword, or the states that it stands for if the file also uses that name.
std::string list_for(const Problem<double>& problem, const Change& change) {
  const Model<double>& model = problem.mdp;
  std::string keyword = change.value.value_or("");
  if (!find_state(model, keyword) && !problem.labels.contains(keyword)) return keyword;
  auto states = absorbing_states(model);
  if (change.setting == Setting::start) {
    states = start_states<double>(with_terminal(model, states), {});
  }
  std::vector<std::string> names;
  names.reserve(states.size());
  for (const State s : states) names.push_back(model.state_name(s));
  return fmt::format("{},", fmt::join(names, ","));
}

// The library's changes are to the model as it was loaded. An option replaces the one
// that was typed, so it must keep what that one said.
void keep_typed_options(std::vector<Change>& remedy, const Problem<double>& problem,
                        const Arguments& arguments) {
  for (Change& change : remedy) {
    if (change.setting == Setting::start) {
      change.value = list_for(problem, change);
    } else if (change.setting == Setting::terminal) {
      std::vector<std::string> lists = arguments.texts(option::terminal);
      for (std::string& list : lists) {
        if (list.ends_with(',')) list.pop_back();
      }
      lists.push_back(list_for(problem, change));
      change.value = fmt::to_string(fmt::join(lists, ","));
    }
  }
  std::erase_if(remedy, [&](const Change& change) {
    return change.setting == Setting::start &&
           change.value == arguments.text(option::start);
  });
}

Answer run(const Arguments& arguments, Host& host) {
  Setup setup = setup_of(arguments);
  const Problem<double> problem =
      load<double>(arguments.text(option::model).value_or(""), arguments, host);
  const Mdp<double>& mdp = problem.mdp;
  set_episodes(setup, problem);

  JudgeOptions options{.any_start = setup.start.empty(),
                       .costs = problem.objective.minimize};
  if (problem.exactly)
    options.exact = [&]() -> Model<Rational> { return problem.exactly(); };
  AuditReport report{
      {mdp, setup, judge(mdp, setup, options), problem.objective.minimize}};
  Verdict& verdict = report.verdict;
  for (Judgement& judgement : verdict.judgements) {
    keep_typed_options(judgement.remedy, problem, arguments);
  }
  for (State s = 0; s < mdp.states(); ++s) {
    if (!std::ranges::binary_search(verdict.reachable, s)) {
      report.other_states.push_back(mdp.state_name(s));
    }
  }
  // Without a discount, only a shortest-path model has a Q* that Q-learning is to find.
  if (verdict.judgements.front().status == Status::holds) {
    report.gap = smallest_gap(mdp, verdict.reachable,
                              [&](double done) { return host.progress(done); });
    report.visits = visits_to_forget_a_digit(verdict.setup.step, mdp, verdict.reachable);
  }
  return {arguments.has(option::json) ? json_text(as_json(report, arguments.has(samples)))
                                      : for_people(report),
          verdict.theorem ? Exit::passed : Exit::failed};
}

const Registration registration{
    "audit",
    "Say whether the book's theorems cover a setup",
    {{option::model}, model_options(), setup_options(), {samples}},
    run};

}  // namespace
}  // namespace qproof::front
