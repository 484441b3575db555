// A few runs that advance in step. One run is a chain of look-ups, each waiting for the
// last; with several, the processor always has something to do.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "ensemble/earnings.hpp"
#include "ensemble/lanes.hpp"
#include "ensemble/layout.hpp"
#include "ensemble/pages.hpp"
#include "ensemble/rate.hpp"
#include "ensemble/row.hpp"
#include "learner/draws.hpp"
#include "qproof/random.hpp"
#include "qproof/table.hpp"

namespace qproof::learner {

// The two schedules. They fill in as they are used, so each thread has its own.
struct Rates {
  Rates(const Setup& setup, std::uint64_t updates);
  std::uint64_t updates;  // Of a whole run.
  Rate step;
  Rate explore;
};

struct Batch {
  static constexpr std::uint64_t no_plan = ~std::uint64_t{0};

  // Starts the runs numbered from `first_run`.
  Batch(const Layout& layout, Rates& rates, const Table<double>& initial,
        std::uint64_t seed, std::size_t first_run, std::size_t lanes);

  // Makes this many updates in every run. It is in kernel.cpp.
  void advance(Rates& rates, std::uint64_t updates);

  // Begins the next episode of a run that has made `done` updates.
  void restart(Rates& rates, std::size_t lane, std::uint64_t done) {
    if (done > 0) earnings[lane] += {std::exchange(earned[lane], 0), 1};
    state[lane] = layout.starts.draw(spare[lane]);
    row[lane] = first_row[lane] + state[lane];
    planned[lane] = no_plan;
    deadline[lane] = done + layout.time_limit;
    const double k = ++episode[lane];
    // An episode that never begins must not have its values refused.
    if (done == rates.updates) return;
    if (rates.step.clock() == Clock::k) alpha[lane] = rates.step(k);
    if (rates.explore.clock() == Clock::k) epsilon[lane] = rates.explore(k);
  }

  // The ε-greedy pair of one run, in the cases that a vector of them cannot settle.
  Pair choose(std::size_t lane, double coin, std::uint64_t word);

  // Finds the greedy actions of every state of the first run. It is in kernel.cpp.
  void rank_first_run();

  // A run's table in the model's order.
  Table<double> table(std::size_t lane) const;

  // Whether it pays to ask for memory ahead of time.
  bool outgrows_cache() const {
    return lanes * layout.bytes_per_run() + layout.branches.size() * sizeof(Branch) >
           1 << 19;
  }

  // Whether it pays to ask for what every action needs before one is chosen. That saves
  // one of the two waits of an update, but only the wait for main memory is long enough.
  bool waits_for_memory() const {
    return layout.most_actions <= 8 && layout.branches.size() * sizeof(Branch) > 1 << 23;
  }

  // Lanes beyond `lanes` fill the last vector. They stay in the end state of the first
  // run.
  std::array<Lanes<std::uint64_t>, 4>
      generator{};  // The words of each `steps` generator.
  Lanes<std::uint64_t> first_cell{};
  Lanes<std::uint64_t> first_row{};
  Lanes<std::uint64_t> state{};
  Lanes<std::uint64_t> row{};       // Of that state.
  Lanes<std::uint64_t> deadline{};  // The step at which the time limit ends the episode.
  Lanes<double> episode{};          // k
  Lanes<double> alpha{};
  Lanes<double> epsilon{};         // Or the temperature.
  Lanes<std::uint64_t> planned{};  // The cell of SARSA's next pair.
  Lanes<double> earned{};          // In the current episode.
  Lanes<Earnings> earnings{};
  Lanes<Rng> spare;
  Pages<Cell> cells;
  Pages<Row> rows;
  Pages<double> state_visits;  // For each row, if ε depends on n.
  Pages<double> scratch;       // A vector for each action.
  const Layout& layout;
  std::size_t lanes;
  std::uint64_t steps = 0;
};

}  // namespace qproof::learner
