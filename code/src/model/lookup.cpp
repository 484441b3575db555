#include "qproof/lookup.hpp"

#include <vector>

#include "model/name_table.hpp"

namespace qproof {

struct StateIndex::Names {
  NameTable table;
  std::vector<State> first_state;  // Of each name.
};

StateIndex::StateIndex(State states,
                       const std::function<std::string_view(State)>& name_of) {
  auto names = std::make_shared<Names>();
  for (State s = 0; s < states; ++s) {
    if (names->table[name_of(s)] == names->first_state.size()) {
      names->first_state.push_back(s);
    }
  }
  names_ = std::move(names);
}

std::optional<State> StateIndex::find(std::string_view name) const {
  const auto id = names_->table.find(name);
  return id ? std::optional(names_->first_state[*id]) : std::nullopt;
}

}  // namespace qproof
