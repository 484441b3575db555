// What a run keeps for each pair and for each state.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "qproof/model.hpp"
#include "qproof/setup.hpp"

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

  // Reads all the values, in loops without a branch to mispredict. Even if the values
  // have overflowed, `greedy` lies within `all`.
  void rank(const Cell* cells, Choices all, Ties ties) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const Pair end = all.first + all.count;
    double top = -infinity;
    double second = -infinity;
    for (Pair i = all.first; i < end; ++i) {
      second = std::max(second, std::min(top, cells[i].q));
      top = std::max(top, cells[i].q);
    }
    Pair first = all.first;
    Pair before = 1;
    for (Pair i = all.first; i + 1 < end; ++i) {
      before &= cells[i].q == top ? 0 : 1;
      first += before;
    }
    *this = {top, top > second ? second : infinity, {first, 1}, 0};
    if (top > second || ties == Ties::first) return;

    std::uint32_t count = 0;
    std::uint64_t lost = 0;  // What does not fit in `skips`.
    for (Pair i = all.first; i < end; ++i) {
      const std::uint64_t tied = cells[i].q == top ? 1 : 0;
      const std::uint64_t skipped = tied * (i - first - count);
      skips |= skipped << 4 * (count % 16);
      lost |= count < 16 ? skipped / 16 : skipped;
      count += tied;
    }
    greedy = {lost == 0 ? first : scattered, std::max(count, 1U)};
  }
};

}  // namespace qproof::learner
