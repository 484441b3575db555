// The fast loop. Highway compiles this file once for each instruction set below and picks
// one at run time. The choice changes no result, softmax aside: each does the same sums
// and products, in the same order.
#include <cstddef>
#include <cstdint>

#include "ensemble/batch.hpp"

#ifndef HWY_DISABLED_TARGETS
// Keep the baseline, AVX2 and AVX-512. The others would only add compile time.
#define HWY_DISABLED_TARGETS                                                         \
  (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2 | \
   HWY_ALL_SVE | HWY_RVV)
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ensemble/kernel.cpp"
#include <hwy/foreach_target.h>
// This must follow foreach_target.h.
#include <hwy/highway.h>

#include "ensemble/stages-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace qproof::learner::HWY_NAMESPACE {

template <std::size_t Most>
void advance_by(Batch& batch, Rates& rates, std::uint64_t updates) {
  const Stages<Most> stages(batch, rates);
  const bool sarsa = batch.layout.sarsa;
  Round round;
  Round ahead;  // SARSA chooses its next action as step t + 1 would, with these draws.
  stages.draw(round);
  const std::uint64_t last = batch.steps + updates;
  for (std::uint64_t t = batch.steps + 1; t <= last; ++t) {
    const auto now = static_cast<double>(static_cast<std::int64_t>(t));
    stages.choose(round, now, Visit::counted);
    if (sarsa) {
      stages.follow_plans(round);
      stages.draw(ahead);
    }
    // The next step's draws fill the wait for this one's outcomes.
    if (t < last) stages.draw(round);
    stages.play(round);
    stages.find_step_size(round, now);
    if (sarsa) {
      stages.choose(ahead, now + 1, Visit::foreseen);
      batch.planned = ahead.cell;
    }
    stages.update(round, t);
  }
  batch.steps = last;
}

// A single run stays in scalars, which spares it the shuffling.
void advance(Batch& batch, Rates& rates, std::uint64_t updates) {
  if (batch.lanes == 1) return advance_by<1>(batch, rates, updates);
  advance_by<widest_vector>(batch, rates, updates);
}

void rank_first_run(Batch& batch) {
  constexpr hn::CappedTag<std::uint64_t, widest_vector> words;
  const auto end = hn::Set(words, batch.layout.end);
  Lanes<std::uint64_t> states;
  for (std::uint64_t s = 0; s <= batch.layout.end; s += hn::Lanes(words)) {
    hn::Store(hn::Min(hn::Iota(words, s), end), words, states.data());
    rank(words, batch, states.data(), states.data(), hn::Zero(words));
  }
}

}  // namespace qproof::learner::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace qproof::learner {

HWY_EXPORT(advance);
HWY_EXPORT(rank_first_run);

void Batch::rank_first_run() { HWY_DYNAMIC_DISPATCH(rank_first_run)(*this); }

void Batch::advance(Rates& rates, std::uint64_t updates) {
  HWY_DYNAMIC_DISPATCH(advance)(*this, rates, updates);
}

}  // namespace qproof::learner
#endif
