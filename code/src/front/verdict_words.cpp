#include "front/verdict_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "front/options.hpp"

namespace qproof {
namespace front {
namespace {

std::string name_of(Hypothesis hypothesis) {
  constexpr std::array names{"discount",   "rewards",  "reach", "exploration",
                             "step range", "step sum", "noise", "target"};
  return names[static_cast<std::size_t>(hypothesis)];
}

std::string step_advice(const Judgement& judgement) {
  if (judgement.reason == Reason::steps_above_one) return "cap the step sizes";
  if (judgement.reason == Reason::step_summable)
    return "let the step sizes decay more slowly";
  if (judgement.hypothesis == Hypothesis::noise)
    return "let the step sizes decay like a power";
  return "use step sizes that the book covers";
}

std::string purpose(const Judged& judged, const Judgement& judgement,
                    const Change& change) {
  switch (change.setting) {
    case Setting::discount:
      return "discount, which changes the values and may change the best policy";
    case Setting::minimize:
      return "minimise, if the numbers are costs";
    case Setting::terminal:
      return "end episodes at the states that only loop with reward 0";
    case Setting::start:
      return "start in the others";
    case Setting::horizon:
      return judged.setup.horizon ? "lengthen the episodes" : "restart at a time limit";
    case Setting::step:
      return step_advice(judgement);
    case Setting::explore:
      return judged.setup.target_rule == TargetRule::sarsa ? "explore as the theorem asks"
                                                           : "give the rate a floor";
    case Setting::softmax:
      return "give the temperature a floor on the scale of the values";
    case Setting::truncation:
      return "bootstrap at the time limit";
    default:
      return "use the target of Q-learning";
  }
}

Audit audit_in_words(const Mdp<double>& mdp, const Setup& setup, bool any_start) {
  const Judged judged{mdp, setup, judge(mdp, setup, {any_start})};
  const Verdict& verdict = judged.verdict;
  Audit worded{std::optional<std::string>(verdict.theorem),
               verdict.reachable,
               {},
               verdict.setup.step};
  for (const Judgement& judgement : verdict.judgements) {
    worded.assumptions.push_back(in_words(judged, judgement));
  }
  return worded;
}

}  // namespace

std::string advice(const Judged& judged, const Judgement& judgement) {
  std::vector<std::string> purposes;
  purposes.reserve(judgement.remedy.size());
  for (const Change& change : judgement.remedy) {
    purposes.push_back(purpose(judged, judgement, change));
  }
  return fmt::to_string(fmt::join(purposes, ", and "));
}

std::string typed(const std::vector<Change>& changes) {
  std::vector<std::string> words;
  words.reserve(changes.size());
  for (const Change& change : changes) words.push_back(typed(change));
  return fmt::to_string(fmt::join(words, " "));
}

Assumption in_words(const Judged& judged, const Judgement& judgement) {
  Assumption worded{name_of(judgement.hypothesis), std::string(judgement.label),
                    judgement.status, evidence(judged, judgement),
                    std::optional<std::string>(judgement.counterexample)};
  if (!judgement.remedy.empty()) {
    worded.remedy = advice(judged, judgement) + ": " + typed(judgement.remedy);
  }
  return worded;
}

std::string shortfall(const Verdict& verdict) {
  return std::ranges::count(verdict.judgements, Status::fails, &Judgement::status) > 0
             ? "no theorem of the book applies, though Q may still converge"
             : "no assumption fails, but it could not be shown that a theorem applies";
}

}  // namespace front

Audit audit(const Mdp<double>& mdp, const Setup& setup) {
  return front::audit_in_words(mdp, setup, false);
}

Audit audit_any_start(const Mdp<double>& mdp, const Setup& setup) {
  return front::audit_in_words(mdp, setup, true);
}

}  // namespace qproof
