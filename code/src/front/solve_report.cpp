#include "front/solve_report.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "front/json.hpp"
#include "front/phrases.hpp"
#include "front/table.hpp"
#include "qproof/bellman.hpp"
#include "qproof/text.hpp"

namespace qproof::front {
namespace {

double shown_value(const Solved& found, State s) {
  return found.objective.value(s, value(found.mdp, found.optimum.q, s)) + 0.0;
}

// An exact value may be finite and yet overflow a double.
bool is_infinite(const Solved& found, State s) {
  if (!std::isinf(shown_value(found, s))) return false;
  return !found.exact || found.exact->infinite[found.optimum.policy[s]];
}

std::vector<Pair> best_pairs(const Solved& found, State s) {
  std::vector<Pair> pairs = greedy(found.mdp, found.optimum, s);
  if (found.exact) {
    const Table<Rational>& q = found.exact->q;
    std::erase_if(pairs, [&](Pair i) { return q[i] != q[found.optimum.policy[s]]; });
  }
  return pairs;
}

std::string exact_value(const Solved& found, const ExactOptimum& exact, State s) {
  const bool acts = !found.mdp.pairs_of(s).empty();
  const Rational v = acts ? exact.q[exact.policy[s]] : Rational(0);
  return found.objective.value(s, v).str();
}

std::vector<State> endless(const Solved& found) {
  if (found.mdp.gamma < 1) return {};
  return endless_states(found.mdp, found.optimum.policy);
}

// As many digits as were asked for, and no more than the bound supports.
std::string value_format(const Solved& found, std::optional<double> tolerance) {
  double largest = 0;
  for (State s = 0; s < found.mdp.states(); ++s) {
    const double size = std::abs(shown_value(found, s));
    if (std::isfinite(size)) largest = std::max(largest, size);
  }
  const double bound = found.optimum.error_bound;
  if (!tolerance && largest < 0.01 && largest > 1e7 * bound) return "{:.7e}";
  const double unit = std::max(tolerance.value_or(1e-8), bound);
  return fmt::format("{{:.{}f}}", std::clamp(std::lround(-std::log10(unit)), 2L, 15L));
}

std::string about_endless_states(const Solved& found) {
  std::vector<std::string> lost;
  std::vector<std::string> staying;
  for (const State s : endless(found)) {
    (is_infinite(found, s) ? lost : staying).push_back(found.mdp.state_name(s));
  }
  std::string text;
  if (!lost.empty()) {
    text += fmt::format(
        "The value is infinite at {}: every policy risks a loop that it cannot leave and "
        "that {} without limit.\n",
        quote_some(lost), found.objective.minimize ? "costs" : "loses");
  }
  if (!staying.empty()) {
    text += fmt::format(
        "The best policy may never end the episode from {}: it comes to a loop that {} "
        "nothing, from which no way out is better.\n",
        quote_some(staying), found.objective.minimize ? "costs" : "pays");
  }
  return text;
}

}  // namespace

// Written state by state: a tree of a large model would cost more than solving it.
std::string as_json(const Solved& found) {
  const Mdp<double>& mdp = found.mdp;
  const std::vector<State> going_on = endless(found);
  std::string text = fmt::format(R"({{"error_bound": {}, "seconds": {}, "states": {{)",
                                 found.optimum.error_bound, found.seconds);
  text.reserve(std::size_t{100} * mdp.states() + std::size_t{32} * mdp.pairs());
  const auto add = [&text](const auto&... parts) { (text.append(parts), ...); };
  for (State s = 0; s < mdp.states(); ++s) {
    const double v = shown_value(found, s);
    const bool infinite = is_infinite(found, s);
    add(s == 0 ? "\n  " : ",\n  ", json_string(mdp.state_name(s)), R"(: {"value": )",
        json_number(v));
    if (infinite) add(R"(, "infinite": )", v > 0 ? "1" : "-1");
    if (found.exact) {
      add(R"(, "exact_value": )",
          infinite ? "null" : json_string(exact_value(found, *found.exact, s)));
    }
    add(R"(, "q": {)");
    for (const char* comma = ""; const Pair i : mdp.pairs_of(s)) {
      add(std::exchange(comma, ", "), json_string(mdp.action_name(i)), ": ",
          json_number(found.objective.shown(found.optimum.q[i])));
    }
    add(R"(}, "greedy": [)");
    for (const char* comma = ""; const Pair i : best_pairs(found, s)) {
      add(std::exchange(comma, ", "), json_string(mdp.action_name(i)));
    }
    const bool acts = !mdp.pairs_of(s).empty();
    add(R"(], "policy": )",
        acts ? json_string(mdp.action_name(found.optimum.policy[s])) : "null");
    if (mdp.gamma == 1) {
      add(R"(, "ends": )", std::ranges::binary_search(going_on, s) ? "false" : "true");
    }
    add("}");
  }
  add("\n}}\n");
  return text;
}

std::string for_people(const Solved& found, std::optional<double> tolerance) {
  const Mdp<double>& mdp = found.mdp;
  const std::string format = value_format(found, tolerance);
  Rows rows{{"state", found.objective.is_cost() ? "cost" : "value", "greedy"}};
  const bool with_policy =
      mdp.gamma == 1 ||
      std::ranges::any_of(std::views::iota(State{0}, mdp.states()),
                          [&](State s) { return best_pairs(found, s).size() > 1; });
  if (with_policy) rows[0].emplace_back("policy");
  if (found.exact) rows[0].push_back("exact " + rows[0][1]);
  for (State s = 0; s < mdp.states(); ++s) {
    const double v = shown_value(found, s);
    std::vector<std::string> names;
    for (const Pair i : best_pairs(found, s))
      names.push_back(printable(mdp.action_name(i)));
    auto& row = rows.emplace_back();
    row = {mdp.state_name(s), fmt::format(fmt::runtime(format), v),
           names.empty() ? "(terminal)" : fmt::to_string(fmt::join(names, ", "))};
    if (std::isinf(v) && !is_infinite(found, s)) row[1] = "(beyond a double)";
    if (with_policy)
      row.push_back(names.empty() ? "" : mdp.action_name(found.optimum.policy[s]));
    if (found.exact)
      row.push_back(is_infinite(found, s) ? row[1] : exact_value(found, *found.exact, s));
  }
  const std::string accuracy =
      found.exact ? "Exact" : "‖Q − Q*‖ ≤ " + rounded_up(found.optimum.error_bound);
  return fmt::format("{}\n{}{}; solved in {:.2g} s.\n", table_text(rows),
                     about_endless_states(found), accuracy, found.seconds);
}

}  // namespace qproof::front
