// Finds the greedy actions of some rows anew, a vector of rows at a time.
//
// Highway's form of include guard: once for each instruction set.
#if defined(QPROOF_RANK) == defined(HWY_TARGET_TOGGLE)
#ifdef QPROOF_RANK
#undef QPROOF_RANK
#else
#define QPROOF_RANK
#endif

#include <hwy/highway.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "ensemble/batch.hpp"
#include "ensemble/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace qproof::learner::HWY_NAMESPACE {

// The words `greedy` and `skips` of rows that have `count` values each. The greedy pairs
// are those worth `top`, from `first` on.
template <class D, class Words = hn::Vec<D>>
HWY_INLINE std::array<Words, 2> list_ties(D words, Words first, Words count,
                                          const double* values, std::uint64_t most,
                                          auto top) {
  const hn::Rebind<double, D> reals;
  const Words one = hn::Set(words, 1);
  const Words digit = hn::Set(words, 15);
  Words ties = hn::Zero(words);
  Words passed = ties;   // The other pairs since the first greedy one,
  Words skipped = ties;  // and those of them before the latest.
  Words skips = ties;
  for (std::uint64_t a = 0; a < most; ++a) {
    const auto is_top = hn::Load(reals, values + a * hn::Lanes(reals)) == top;
    const auto tied = hn::And(hn::Set(words, a) < count, hn::RebindMask(words, is_top));
    skipped = hn::IfThenElse(tied, passed, skipped);
    skips = skips | (hn::IfThenElseZero(tied, passed) << hn::ShiftLeft<2>(ties & digit));
    passed = passed + hn::IfThenZeroElse(hn::Or(tied, ties == hn::Zero(words)), one);
    ties = ties + hn::IfThenElseZero(tied, one);
  }
  const auto lost = skipped > hn::IfThenZeroElse(ties > digit + one, digit);
  first = hn::IfThenElse(lost, hn::Set(words, Row::scattered), first);
  return {first | hn::ShiftLeft<32>(hn::Max(ties, one)), skips};
}

// For each lane: its state, the row of that, and the first cell of its run. Even if the
// values have overflowed, the greedy pairs are among the state's.
template <class D>
HWY_INLINE void rank(D words, Batch& batch, const std::uint64_t* state,
                     const std::uint64_t* row, hn::Vec<D> first_cell) {
  const hn::Rebind<double, D> reals;
  const auto infinity = hn::Set(reals, std::numeric_limits<double>::infinity());
  const auto all = gather(words, batch.layout.sites.data(), state)[0];
  const auto count = high_half(all);
  const std::uint64_t most = hn::ReduceMax(words, count);
  Lanes<std::uint64_t> cell;
  hn::Store(first_cell + low_half(all), words, cell.data());

  double* const values = batch.scratch.data();
  const Cell* const cells = batch.cells.data();
  auto top = hn::Neg(infinity);
  auto second = top;
  auto best = hn::Zero(words);
  for (std::uint64_t a = 0; a < most; ++a) {
    // What lies past a state's last pair is read, and ignored.
    const auto action = hn::Set(words, a);
    const auto q =
        hn::IfThenElse(hn::RebindMask(reals, action < count),
                       gather(reals, cells + a, cell.data())[0], hn::Neg(infinity));
    hn::Store(q, reals, values + a * hn::Lanes(reals));
    best = hn::IfThenElse(hn::RebindMask(words, q > top), action, best);
    second = hn::Max(hn::Min(q, top), second);
    top = hn::Max(q, top);
  }

  const auto first = low_half(all) + best;
  std::array greedy{first | hn::Set(words, std::uint64_t{1} << 32U), hn::Zero(words)};
  if (!hn::AllTrue(reals, top > second) && batch.layout.ties != Ties::first) {
    greedy = list_ties(words, first, count, values, most, top);
  }
  scatter(top, hn::IfThenElse(top > second, second, infinity), reals, batch.rows.data(),
          row);
  scatter<2>(greedy[0], greedy[1], words, batch.rows.data(), row);
}

}  // namespace qproof::learner::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
