#include "front/learn_request.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "qproof/error.hpp"
#include "qproof/series.hpp"
#include "qproof/text.hpp"
#include "qproof/verdict.hpp"

namespace qproof::front {
namespace {

LearnOptions options_of(const Arguments& arguments) {
  LearnOptions options;
  options.runs = static_cast<std::size_t>(
      std::min<std::uint64_t>(arguments.count(option::runs, 1).value_or(options.runs),
                              std::numeric_limits<std::size_t>::max()));
  options.updates = arguments.count(option::updates, 1).value_or(options.updates);
  options.seed = arguments.count(option::seed, 0).value_or(options.seed);
  options.threads = static_cast<unsigned>(
      std::min<std::uint64_t>(arguments.count(option::threads, 1).value_or(0), 1024));
  return options;
}

// Whether every run will meet a value outside the range, so that waiting for it is
// pointless. A run reaches each t up to its length, but perhaps no other n or k than 1.
bool surely_leaves(const Schedule& schedule, Range range, const LearnOptions& options) {
  const auto violation = prove_range(schedule, range).violation;
  return violation && std::ranges::all_of(violation->counts, [&](const auto& count) {
           const std::uint64_t last = count.first == Variable::t ? options.updates : 1;
           return count.second <= static_cast<double>(last);
         });
}

void refuse_hopeless_schedules(const Setup& setup, const LearnOptions& options) {
  const double alpha = setup.step({});
  if (!std::isfinite(alpha) || alpha < 0 ||
      surely_leaves(setup.step, Range::nonnegative, options)) {
    require_step(setup.step);
  }
  if (const double rate = setup.explore({});
      std::isnan(rate) || rate < 0 ||
      surely_leaves(setup.explore, Range::defined, options)) {
    require_rate(setup.explore, explore_setting(setup));
  }
}

}  // namespace

double initial_value(const std::string& text) {
  if (const auto value = parse_number<double>(text)) return *value;
  throw BadInput(
      fmt::format("--initial is {}. Write one number, such as 0 or 1.5", quote(text)));
}

LearnRequest learn_request(Setup setup, const Arguments& arguments, Host& host) {
  LearnOptions options = options_of(arguments);
  const double initial = initial_value(arguments.text(option::initial).value_or("0"));
  refuse_hopeless_schedules(setup, options);
  const std::string path = arguments.text(option::model).value_or("");
  if (const auto result = arguments.text(option::csv))
    host.require_writable(*result, path);

  Problem<double> problem = load<double>(path, arguments, host);
  set_episodes(setup, problem);
  if (setup.start.empty()) {
    require_any_start(problem.mdp);
    host.notice(
        "no start is named, so episodes start uniformly among all states (see --start)");
  }
  options.initial = problem.objective.shown(initial);
  if (problem.exactly) options.exact = problem.exactly;
  options.progress = [&host](double done) {
    // Until an update is made there is nothing to keep, and Ctrl-C ends the program.
    if (done > 0) host.allow_partial_answer();
    return host.progress(done);
  };
  return {std::move(problem), std::move(setup), std::move(options)};
}

std::string value_heading(const Objective& objective) {
  return objective.is_cost() ? "policy cost" : "policy value";
}

}  // namespace qproof::front
