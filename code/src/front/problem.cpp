#include "front/problem.hpp"

#include <fmt/format.h>

#include <memory>
#include <optional>
#include <utility>

#include "qproof/error.hpp"
#include "qproof/objective.hpp"
#include "qproof/read.hpp"
#include "qproof/terminal.hpp"
#include "qproof/text.hpp"
#include "read/owned_text.hpp"

namespace qproof::front {
namespace {

using Notices = std::vector<std::string>;

template <Field T>
T discount(const Arguments& arguments) {
  if (!arguments.has(option::gamma) && !arguments.has(option::reach)) {
    throw BadInput("a model needs a discount, which is 1 for the total reward",
                   {{Setting::discount}});
  }
  const std::string text = arguments.text(option::gamma).value_or("1");
  const auto gamma = parse_number<Rational>(text);
  if (!gamma || *gamma < 0 || *gamma > 1) {
    throw BadInput(fmt::format(
        "--gamma is {}. Write a discount from 0 to 1 with a decimal point, such as 0.99",
        quote(text)));
  }
  // Rounded once, as the error bound of solve() assumes.
  const auto rounded = static_cast<T>(*gamma);
  if (rounded == 1 && *gamma < 1) {
    throw BadInput(fmt::format("--gamma {} rounds to 1. Use at most 15 nines", text));
  }
  return rounded;
}

ReadOptions read_options(const Arguments& arguments) {
  return {arguments.text(option::reward), arguments.has(option::normalize),
          arguments.has(option::reach)};
}

template <Field T>
Notices notices_of(const ModelFile<T>& file) {
  Notices notices = file.notices;
  for (std::size_t k = 0; k < notices.size(); ++k) {
    if (file.caveats[k].kind != Caveat::Kind::no_rewards) continue;
    notices[k] +=
        ". For the chance of entering some states, use " + typed({Setting::reach});
  }
  return notices;
}

template <Field T>
void note_lost_rewards(const Model<T>& model, const std::vector<State>& terminal,
                       Notices& notices) {
  const auto pays = [&](Pair i) {
    return std::ranges::any_of(
        model.outcomes(i), [](const Outcome<T>& outcome) { return outcome.reward != 0; });
  };
  std::vector<std::string> paying;
  for (const State s : terminal) {
    if (std::ranges::any_of(model.pairs_of(s), pays))
      paying.push_back(model.state_name(s));
  }
  if (paying.empty()) return;
  notices.push_back(fmt::format(
      "--terminal ends the episode on entering {}, so the rewards of acting there are "
      "never earned. To count one, put it on the outcomes that enter the state",
      quote_some(paying)));
}

// Applies --reach, --terminal and --start, in that order.
template <Field T>
void apply_state_lists(ModelFile<T>& file, const Arguments& arguments,
                       Objective& objective, Notices& notices) {
  Model<T>& model = file.model;
  // Naming every state of a large model takes time, so it waits until one is asked for.
  std::optional<Vocabulary> words;
  const auto listed = [&](const Option& option, const Keyword& keyword) {
    if (!words)
      words.emplace(Vocabulary{StateIndex(model), file.labels, model.state_name(0)});
    return words->listed(arguments, option, keyword);
  };
  const auto require_actions = [&](const Option& option) {
    if (model.pairs() > 0) return;
    throw BadInput(
        fmt::format("{} leaves no state with an action. Name fewer states", option.name));
  };
  if (arguments.has(option::reach)) {
    objective.targets = listed(option::reach, {"absorbing", absorbing_states(model)});
    if (objective.targets.empty()) {
      throw BadInput(
          "--reach absorbing names no state, since none only loops. List the states");
    }
    model = reachability(model, objective.targets, file.endings);
    require_actions(option::reach);
  }
  if (arguments.has(option::terminal)) {
    const auto terminal =
        listed(option::terminal, {"absorbing", absorbing_states(model)});
    if (objective.targets.empty()) note_lost_rewards(model, terminal, notices);
    model = with_terminal(model, terminal);
    require_actions(option::terminal);
  }
  if (arguments.has(option::start)) {
    file.start = listed(option::start, {"all", start_states(model, {})});
    file.start_weights.clear();
  }
}

template <Field T>
Problem<T> problem_of(ModelFile<T> file, T gamma, const Arguments& arguments,
                      Notices& notices) {
  Objective objective{arguments.has(option::minimize)};
  apply_state_lists(file, arguments, objective, notices);
  if (objective.minimize) file.model = negated(file.model);
  return {{std::move(file.model), std::move(gamma)},
          std::move(file.start),
          objective,
          std::move(file.start_weights),
          file.horizon,
          std::move(file.labels)};
}

}  // namespace

double discount_of(const Arguments& arguments) { return discount<double>(arguments); }

template <Field T>
Problem<T> load(const std::string& path, const Arguments& arguments, Host& host,
                std::size_t most_bytes) {
  const T gamma = discount<T>(arguments);
  const bool keep_bytes = std::same_as<T, double> && gamma == 1;
  std::string bytes = read_bytes(path, std::min(most_bytes, largest_file));
  const ReadOptions options = read_options(arguments);
  ModelFile<T> file = keep_bytes
                          ? parse_model<T>(bytes, path, options)
                          : read::parse_owned<T>(std::exchange(bytes, {}), path, options);
  for (const std::string& notice : notices_of(file)) host.notice(notice);

  Notices notices;
  Problem<T> problem = problem_of(std::move(file), gamma, arguments, notices);
  for (const std::string& notice : notices) host.notice(notice);
  if (keep_bytes) {
    problem.exactly = [bytes = std::make_shared<const std::string>(std::move(bytes)),
                       path, arguments] {
      Notices already_told;
      return problem_of(parse_model<Rational>(*bytes, path, read_options(arguments)),
                        Rational(1), arguments, already_told)
          .mdp;
    };
  }
  return problem;
}

template Problem<double> load(const std::string&, const Arguments&, Host&, std::size_t);
template Problem<Rational> load(const std::string&, const Arguments&, Host&, std::size_t);

Setup setup_of(const Arguments& arguments, Schedule step, Schedule explore) {
  return {.step = std::move(step),
          .explore = std::move(explore),
          .horizon = arguments.count(option::horizon, 1),
          .target_rule = arguments.choice(option::rule) == 0 ? TargetRule::q_learning
                                                             : TargetRule::sarsa,
          .ties = arguments.choice(option::ties) == 0 ? Ties::random : Ties::first,
          .truncation = arguments.choice(option::truncation) == 0 ? Truncation::bootstrap
                                                                  : Truncation::terminal};
}

Setup setup_of(const Arguments& arguments) {
  const bool softmax = arguments.has(option::softmax);
  if (softmax == arguments.has(option::explore)) {
    throw BadInput(
        softmax ? "--explore and --softmax are two ways to explore. Give only one"
                : "--explore is required, such as --explore 0.1, or else --softmax");
  }
  Setup setup = setup_of(
      arguments, Schedule(arguments.text(option::step).value_or("")),
      Schedule(arguments.text(softmax ? option::softmax : option::explore).value_or("")));
  if (softmax) setup.exploration_rule = ExplorationRule::softmax;
  return setup;
}

void set_episodes(Setup& setup, const Problem<double>& problem) {
  setup.start = problem.start;
  setup.start_weights = problem.start_weights;
  if (!setup.horizon) setup.horizon = problem.horizon;
}

}  // namespace qproof::front
