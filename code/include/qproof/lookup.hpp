/// \file
/// States and pairs by name. The two ways to store an accent count as one.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "qproof/model.hpp"
#include "qproof/text.hpp"

namespace qproof {

/// The first state with this name, by a search through all of them.
template <Field T>
std::optional<State> find_state(const Model<T>& model, std::string_view name) {
  const std::string wanted = composed(name);
  for (State s = 0; s < model.states(); ++s) {
    if (composed(model.state_name(s)) == wanted) return s;
  }
  return std::nullopt;
}

/// The first pair of state `s` whose action has this name.
template <Field T>
std::optional<Pair> find_pair(const Model<T>& model, State s, std::string_view action) {
  const std::string wanted = composed(action);
  for (const Pair i : model.pairs_of(s)) {
    if (composed(model.action_name(i)) == wanted) return i;
  }
  return std::nullopt;
}

/// Finds many states, each in constant time.
class StateIndex {
 public:
  /// Copies the names of the model's states.
  template <Field T>
  explicit StateIndex(const Model<T>& model)
      : StateIndex(model.states(),
                   [&](State s) -> std::string_view { return model.state_name(s); }) {}

  /// The same as `find_state`.
  std::optional<State> find(std::string_view name) const;

 private:
  StateIndex(State states, const std::function<std::string_view(State)>& name_of);

  struct Names;
  std::shared_ptr<const Names> names_;
};

}  // namespace qproof
