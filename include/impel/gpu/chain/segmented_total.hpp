// What a stretch of items amounts to in a scan with segments, and how two such totals join.
#pragma once

#include <impel/simt/combine.hpp>

namespace impel::gpu {

template <class T, bool Counts>
struct segmented_total {
  T value;  ///< the fold of the items after the last tail, unless there are none
  /// Twice their number, or without `Counts` 2 if there are any, plus 1 if the last item is one. As words, it
  /// needs no padding.
  detail::words<Counts ? 8 : 4> bits;

  IMPEL_DEVICE static segmented_total of(const T& value, uint64_t tails) {
    return {value, detail::bits_as<decltype(bits)>(tails)};
  }
  IMPEL_DEVICE auto tails() const {
    return detail::bits_as<lib::conditional_t<Counts, uint64_t, uint32_t>>(bits);
  }
  IMPEL_DEVICE bool closed() const { return bits.word[0] % 2 == 1; }
};

template <class Op>
struct segmented_op {
  Op& op;

  template <class T, bool Counts>
  IMPEL_DEVICE segmented_total<T, Counts> operator()(const segmented_total<T, Counts>& a,
                                                     const segmented_total<T, Counts>& b) const {
    const bool joins = !a.closed() && b.tails() == 0;
    return a.of(joins ? simt::combine(op, a.value, b.value) : b.value,
                Counts ? a.tails() / 2 * 2 + b.tails() : (a.tails() & 2) | b.tails());
  }
};

}  // namespace impel::gpu
