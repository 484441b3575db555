#include "schedule/witness.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace qproof {
namespace {

// Whether the text is a schedule whose values are proved to be fit for steps.
bool serves_as_step(const std::string& text) try {
  return prove_range(Schedule(text), Range::nonnegative).status == Status::holds;
} catch (const BadInput&) {
  return false;
}

}  // namespace

std::map<Variable, double> counts_used(const Schedule& schedule, Counts counts) {
  std::map<Variable, double> used{
      {Variable::n, counts.n}, {Variable::t, counts.t}, {Variable::k, counts.k}};
  std::erase_if(used, [&](const auto& count) { return !schedule.uses(count.first); });
  return used;
}

std::string describe(const Violation& violation) {
  constexpr std::array words{"undefined", "not finite", "negative", "0", "not positive"};
  std::string text = words.at(static_cast<std::size_t>(violation.kind));
  if (violation.kind == Violation::Kind::negative && violation.value) {
    text += fmt::format(" ({:.3g})", *violation.value);
  }
  std::vector<std::string> places;
  for (const auto& [variable, count] : violation.counts) {
    if (std::isinf(count))
      return fmt::format("{} for all large {}", text, word_for(variable));
    places.push_back(fmt::format("{} = {}", word_for(variable), count));
  }
  return places.empty() ? text : fmt::format("{} at {}", text, fmt::join(places, ", "));
}

BadInput bad_step(const Schedule& step, const Violation& violation) {
  const bool negative = violation.kind == Violation::Kind::negative;
  const bool at_once = !violation.counts.empty() &&
                       std::ranges::all_of(violation.counts, [](const auto& count) {
                         return count.second == 1;
                       });
  std::vector<Change> remedies;
  const std::string bounded = (negative ? "max(0, " : "min(1, ") + step.text() + ")";
  if (serves_as_step(bounded)) remedies.push_back({Setting::step, bounded});
  remedies.push_back({Setting::step, "1/n^0.8"});
  return BadInput(
      fmt::format("the step size '{}' is {}, but each must be finite and at least 0{}",
                  step.text(), describe(violation),
                  at_once && !negative
                      ? ". Counts start at 1, so 1/log(n), say, has to be 1/log(n+1)"
                      : ""),
      remedies);
}

const char* rate_noun(Setting setting) {
  return setting == Setting::softmax ? "temperature" : "exploration rate";
}

BadInput bad_rate(const Schedule& rate, const Violation& violation, Setting setting) {
  return BadInput(
      fmt::format("the {} '{}' is {}. Keep what is under log and sqrt above 0, as in "
                  "sqrt(max(0, 1 - k/100))",
                  rate_noun(setting), rate.text(), describe(violation)),
      {{setting, "0.1"}});
}

}  // namespace qproof
