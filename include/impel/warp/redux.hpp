// Reductions of numbers of any width from the 32-bit `redux.sync` instruction.
#pragma once

#include <impel/simt/machine.hpp>

namespace impel::detail {

template <class T, class Op>
concept has_redux = (number<T> && extremum_op<Op>) || (integer<T> && (same<Op, plus<>> || bitwise_op<Op>));

/// Sums limbs of 27 bits: 32 of them cannot overflow a word, so no carry is lost.
template <class Bits>
IMPEL_DEVICE Bits redux_sum(Bits value, uint32_t mask) {
  constexpr int limb_bits = 27;
  Bits total = 0;
  IMPEL_UNROLL
  for (int shift = 0; shift < 8 * int{sizeof(Bits)}; shift += limb_bits) {
    total += Bits{simt::redux(plus{}, uint32_t(value >> shift) & low_bits(limb_bits), mask)} << shift;
  }
  return total;
}

/// Goes from the highest word down. For an extremum, a lane that loses on one word drops out of the rest.
template <bool Signed, size_t Bytes, class Op>
IMPEL_DEVICE words<Bytes> redux_words(Op op, words<Bytes> bits, uint32_t mask) {
  bool in_the_race = true;
  IMPEL_UNROLL
  for (int i = bits.count - 1; i >= 0; --i) {
    const uint32_t mine = bits.word[i];
    bits.word[i] = Signed && i == bits.count - 1
                       ? simt::redux(op, static_cast<int32_t>(mine), mask)
                       : simt::redux(op, in_the_race ? mine : neutral<Op, uint32_t>::value(), mask);
    if constexpr (extremum_op<Op>) in_the_race &= mine == bits.word[i];
  }
  return bits;
}

/// An extremum through keys that order as the floats do. Only the highest word needs care.
template <class T, class Op>
IMPEL_DEVICE T redux_floats(Op op, const T& value, uint32_t mask) {
  // Flipping all but the sign of a negative float gives its signed key, and back.
  [[maybe_unused]] const auto flip = [](words<sizeof(T)> bits) {
    const auto negative = static_cast<uint32_t>(static_cast<int32_t>(bits.word[bits.count - 1]) >> 31);
    IMPEL_UNROLL
    for (int i = 0; i < bits.count; ++i) bits.word[i] ^= i + 1 < bits.count ? negative : negative >> 1;
    return bits;
  };
  // A NaN takes the worst key, which is a NaN's key too.
  if constexpr (same<T, float> && same<Op, minimum<>>) {
    return bits_as<T>(flip(redux_words<true>(op, flip(to_words(simt::canonical(value))), mask)));
  } else if constexpr (same<T, float>) {
    return -redux_floats(minimum{}, -value, mask);
  } else {
    auto key = flip(to_words(value));
    if (is_nan(value)) key.word[key.count - 1] = neutral<Op, int32_t>::value();
    return bits_as<T>(flip(redux_words<true>(op, key, mask)));
  }
}

/// `op` over the lanes in `mask`, for all of them. Needs SM80.
template <class T, class Op>
  requires(has_redux<T, Op> && (sizeof(T) >= 4 || half_float<T>))
IMPEL_DEVICE T redux(Op op, const T& value, uint32_t mask) {
  if constexpr (same<Op, plus<>> && sizeof(T) > 4) {
    return T(redux_sum(bits_of<T>(value), mask));
  } else if constexpr (half_float<T>) {
    return convert<T>(redux(op, convert<float>(value), mask));
  } else if constexpr (ieee_float<T>) {
    if constexpr (same<T, float>) {
      if (simt::has_float_redux()) return simt::redux(op, value, mask);
    }
    return redux_floats(op, value, mask);
  } else {
    return bits_as<T>(redux_words<signed_integer<T>>(op, to_words(value), mask));
  }
}

}  // namespace impel::detail
