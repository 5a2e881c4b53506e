// Folds of a whole pack that need fewer instructions than one for each item.
#pragma once

#include <impel/gpu/pack.hpp>
#include <impel/simt/combine.hpp>

namespace impel::gpu {

/// The sum of 1- or 2-byte integers, a word at a time.
template <class T, int N>
IMPEL_DEVICE auto sum_by_words(const pack<T, N>& items) {
  uint32_t total = 0;
  IMPEL_UNROLL
  for (const uint32_t word : items.bits.word) total = simt::add_parts<T>(word, total);
  return detail::working_t<T, plus<>>(total);
}

/// The extremum of 1- or 2-byte numbers, two at a time. A byte competes as the high half of a 16-bit integer.
template <class T, int N, class Op>
IMPEL_DEVICE T extremum_by_words(Op op, const pack<T, N>& items) {
  using wide =
      lib::conditional_t<sizeof(T) == 2, T, lib::conditional_t<lib::is_signed_v<T>, int16_t, uint16_t>>;
  using halves = detail::twin<wide>;
  auto best = detail::bits_as<halves>(items.bits.word[0]);
  IMPEL_UNROLL
  for (int i = 0; i < items.bits.count; ++i) {
    const uint32_t word = items.bits.word[i];
    if (i > 0) best = simt::combine(op, best, detail::bits_as<halves>(word));
    if (sizeof(T) == 1) best = simt::combine(op, best, detail::bits_as<halves>(word << 8));
  }
  const wide winner = simt::combine(op, best.x, best.y);
  if constexpr (sizeof(T) == 1) {
    return T(winner >> 8);
  } else {
    return winner;
  }
}

/// The first best of 1- or 2-byte integers. Each competes with its place below it, in a key twice as wide.
template <class Op, detail::integer T, int N>
  requires(sizeof(T) <= 2 && N * sizeof(T) % 4 == 0)
IMPEL_DEVICE indexed<T> locate_extremum(const pack<T, N>& items, int64_t first) {
  using half = lib::conditional_t<lib::is_signed_v<T>, int16_t, uint16_t>;
  using keys = lib::conditional_t<sizeof(T) == 1, detail::twin<half>, detail::working_t<T, plus<>>>;
  constexpr int bits = 8 * sizeof(T), per_word = 4 / sizeof(T);
  constexpr uint32_t flip = Op::of_values::rule::greatest ? 0xff : 0;
  // An instruction takes only one constant.
  uint32_t high = sizeof(T) == 1 ? 0xff00'ff00 : 0xffff'0000;
  simt::forget(high);
  typename Op::of_values op;
  keys best{};
  IMPEL_UNROLL
  for (int i = 0; i < 2 * items.bits.count; ++i) {
    const uint32_t place = i / 2 * per_word + i % 2,
                   places = (place ^ flip) | (sizeof(T) == 1 ? ((place + 2) ^ flip) << 16 : 0);
    const auto next =
        detail::bits_as<keys>((items.bits.word[i / 2] << (i % 2 == 0 ? bits : 0) & high) | places);
    best = i == 0 ? next : simt::combine(op, best, next);
  }
  const auto found = [&](auto key) { return indexed<T>{T(key >> bits), first + ((key ^ flip) & 0xff)}; };
  if constexpr (sizeof(T) == 1) {
    return found(op(best.x, best.y));
  } else {
    return found(best);
  }
}

/// The first best item. A narrow index and no tie-break make this cheaper than folding `indexed` values.
template <class Op, class T, int N>
IMPEL_DEVICE indexed<T> locate_extremum(const pack<T, N>& items, int64_t first) {
  T best = items[0];
  int where = 0;
  IMPEL_UNROLL
  for (int i = 1; i < N; ++i) {
    if (Op::of_values::rule::beats(items[i], best)) best = items[i], where = i;
  }
  return {best, first + where};
}

}  // namespace impel::gpu
