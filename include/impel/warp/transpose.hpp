// Turns the rows that a group's lanes hold into columns, with shuffles alone.
#pragma once

#include <impel/warp/group.hpp>
#include <impel/warp/operand.hpp>

namespace impel::detail {

/// Chooses by one bit of the lane's index. It works on words, as nvcc would turn a row of `?:` into a branch
/// with shuffles on both sides.
struct lane_choice {
  uint32_t mask;

  IMPEL_DEVICE explicit lane_choice(int bit) : mask((simt::lane() & bit) != 0 ? ~0u : 0) {
    simt::forget(mask);
  }

  template <class T>
  IMPEL_DEVICE T operator()(const T& if_clear, const T& if_set) const {
    auto bits = detail::to_words(if_clear);
    const auto other = detail::to_words(if_set);
    IMPEL_UNROLL
    for (int i = 0; i < bits.count; ++i) bits.word[i] ^= (bits.word[i] ^ other.word[i]) & mask;
    return detail::bits_as<T>(bits);
  }
};

}  // namespace impel::detail

namespace impel::warp {

/// Swaps `items[i]` of lane `r` with `items[r]` of lane `i`: blocked becomes striped, and striped blocked.
template <int Width = simt::warp_size, int Groups = simt::warp_size / Width, class T>
  requires(detail::floor_pow2(Width) == Width)
IMPEL_DEVICE void transpose(T (&items)[Width]) {
  using lanes = layout<Width, Groups>;
  if (!lanes::includes_this_lane()) return;
  IMPEL_UNROLL
  for (int step = 1; step < Width; step *= 2) {
    const detail::lane_choice choose(step);
    IMPEL_UNROLL
    for (int i = 0; i < Width; ++i) {
      if ((i & step) != 0) continue;
      const T given =
          simt::shuffle<simt::route::butterfly>(choose(items[i + step], items[i]), step, lanes::mask());
      items[i] = choose(items[i], given);
      items[i + step] = choose(given, items[i + step]);
    }
  }
}

/// Reduces `N` columns at once, in lane order: column `c` is `items[c]` of each lane. Lane `r` gets the fold
/// of column `i * Width + r` in `results[i]`, where there is such a column. Each step halves the values a
/// lane holds, so this takes about `N` shuffles in all.
template <int Width = simt::warp_size, int Groups = simt::warp_size / Width, class Result, class T, int N,
          class Op>
  requires(detail::floor_pow2(Width) == Width)
IMPEL_DEVICE void reduce_columns(Result (&results)[detail::ceil_div(N, Width)], const T (&items)[N], Op op) {
  using lanes = layout<Width, Groups>;
  if (!lanes::includes_this_lane()) return;
  detail::operand<T, Op> operand{op};
  using working = typename decltype(operand)::working;
  detail::slots<working, N> held;
  IMPEL_UNROLL
  for (int i = 0; i < N; ++i) held[i] = operand.in(items[i]);

  IMPEL_UNROLL
  for (int step = 1; step < Width; step *= 2) {
    const detail::lane_choice choose(step);
    const int count = detail::ceil_div(N, step);
    IMPEL_UNROLL
    for (int i = 0; i < N; i += 2) {
      if (i >= count) continue;
      const working low = held[i], high = held[detail::least(i + 1, count - 1)];
      const working given = simt::shuffle<simt::route::butterfly>(choose(high, low), step, lanes::mask());
      if constexpr (detail::commutative<decltype(operand.op), working>) {
        held[i / 2] = simt::combine(operand.op, choose(low, high), given);
      } else {
        held[i / 2] = simt::combine(operand.op, choose(low, given), choose(given, high));
      }
    }
  }

  IMPEL_UNROLL
  for (int i = 0; i < detail::ceil_div(N, Width); ++i) {
    if (i * Width + simt::lane() % Width < N) results[i] = operand.out(held[i]);
  }
}

}  // namespace impel::warp
