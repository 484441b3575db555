// The stages of one step of a batch. Each runs through all lanes, a vector at a time, so
// that the runs wait for memory together. What is rare is left to Batch, lane by lane.
//
// Highway's form of include guard: once for each instruction set.
#if defined(QPROOF_STAGES) == defined(HWY_TARGET_TOGGLE)
#ifdef QPROOF_STAGES
#undef QPROOF_STAGES
#else
#define QPROOF_STAGES
#endif

#include <hwy/cache_control.h>
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include <bit>
#include <cstddef>
#include <cstdint>

#include "ensemble/batch.hpp"
#include "ensemble/rank-inl.hpp"
#include "ensemble/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace qproof::learner::HWY_NAMESPACE {

// What the stages hand on.
struct Round {
  Round() { n.fill(1); }

  Lanes<double> coin{};  // A run explores if this is below ε.
  Lanes<std::uint64_t> action_word{};
  Lanes<std::uint64_t> outcome_word{};
  Lanes<std::uint64_t> state{};     // Where the step begins,
  Lanes<std::uint64_t> row{};       // and that state's row.
  Lanes<std::uint64_t> cell{};      // Of the chosen pair.
  Lanes<std::uint64_t> branch{};    // The column of its alias table,
  Lanes<std::uint64_t> fraction{};  // and what to compare with that column's threshold.
  Lanes<double> q{};
  Lanes<double> n{};  // The visits of the state, and later of the pair.
  Lanes<double> reward{};
};

// SARSA looks at a state a step before it acts there.
enum class Visit { counted, foreseen };

// A vector holds at most `Most` runs. If that is 1, so does the batch.
template <std::size_t Most>
class Stages {
  static constexpr hn::CappedTag<std::uint64_t, Most> words{};
  static constexpr hn::CappedTag<double, Most> reals{};
  static constexpr std::size_t width = hn::MaxLanes(words);
  using Words = hn::Vec<decltype(words)>;
  using Reals = hn::Vec<decltype(reals)>;

 public:
  Stages(Batch& batch, Rates& rates)
      : batch_(batch),
        rates_(rates),
        cells_(batch.cells.data()),
        rows_(batch.rows.data()),
        sites_(batch.layout.sites.data()),
        branches_(batch.layout.branches.data()),
        lanes_(batch.lanes),
        count_states_(rates.explore.counts_visits()),
        prefetch_(Most > 1 && batch.outgrows_cache()),
        prefetch_far_(Most > 1 && batch.waits_for_memory()) {}

  // Three steps of xoshiro256++.
  HWY_INLINE void draw(Round& round) const {
    for (std::size_t j = 0; j < lanes(); j += width) {
      Words s0 = load(batch_.generator[0], j);
      Words s1 = load(batch_.generator[1], j);
      Words s2 = load(batch_.generator[2], j);
      Words s3 = load(batch_.generator[3], j);
      const auto next = [&]() HWY_ATTR {
        const Words word = hn::RotateLeft<23>(s0 + s3) + s0;
        const Words shifted = hn::ShiftLeft<17>(s1);
        s2 = s2 ^ s0;
        s3 = s3 ^ s1;
        s1 = s1 ^ s2;
        s0 = s0 ^ s3;
        s2 = s2 ^ shifted;
        s3 = hn::RotateLeft<45>(s3);
        return word;
      };
      const Reals top = hn::ConvertTo(reals, hn::ShiftRight<11>(next()));
      store(top * hn::Set(reals, 0x1p-53), round.coin, j);
      store(next(), round.action_word, j);
      store(next(), round.outcome_word, j);
      store(s0, batch_.generator[0], j);
      store(s1, batch_.generator[1], j);
      store(s2, batch_.generator[2], j);
      store(s3, batch_.generator[3], j);
    }
  }

  // The pair of step t, and where to draw its outcome.
  HWY_INLINE void choose(Round& round, double t, Visit visit) const {
    for (std::size_t j = 0; count_states_ && j < lanes(); ++j) {
      double& visits = batch_.state_visits[batch_.row[j]];
      round.n[j] = visits + 1;
      if (visit == Visit::counted) ++visits;
    }
    refresh(rates_.explore, round.n, t, batch_.epsilon);
    choose_epsilon_greedy(round);
    if (batch_.layout.softmax) choose_by_softmax(round);
  }

