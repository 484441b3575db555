#include "ensemble/batch.hpp"

#include <algorithm>

#include "learner/rules.hpp"

namespace qproof::learner {

Rates::Rates(const Setup& setup, std::uint64_t updates)
    : updates(updates),
      step(setup.step, step_size, updates),
      // SARSA chooses one more action than it plays.
      explore(
          setup.explore,
          setup.exploration_rule == ExplorationRule::softmax ? temperature : exploration,
          updates + 1) {}

Batch::Batch(const Layout& layout, Rates& rates, const Table<double>& initial,
             std::uint64_t seed, std::size_t first_run, std::size_t lanes)
    : layout(layout), lanes(lanes) {
  // An odd number of cache lines keeps the runs' copies of a state in different cache
  // sets.
  const auto stride = [](std::size_t records, std::size_t bytes) {
    return ((records * bytes / cache_line + 1) | 1) * cache_line / bytes;
  };
  const std::size_t cells_per_run = stride(layout.pairs, sizeof(Cell));
  const std::size_t rows_per_run = stride(layout.end, sizeof(Row));
  // Ranking may read past the last pair.
  cells.resize(lanes * cells_per_run + layout.most_actions);
  rows.resize(lanes * rows_per_run);
  if (rates.explore.counts_visits()) state_visits.resize(rows.size());
  scratch.resize(widest_vector * layout.most_actions);
  if (rates.step.clock() == Clock::none) alpha.fill(rates.step(1));
  if (rates.explore.clock() == Clock::none) epsilon.fill(rates.explore(1));

  for (Pair i = 0; i < layout.pairs; ++i) cells[i].q = initial[i];
  rank_first_run();

  state.fill(layout.end);
  row.fill(layout.end);
  planned.fill(no_plan);
  for (std::size_t lane = 0; lane < most_lanes; ++lane) {
    const Streams random = streams(seed, first_run + lane);
    const auto words = random.steps.state();
    for (std::size_t j = 0; j < words.size(); ++j) generator[j][lane] = words[j];
    spare[lane] = random.spare;
    if (lane >= lanes) continue;
    first_cell[lane] = lane * cells_per_run;
    first_row[lane] = lane * rows_per_run;
    if (lane > 0) {
      std::copy_n(cells.data(), cells_per_run, &cells[first_cell[lane]]);
      std::copy_n(rows.data(), rows_per_run, &rows[first_row[lane]]);
    }
    restart(rates, lane, 0);
  }
}

Pair Batch::choose(std::size_t lane, double coin, std::uint64_t word) {
  const Choices all = layout.sites[state[lane]].all;
  const Row& own = rows[row[lane]];
  const bool explore = coin < epsilon[lane];
  const auto index =
      static_cast<Pair>(below(explore ? all.count : own.greedy.count, word, spare[lane]));
  if (explore) return all.first + index;
  // Greedy pair number `index` follows those pairs up to which at most so many are
  // greedy.
  Pair pair = all.first;
  Pair greedy = 0;
  for (Pair i = all.first; i + 1 < all.first + all.count; ++i) {
    greedy += cells[first_cell[lane] + i].q == own.best ? 1 : 0;
    pair += greedy <= index ? 1 : 0;
  }
  return pair;
}

Table<double> Batch::table(std::size_t lane) const {
  Table<double> q(layout.pairs);
  for (Pair i = 0; i < layout.pairs; ++i) q[i] = cells[first_cell[lane] + i].q;
  return q;
}

}  // namespace qproof::learner
