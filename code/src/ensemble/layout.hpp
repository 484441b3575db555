// A model and a setup, arranged so that an update touches few cache lines.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "ensemble/pages.hpp"
#include "ensemble/row.hpp"
#include "learner/starts.hpp"
#include "qproof/model.hpp"
#include "qproof/setup.hpp"

namespace qproof::learner {

// A column of an alias table with its two outcomes written out.
struct alignas(32) Branch {
  std::uint64_t threshold;
  std::array<State, 2> next;
  std::array<double, 2> reward;
};

// What all runs share of a state.
struct Site {
  Choices all;
  std::uint32_t offset;
  std::uint32_t columns;

  // The branches that a random word may pick lie together, whatever the action.
  std::size_t branch(std::size_t column, Pair i) const {
    return offset + column * all.count + i;
  }
};

// Vectors read the records as 64-bit words.
static_assert(sizeof(Branch) == 32 && sizeof(Site) == 16 && sizeof(Row) == 32 &&
              std::endian::native == std::endian::little);

struct Layout {
  Layout(const Mdp<double>& mdp, const Setup& setup);

  std::size_t bytes_per_run() const {
    return sites.size() * sizeof(Row) + (pairs + 1) * sizeof(Cell);
  }

  double gamma;
  Starts starts;
  std::uint64_t time_limit;
  Truncation truncation;
  bool sarsa;
  bool softmax;
  Ties ties;
  // Stands for the cemetery: one more state, with one action that loops and is worth 0.
  State end;
  Pair pairs;
  std::uint32_t most_actions = 1;
  std::vector<Site> sites;
  Pages<Branch> branches;
};

}  // namespace qproof::learner