  // Overrules it with the pair that SARSA drew a step ago.
  HWY_INLINE void follow_plans(Round& round) const {
    for (std::size_t j = 0; j < lanes(); j += width) {
      const Words planned = load(batch_.planned, j);
      replace(planned != hn::Set(words, Batch::no_plan), planned, round, j);
    }
  }

  // Draws the reward and the next state.
  HWY_INLINE void play(Round& round) const {
    for (std::size_t j = 0; j < lanes(); j += width) {
      const auto [threshold, next] = gather(words, branches_, &round.branch[j]);
      const auto rewards = gather<2>(reals, branches_, &round.branch[j]);
      const auto first = load(round.fraction, j) < threshold;
      const Words state = hn::IfThenElse(first, low_half(next), high_half(next));
      const Reals reward =
          hn::IfThenElse(hn::RebindMask(reals, first), rewards[0], rewards[1]);
      store(state, batch_.state, j);
      store(load(batch_.first_row, j) + state, batch_.row, j);
      store(reward, round.reward, j);
      store(load(batch_.earned, j) + reward, batch_.earned, j);
      prefetch(rows_, batch_.row, j);
      prefetch(sites_, batch_.state, j);
    }
    if (prefetch_far_) prefetch_all_pairs(round);
  }

  // On the way it reads the chosen pair's value, which lies beside its count.
  HWY_INLINE void find_step_size(Round& round, double t) const {
    for (std::size_t j = 0; j < lanes(); j += width) {
      const auto [q, visits] = gather(reals, cells_, &round.cell[j]);
      store(q, round.q, j);
      store(visits + hn::Set(reals, 1), round.n, j);
    }
    refresh(rates_.step, round.n, t, batch_.alpha);
  }

  // Makes update number t, and restarts the runs whose episode it ends.
  HWY_INLINE void update(const Round& round, std::uint64_t t) const {
    const Layout& layout = batch_.layout;
    const Reals gamma = hn::Set(reals, layout.gamma);
    const Words end = hn::Set(words, layout.end);
    const bool sarsa = layout.sarsa;
    const bool bootstrap = layout.truncation == Truncation::bootstrap;
    std::uint64_t unsure = 0;
    std::uint64_t ended = 0;
    for (std::size_t j = 0; j < lanes(); j += width) {
      const Reals value = sarsa ? gather(reals, cells_, &batch_.planned[j])[0]
                                : gather(reals, rows_, &batch_.row[j])[0];
      const auto cut = load(batch_.deadline, j) == hn::Set(words, t);
      const Reals reward = load(round.reward, j);
      Reals target = reward + gamma * value;
      if (!bootstrap) target = hn::IfThenElse(hn::RebindMask(reals, cut), reward, target);
      const Reals old = load(round.q, j);
      // This is relax().
      const Reals q = old + load(batch_.alpha, j) * (target - old);

      // The row stays true unless a value has moved and the best is no longer clear.
      auto [best, rival] = gather(reals, rows_, &round.row[j]);
      const auto was_greedy = old == best;
      best = hn::IfThenElse(was_greedy, q, best);
      rival = hn::IfThenElse(was_greedy, rival, hn::Max(rival, q));
      scatter(q, load(round.n, j), reals, cells_, &round.cell[j]);
      scatter(best, rival, reals, rows_, &round.row[j]);
      unsure |= bits(reals, hn::AndNot(best > rival, q != old), j);
      ended |= bits(words, hn::Or(cut, load(batch_.state, j) == end), j);
    }
    for (std::size_t j = 0; unsure >> j != 0; j += width) {
      if ((unsure >> j) % (1U << width) == 0) continue;
      rank(words, batch_, &round.state[j], &round.row[j], load(batch_.first_cell, j));
    }
    for_each(ended, [&](std::size_t lane) { batch_.restart(rates_, lane, t); });
  }

 private:
  std::size_t lanes() const { return Most == 1 ? 1 : lanes_; }

  template <class T>
  static HWY_INLINE auto load(const Lanes<T>& from, std::size_t lane) {
    return hn::Load(hn::CappedTag<T, Most>(), &from[lane]);
  }

