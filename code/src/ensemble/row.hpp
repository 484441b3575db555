// What a run keeps for each pair and for each state.
#pragma once

#include <cstdint>
#include <limits>

#include "qproof/model.hpp"

namespace qproof::learner {

struct Cell {
  double q;
  double visits;
};

// So many pairs, from `first` on.
struct Choices {
  Pair first;
  std::uint32_t count;
};

// What a step must know of the values of a state. Few updates change which actions are
// greedy, so few steps read all the values, however many there are.
struct alignas(32) Row {
  // Stands for `greedy.first` if `skips` cannot describe the greedy pairs.
  static constexpr Pair scattered = std::numeric_limits<Pair>::max();

  double best;
  // While `best` is above this bound on the other values, `greedy` stands. It is infinite
  // if there is a tie, which any change may break.
  double rival;
  Choices greedy;
  // Greedy pair number j is greedy.first + j + (hexadecimal digit j of this).
  std::uint64_t skips;
};

}  // namespace qproof::learner
