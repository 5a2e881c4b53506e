// Turns the rows that a group's lanes hold into columns, with shuffles alone.
#pragma once

#include <impel/warp/group.hpp>
#include <impel/warp/operand.hpp>

namespace impel::warp {

/// Swaps `items[i]` of lane `r` with `items[r]` of lane `i`: blocked becomes striped, and striped blocked.
template <int Width = simt::warp_size, int Groups = simt::warp_size / Width, class T>
  requires(detail::floor_pow2(Width) == Width)
IMPEL_DEVICE void transpose(T (&items)[Width]) {
  using lanes = layout<Width, Groups>;
  if (!lanes::includes_this_lane()) return;
  IMPEL_UNROLL
  for (int step = 1; step < Width; step *= 2) {
    const bool upper = (simt::lane() & step) != 0;
    IMPEL_UNROLL
    for (int i = 0; i < Width; ++i) {
      if ((i & step) != 0) continue;
      const T given =
          simt::shuffle<simt::route::butterfly>(T(upper ? items[i] : items[i + step]), step, lanes::mask());
      items[i] = upper ? given : T(items[i]);
      items[i + step] = upper ? T(items[i + step]) : given;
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
    const bool upper = (simt::lane() & step) != 0;
    const int count = detail::ceil_div(N, step);
    IMPEL_UNROLL
    for (int i = 0; i < N; i += 2) {
      if (i >= count) continue;
      const working low = held[i], high = held[detail::least(i + 1, count - 1)];
      const working given =
          simt::shuffle<simt::route::butterfly>(working(upper ? low : high), step, lanes::mask());
      held[i / 2] = simt::combine(operand.op, working(upper ? given : low), working(upper ? high : given));
    }
  }

  IMPEL_UNROLL
  for (int i = 0; i < detail::ceil_div(N, Width); ++i) {
    if (i * Width + simt::lane() % Width < N) results[i] = operand.out(held[i]);
  }
}

}  // namespace impel::warp
