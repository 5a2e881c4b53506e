// Bit, packed and warp-wide arithmetic on a GPU. Include <impel/simt/machine.hpp>, not this file.
// Callers test `arch()` first; where an instruction does not exist, its function is never reached.
#pragma once

#include <impel/ptx/redux.hpp>
#include <impel/simt/cuda_threads.hpp>

namespace impel::simt {

IMPEL_DEVICE int count_bits(uint32_t word) { return __popc(word); }
/// 32 if no bit is set.
IMPEL_DEVICE int lowest_bit(uint32_t word) { return __clz(__brev(word)); }
/// -1 if no bit is set.
IMPEL_DEVICE int highest_bit(uint32_t word) { return 31 - __clz(word); }
/// The word that starts `shift` bits into `low` and runs on into `high`.
IMPEL_DEVICE uint32_t funnel(uint32_t low, uint32_t high, int shift) {
  return __funnelshift_r(low, high, shift);
}

/// `total` plus the 1- or 2-byte integers in `word`.
template <class T>
IMPEL_DEVICE uint32_t add_parts(uint32_t word, uint32_t total) {
  using wide = lib::conditional_t<detail::signed_integer<T>, int32_t, uint32_t>;
  if constexpr (sizeof(T) == 1) return __dp4a(wide(word), wide(0x01010101), wide(total));
  return __dp2a_lo(wide(word), wide(0x0101), wide(total));
}

/// `x`, except that any NaN becomes the one with all bits but the sign set.
IMPEL_DEVICE float canonical(float x) {
  asm("add.rn.f32 %0, %0, 0f80000000;" : "+f"(x));
  return x;
}

/// `op` on both halves at once, from `first_packed_arch<T, Op>()` on.
template <class T, class Op>
IMPEL_DEVICE detail::twin<T> packed(Op, detail::twin<T> a, detail::twin<T> b) {
  using bits = detail::bits_of<detail::twin<T>>;
  auto x = detail::bits_as<bits>(a);
  const auto y = detail::bits_as<bits>(b);
#define IMPEL_PACKED(type, suffix, add_from, compare_from)                               \
  if constexpr (same<T, type> && same<Op, plus<>> && compiled_arch >= (add_from))        \
    asm("add." suffix " %0, %0, %1;" : "+r"(x) : "r"(y));                                \
  if constexpr (same<T, type> && same<Op, minimum<>> && compiled_arch >= (compare_from)) \
    asm("min." suffix " %0, %0, %1;" : "+r"(x) : "r"(y));                                \
  if constexpr (same<T, type> && same<Op, maximum<>> && compiled_arch >= (compare_from)) \
    asm("max." suffix " %0, %0, %1;" : "+r"(x) : "r"(y));
  IMPEL_PACKED(__half, "f16x2", 53, 80)
  IMPEL_PACKED(__nv_bfloat16, "bf16x2", 90, 80)
  IMPEL_PACKED(int16_t, "s16x2", 90, 90)
  IMPEL_PACKED(uint16_t, "u16x2", 90, 90)
#undef IMPEL_PACKED
  if constexpr (same<T, float> && compiled_arch >= 100) asm("add.f32x2 %0, %0, %1;" : "+l"(x) : "l"(y));
  static_cast<void>(y);
  return detail::bits_as<detail::twin<T>>(x);
}

/// The sum over each aligned four lanes, for all four, as a matrix product with ones. From SM80 on; the whole
/// warp must call.
IMPEL_DEVICE double sum_fours(double value) {
  if constexpr (compiled_arch >= 80) {
    asm volatile(
        "{ .reg .f64 copy; mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, copy}, {%0}, {%1}, {%2, %2}; "
        "}"
        : "+d"(value)
        : "d"(1.0), "d"(-0.0));
  }
  return value;
}

IMPEL_DEVICE constexpr bool has_float_redux() { return ptx::detail::family / 10 == 10; }

/// `op` over the lanes in `mask`, for all of them: 32-bit integers from SM80 on, and the extrema of `float`
/// where `has_float_redux()`.
template <class T, class Op>
IMPEL_DEVICE T redux(Op, T value, [[maybe_unused]] uint32_t mask) {
  if constexpr (same<T, float> ? has_float_redux() : compiled_arch >= 80) {
    if constexpr (same<Op, plus<>>) value = ptx::redux_sync(ptx::op_add, value, mask);
    if constexpr (same<Op, minimum<>>) value = ptx::redux_sync(ptx::op_min, value, mask);
    if constexpr (same<Op, maximum<>>) value = ptx::redux_sync(ptx::op_max, value, mask);
    if constexpr (same<Op, bit_and<>>) value = ptx::redux_sync(ptx::op_and_op, value, mask);
    if constexpr (same<Op, bit_or<>>) value = ptx::redux_sync(ptx::op_or_op, value, mask);
    if constexpr (same<Op, bit_xor<>>) value = ptx::redux_sync(ptx::op_xor_op, value, mask);
  }
  return value;
}

}  // namespace impel::simt
