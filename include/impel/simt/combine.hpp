// Applies an operator to two accumulators, with a packed instruction where this architecture has one.
#pragma once

#include <impel/core/partial.hpp>
#include <impel/simt/machine.hpp>

namespace impel::simt {

inline constexpr int no_arch = 1 << 30;

/// The first architecture with one instruction for `Op` on a pair of `T`.
template <class T, class Op>
IMPEL_HOST_DEVICE constexpr int first_packed_arch() {
  constexpr bool sum = same<Op, plus<>>;
  if (!sum && !detail::extremum_op<Op>) return no_arch;
  if (same<T, __half>) return sum ? 53 : 80;
  if (same<T, __nv_bfloat16>) return sum ? 90 : 80;
  if (one_of<T, int16_t, uint16_t>) return 90;
  return same<T, float> && sum ? 100 : no_arch;
}

template <class T, class Op>
concept packable = first_packed_arch<T, Op>() != no_arch;

template <class T, class Op>
IMPEL_DEVICE T combine(Op& op, const T& a, const T& b) {
  if constexpr (detail::half_float<T> && packable<T, lib::remove_const_t<Op>>) {
    if (arch() >= first_packed_arch<T, lib::remove_const_t<Op>>()) {
      return packed(op, detail::twin<T>{a, a}, detail::twin<T>{b, b}).x;
    }
  }
  return static_cast<T>(op(a, b));
}

template <class T, class Op>
IMPEL_DEVICE detail::twin<T> combine(Op& op, const detail::twin<T>& a, const detail::twin<T>& b) {
  if constexpr (packable<T, lib::remove_const_t<Op>>) {
    if (arch() >= first_packed_arch<T, lib::remove_const_t<Op>>()) return packed(op, a, b);
  }
  return op(a, b);
}

template <class T, class Op>
IMPEL_DEVICE detail::carried<T> combine(Op& op, const detail::carried<T>& a, const detail::carried<T>& b) {
  return detail::bits_as<detail::carried<T>>(static_cast<T>(op(a.bits[0], b.bits[0])));
}

/// Folds `next` into `total`, which may be empty.
template <class T, class Op>
IMPEL_DEVICE void append(Op& op, detail::partial<T>& total, const T& next) {
  total = {total.filled ? combine(op, total.value, next) : next, true};
}

template <class T, class Op>
IMPEL_DEVICE void append(Op& op, detail::partial<T>& total, const detail::partial<T>& next) {
  if (next.filled) append(op, total, next.value);
}

}  // namespace impel::simt
