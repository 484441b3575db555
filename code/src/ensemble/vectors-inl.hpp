// Vectors with one element for each run, and how they read and write records.
//
// Highway's form of include guard: once for each instruction set.
#if defined(QPROOF_VECTORS) == defined(HWY_TARGET_TOGGLE)
#ifdef QPROOF_VECTORS
#undef QPROOF_VECTORS
#else
#define QPROOF_VECTORS
#endif

#include <hwy/highway.h>

#include <array>
#include <cstddef>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace qproof::learner::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Records are read as 64-bit numbers. This is number `Word` of one.
template <class D, std::size_t Word, class Record>
HWY_INLINE auto* number(Record* record) {
  using T = hn::TFromD<D>;
  return reinterpret_cast<hwy::If<hwy::IsConst<Record>(), const T, T>*>(record) + Word;
}

// Two numbers each of records[at[0]], records[at[2]] and so on, side by side.
template <std::size_t Word, class D, class Record>
HWY_INLINE hn::Vec<D> load_every_other(D d, const Record* records,
                                       const std::uint64_t* at) {
  if constexpr (hn::MaxLanes(D{}) <= 2) {
    return hn::LoadU(d, number<D, Word>(records + *at));
  } else {
    constexpr hn::Half<D> half;
    return hn::Combine(d, load_every_other<Word>(half, records, at + hn::MaxLanes(half)),
                       load_every_other<Word>(half, records, at));
  }
}

template <std::size_t Word, class D, class Record>
HWY_INLINE void store_every_other(hn::Vec<D> numbers, D d, Record* records,
                                  const std::uint64_t* at) {
  if constexpr (hn::MaxLanes(D{}) <= 2) {
    hn::StoreU(numbers, d, number<D, Word>(records + *at));
  } else {
    constexpr hn::Half<D> half;
    store_every_other<Word>(hn::LowerHalf(half, numbers), half, records, at);
    store_every_other<Word>(hn::UpperHalf(half, numbers), half, records,
                            at + hn::MaxLanes(half));
  }
}

// Numbers `Word` and `Word + 1` of records[at[lane]], for each lane. Loading them
// together and transposing is several times faster than two gather instructions.
template <std::size_t Word = 0, class D, class Record>
HWY_INLINE std::array<hn::Vec<D>, 2> gather(D d, const Record* records,
                                            const std::uint64_t* at) {
  const auto even = load_every_other<Word>(d, records, at);
  if constexpr (hn::MaxLanes(D{}) == 1) {
    return {even, load_every_other<Word + 1>(d, records, at)};
  } else {
    const auto odd = load_every_other<Word>(d, records, at + 1);
    return {hn::InterleaveLower(d, even, odd), hn::InterleaveUpper(d, even, odd)};
  }
}

// Writes numbers `Word` and `Word + 1` of records[at[lane]], for each lane.
template <std::size_t Word = 0, class D, class Record>
HWY_INLINE void scatter(hn::Vec<D> first, hn::Vec<D> second, D d, Record* records,
                        const std::uint64_t* at) {
  if constexpr (hn::MaxLanes(D{}) == 1) {
    hn::StoreU(first, d, number<D, Word>(records + *at));
    hn::StoreU(second, d, number<D, Word + 1>(records + *at));
  } else {
    store_every_other<Word>(hn::InterleaveLower(d, first, second), d, records, at);
    store_every_other<Word>(hn::InterleaveUpper(d, first, second), d, records, at + 1);
  }
}

// The product of the low halves.
template <class Words>
HWY_INLINE Words times(Words x, Words y) {
  const hn::Repartition<std::uint32_t, hn::DFromV<Words>> halves;
  return hn::MulEven(hn::BitCast(halves, x), hn::BitCast(halves, y));
}

template <class Words>
HWY_INLINE Words low_half(Words x) {
  return x & hn::Set(hn::DFromV<Words>(), 0xffffffff);
}

template <class Words>
HWY_INLINE Words high_half(Words x) {
  return hn::ShiftRight<32>(x);
}

// The scale() of draws.hpp, for counts below 2^32: the whole part, and the fraction.
template <class Words>
HWY_INLINE std::array<Words, 2> scale(Words word, Words count) {
  const Words low = times(word, count);
  const Words high = times(high_half(word), count) + high_half(low);
  return {high_half(high), hn::ShiftLeft<32>(high) | low_half(low)};
}

}  // namespace qproof::learner::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