  template <class Vector, class T>
  static HWY_INLINE void store(Vector vector, Lanes<T>& to, std::size_t lane) {
    hn::Store(vector, hn::CappedTag<T, Most>(), &to[lane]);
  }

  // A set of lanes is a word with a bit for each.
  template <class D>
  static HWY_INLINE std::uint64_t bits(D d, hn::Mask<D> mask, std::size_t lane) {
    return hn::BitsFromMask(d, mask) << lane;
  }

  HWY_INLINE void for_each(std::uint64_t set, const auto& action) const {
    for (set &= (std::uint64_t{1} << lanes()) - 1; set != 0; set &= set - 1) {
      action(std::countr_zero(set));
    }
  }

  HWY_INLINE void prefetch(const auto* records, const Lanes<std::uint64_t>& at,
                           std::size_t lane) const {
    if (!prefetch_) return;
    for (std::size_t j = 0; j < width; ++j) hwy::Prefetch(records + at[lane + j]);
  }

  // Every branch and cell that the next step may need.
  HWY_INLINE void prefetch_all_pairs(const Round& round) const {
    for (std::size_t j = 0; j < lanes(); ++j) {
      const Site& site = sites_[batch_.state[j]];
      const auto column = learner::scale(round.outcome_word[j], site.columns).whole;
      const Branch* branches = branches_ + site.branch(column, site.all.first);
      const Cell* cells = cells_ + batch_.first_cell[j] + site.all.first;
      for (std::size_t a = 0; a < site.all.count; a += cache_line / sizeof(Branch)) {
        hwy::Prefetch(branches + a);
      }
      for (std::size_t a = 0; a < site.all.count; a += cache_line / sizeof(Cell)) {
        hwy::Prefetch(cells + a);
      }
    }
  }

  HWY_INLINE void choose_epsilon_greedy(Round& round) const {
    for (std::size_t j = 0; j < lanes(); j += width) {
      const auto [all, table] = gather(words, sites_, &batch_.state[j]);
      const auto [greedy, skips] = gather<2>(words, rows_, &batch_.row[j]);
      const auto explore =
          hn::RebindMask(words, load(round.coin, j) < load(batch_.epsilon, j));
      const Words choices = hn::IfThenElse(explore, all, greedy);
      const auto [index, rest] = scale(load(round.action_word, j), high_half(choices));
      Words pair = low_half(choices) + index;
      // The first test holds whenever below() would draw again, and rarely else.
      const auto hard = hn::Or(high_half(rest) == hn::Zero(words),
                               low_half(choices) == hn::Set(words, Row::scattered));
      if (!hn::AllTrue(words, hn::AndNot(hard, skips == hn::Zero(words)))) [[unlikely]] {
        const Words digit = hn::Set(words, 15);
        const Words skipped = (skips >> hn::ShiftLeft<2>(index & digit)) & digit;
        store(pair + hn::IfThenZeroElse(explore, skipped), round.cell, j);
        for_each(bits(words, hard, j), [&](std::size_t lane) {
          round.cell[lane] =
              batch_.choose(lane, round.coin[lane], round.action_word[lane]);
        });
        pair = load(round.cell, j);
      }
      const auto [column, fraction] =
          scale(load(round.outcome_word, j), high_half(table));
      store(load(batch_.state, j), round.state, j);
      store(load(batch_.row, j), round.row, j);
      store(load(batch_.first_cell, j) + pair, round.cell, j);
      store(low_half(table) + times(column, high_half(all)) + pair, round.branch, j);
      store(fraction, round.fraction, j);
      prefetch(branches_, round.branch, j);
      prefetch(cells_, round.cell, j);
    }
  }

