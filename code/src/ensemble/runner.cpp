#include "ensemble/runner.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "ensemble/batch.hpp"
#include "ensemble/parallel.hpp"
#include "ensemble/plan.hpp"
#include "ensemble/summary.hpp"

namespace qproof::learner {
namespace {

// Takes the runs of one ensemble through the checkpoints, one wave of batches at a time.
class Runner {
 public:
  Runner(const Mdp<double>& mdp, const Setup& setup, const LearnOptions& options,
         const Scorer& scorer, Meter& meter)
      : options_(options),
        scorer_(scorer),
        meter_(meter),
        times_(checkpoint_times(options)),
        valued_(valued_checkpoints(options, scorer.cost_of_policy_value())),
        initial_(options.initial.table(mdp.pairs())),
        layout_(mdp, setup),
        rates_(setup, options.updates),
        slice_(slice(setup, layout_.most_actions)) {
    for (std::size_t c = 0; c < times_.size(); ++c) tallies_.emplace_back(options.runs);
  }

  Ensemble run(std::size_t threads) {
    const Plan plan(options_.runs, threads, layout_.bytes_per_run());
    const auto begin = std::chrono::steady_clock::now();
    for (std::size_t b = 0; b < plan.batches && !meter_.stopped(); b += plan.wave) {
      run_wave(plan, b, std::min(plan.wave, plan.batches - b));
    }
    const std::chrono::duration<double> seconds =
        std::chrono::steady_clock::now() - begin;

    std::vector<Checkpoint> checkpoints;
    for (std::size_t c = 0; c < times_.size() && tallies_[c].runs() > 0; ++c) {
      const std::size_t most = meter_.add(0) ? options_.runs : most_runs_if_stopped;
      checkpoints.push_back(
          std::move(tallies_[c]).checkpoint(times_[c], scorer_.doubt(), most));
    }
    const bool stopped = checkpoints.size() < times_.size() ||
                         checkpoints.back().errors.size() < options_.runs;
    return {std::move(checkpoints),
            std::move(tables_),
            scorer_.error_bound(),
            static_cast<double>(updates_) / seconds.count(),
            stopped,
            scorer_.doubt(),
            scorer_.optimal_value()};
  }

 private:
  void run_wave(const Plan& plan, std::size_t first_batch, std::size_t size) {
    const std::size_t first_run = plan.first_run(first_batch);
    std::vector<std::optional<Batch>> batches(size);
    std::vector<Measures> measures(plan.first_run(first_batch + size) - first_run);
    std::vector<Table<double>> tables(options_.keep_tables ? measures.size() : 0);

    for (std::size_t c = 0; c < times_.size(); ++c) {
      const bool keep = options_.keep_tables && c + 1 == times_.size();
      std::atomic<bool> finished = true;
      in_parallel(size, [&](std::size_t b) {
        const std::size_t run = plan.first_run(first_batch + b);
        const std::size_t members = plan.first_run(first_batch + b + 1) - run;
        std::optional<Batch>& batch = batches[b];
        if (!batch)
          batch.emplace(layout_, rates_.local(), initial_, options_.seed, run, members);
        if (!advance_to(*batch, times_[c])) {
          finished = false;
          return;
        }
        for (std::size_t member = 0; member < members; ++member) {
          Table<double> q = batch->table(member);
          measures[run - first_run + member] =
              measure(q, std::exchange(batch->earnings[member], {}),
                      times_.size() - c <= valued_);
          if (keep) tables[run - first_run + member] = settled(std::move(q));
        }
      });
      if (!finished) return;
      for (const Measures& of_run : measures) tallies_[c].add(of_run);
    }
    std::ranges::move(tables, std::back_inserter(tables_));
  }

  // Works in slices, so that a stop or an error is noticed at once.
  bool advance_to(Batch& batch, std::uint64_t time) {
    while (batch.steps < time) {
      if (meter_.stopped() || cancelled()) return false;
      const std::uint64_t updates = std::min(slice_, time - batch.steps);
      batch.advance(rates_.local(), updates);
      updates_ += updates * batch.lanes;
      meter_.add(updates * batch.lanes);
    }
    return true;
  }

  // After an overflow a run depends on how the processor compares NaNs, so none of it is
  // kept.
  Measures measure(const Table<double>& q, Earnings earnings, bool valued) const {
    Measures measures{scorer_(q), earnings};
    const bool overflowed = std::isinf(measures.score.error);
    if (overflowed) measures.earnings.reward = std::numeric_limits<double>::quiet_NaN();
    if (valued) {
      measures.policy_value = overflowed ? -std::numeric_limits<double>::infinity()
                                         : scorer_.policy_value(q, layout_.ties);
    }
    return measures;
  }

  static Table<double> settled(Table<double> q) {
    if (!std::isfinite(norm(q)))
      std::ranges::fill(q, std::numeric_limits<double>::quiet_NaN());
    return q;
  }

  const LearnOptions& options_;
  const Scorer& scorer_;
  Meter& meter_;
  std::vector<std::uint64_t> times_;
  std::size_t valued_;
  Table<double> initial_;
  Layout layout_;
  PerThread<Rates> rates_;
  std::uint64_t slice_;
  std::atomic<std::uint64_t> updates_ = 0;
  std::vector<Tally> tallies_;
  std::vector<Table<double>> tables_;
};

}  // namespace

std::vector<Ensemble> run_ensembles(const Mdp<double>& mdp, std::span<const Setup> setups,
                                    const LearnOptions& options, const Scorer& scorer,
                                    Meter& meter) {
  const unsigned threads =
      options.threads == 0 ? cores() : std::min(options.threads, cores());
  std::vector<Ensemble> ensembles(setups.size());
  with_threads(threads, [&] {
    in_parallel(setups.size(), [&](std::size_t k) {
      // Few large batches are faster than many small ones.
      ensembles[k] = Runner(mdp, setups[k], options, scorer, meter)
                         .run((threads + setups.size() - 1) / setups.size());
    });
  });
  return ensembles;
}

}  // namespace qproof::learner
