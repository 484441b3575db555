#include "diagnose/ledger.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "diagnose/interval.hpp"
#include "model/any_double.hpp"
#include "qproof/error.hpp"
#include "qproof/text.hpp"

namespace qproof::diagnosis {
namespace {

// A column that has passed through floating point turns 4 into 4.0.
std::uint32_t number_in(NameTable& table, std::string_view name) {
  if (name.find('.') != std::string_view::npos && !table.contains(name)) {
    if (const auto index = index_named(name)) return table[std::to_string(*index)];
  }
  return table[name];
}

}  // namespace

std::optional<std::uint32_t> index_named(std::string_view name) {
  const double x = parse_double(name).value_or(-1);
  if (x < 0 || x >= 1e9 || x != std::floor(x)) return std::nullopt;
  return static_cast<std::uint32_t>(x);
}

Ledger::Ledger(const Model<double>* model, double initial)
    : model_(model), initial_(initial) {
  if (model == nullptr) return;
  pairs_of_.resize(model->states());
  for (State s = 0; s < model->states(); ++s) {
    if (states_[model->state_name(s)] != s) {
      throw BadInput(fmt::format("two states are named {}", quote(model->state_name(s))));
    }
    for (const Pair i : model->pairs_of(s)) add(s, actions_[model->action_name(i)]);
  }
}

Pair Ledger::add(State s, std::uint32_t action) {
  const Pair i = pairs();
  entries_.push_back({s, action, {initial_}});
  pairs_of_[s].push_back(i);
  numbers_.emplace(std::pair{s, action}, i);
  return i;
}

State Ledger::state(std::string_view name) {
  const State s = number_in(states_, name);
  if (s == pairs_of_.size()) pairs_of_.emplace_back();
  return s;
}

Pair Ledger::pair(State s, std::string_view action) {
  const std::uint32_t a = number_in(actions_, action);
  if (const auto found = numbers_.find({s, a}); found != numbers_.end()) {
    return found->second;
  }
  if (model_ != nullptr && s >= model_->states()) {
    throw BadInput(fmt::format(
        "the model has no state {}. Write names as the model has them, such as {}",
        quote(state_name(s)), quote(state_name(0))));
  }
  if (has_model_actions(s)) {
    throw BadInput(fmt::format(
        "the model has no action {} in state {}. Write names as the model has them, such "
        "as {}",
        quote(action), quote(state_name(s)), quote(action_name(pairs_of_[s].front()))));
  }
  return add(s, a);
}

std::optional<Pair> Ledger::find_in_model(std::string_view state_name,
                                          std::string_view action) {
  const State s = state(state_name);
  const auto found = numbers_.find({s, number_in(actions_, action)});
  if (!has_model_actions(s) || found == numbers_.end()) return std::nullopt;
  return found->second;
}

double Ledger::largest(State s) const {
  double most = -infinity;
  for (const Pair i : pairs_of_[s]) most = std::max(most, entries_[i].q.value);
  return most;
}

Finding Ledger::at(Pair i, Finding finding) const {
  finding.state = state_name(entries_[i].state);
  finding.action = action_name(i);
  return finding;
}

}  // namespace qproof::diagnosis