  // Overrules that choice with chances in proportion to exp(Q/τ). At a temperature of 0
  // it was greedy, and stands. The weights may differ in the last digit between
  // instruction sets, and so the action about once in 10^15 draws.
  HWY_INLINE void choose_by_softmax(Round& round) const {
    double* sums = batch_.scratch.data();
    for (std::size_t j = 0; j < lanes(); j += width) {
      const Words all = gather(words, sites_, &batch_.state[j])[0];
      const Words one = hn::Set(words, 1);
      const Words first = load(batch_.first_cell, j) + low_half(all);
      const Words last = first + high_half(all) - one;
      const std::size_t most = hn::ReduceMax(words, high_half(all));
      const Reals best = gather(reals, rows_, &batch_.row[j])[0];
      const Reals tau = load(batch_.epsilon, j);
      for (std::size_t a = 0; a < most; ++a) {
        Lanes<std::uint64_t> at;
        store(hn::Min(first + hn::Set(words, a), last), at, 0);
        const Reals q = gather(reals, cells_, at.data())[0];
        hn::Store((q - best) / tau, reals, sums + a * width);
      }
      // Full vectors, even if there is one run.
      constexpr hn::CappedTag<double, widest_vector> full;
      for (std::size_t k = 0; k < most * width; k += hn::Lanes(full)) {
        hn::Store(hn::Exp(full, hn::Load(full, sums + k)), full, sums + k);
      }
      Reals sum = hn::Zero(reals);
      for (std::size_t a = 0; a < most; ++a) {
        const auto absent = hn::RebindMask(reals, last < first + hn::Set(words, a));
        sum = sum + hn::IfThenZeroElse(absent, hn::Load(reals, sums + a * width));
        hn::Store(sum, reals, sums + a * width);
      }
      const Reals drawn = load(round.coin, j) * sum;
      Words cell = first;
      for (std::size_t a = 0; a + 1 < most; ++a) {
        const auto passed = hn::Load(reals, sums + a * width) <= drawn;
        cell = hn::MaskedAddOr(cell, hn::RebindMask(words, passed), cell, one);
      }
      replace(hn::RebindMask(words, tau != hn::Zero(reals)), hn::Min(cell, last), round,
              j);
    }
  }

  // Puts another pair of the same state in place of the chosen one.
  static HWY_INLINE void replace(hn::Mask<decltype(words)> where, Words cell,
                                 Round& round, std::size_t lane) {
    const Words shift = hn::IfThenElseZero(where, cell - load(round.cell, lane));
    store(load(round.cell, lane) + shift, round.cell, lane);
    store(load(round.branch, lane) + shift, round.branch, lane);
  }

  // Brings a schedule's values up to date for step t. Those in k alone change only when a
  // run restarts.
  HWY_INLINE void refresh(Rate& rate, const Lanes<double>& n, double t,
                          Lanes<double>& values) const {
    if (rate.clock() == Clock::n) {
      look_up(rate.cubic(), n, values);
    } else if (rate.clock() == Clock::t) {
      values.fill(rate(t));
    } else if (rate.clock() == Clock::mixed) {
      rate.mix(n, t, batch_.episode, lanes(), values);
    }
  }

  HWY_INLINE void look_up(PiecewiseCubic& cubic, const Lanes<double>& counts,
                          Lanes<double>& values) const {
    const PiecewiseCubic::Cubic* pieces = cubic.pieces();
    Lanes<std::uint64_t> piece;
    for (std::size_t j = 0; j < lanes(); j += width) {
      const Words count = hn::BitCast(words, load(counts, j));
      store(hn::ShiftRight<PiecewiseCubic::dropped_bits>(count) -
                hn::Set(words, PiecewiseCubic::first_name),
            piece, j);
    }
    std::uint64_t found = 0;
    for (std::size_t j = 0; j < lanes(); j += width) {
      const auto [c0, c1] = gather(reals, pieces, &piece[j]);
      const auto [c2, c3] = gather<2>(reals, pieces, &piece[j]);
      const Reals x = load(counts, j);
      const Reals value = ((c3 * x + c2) * x + c1) * x + c0;
      store(value, values, j);
      found |= bits(reals, value >= hn::Zero(reals), j);
    }
    for_each(~found, [&](std::size_t lane) { values[lane] = cubic(counts[lane]); });
  }

  Batch& batch_;
  Rates& rates_;
  // Copies of what stays fixed, which the compiler need not read again after each store.
  Cell* cells_;
  Row* rows_;
  const Site* sites_;
  const Branch* branches_;
  std::size_t lanes_;
  bool count_states_;
  bool prefetch_;
  bool prefetch_far_;
};

}  // namespace qproof::learner::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
