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
template <class Bits, class Op>
IMPEL_DEVICE Bits redux_words(Op op, Bits value, uint32_t mask) {
  auto bits = to_words(value);
  bool in_the_race = true;
  IMPEL_UNROLL
  for (int i = bits.count - 1; i >= 0; --i) {
    const uint32_t mine = bits.word[i];
    bits.word[i] = simt::redux(op, in_the_race ? mine : neutral<Op, uint32_t>::value(), mask);
    if constexpr (extremum_op<Op>) in_the_race &= mine == bits.word[i];
  }
  return bits_as<Bits>(bits);
}

/// `op` over the lanes in `mask`, for all of them. Needs SM80.
template <class T, class Op>
  requires has_redux<T, Op>
IMPEL_DEVICE T redux(Op op, const T& value, uint32_t mask) {
  using bits = bits_of<T>;
  if constexpr (one_of<T, int32_t, uint32_t>) {
    return simt::redux(op, value, mask);
  } else if constexpr (same<Op, plus<>>) {
    return T(redux_sum(bits(value), mask));
  } else if constexpr (bitwise_op<Op>) {
    return T(redux_words(op, bits(value), mask));
  } else {
    if constexpr (same<T, float>) {
      if (simt::has_float_redux()) return simt::redux(op, value, mask);
    }
    // A NaN takes the worst key, which is a NaN's key too.
    const bits key = is_nan(value) ? neutral<Op, bits>::value() : to_ordered(value);
    return from_ordered<T>(redux_words(op, key, mask));
  }
}

}  // namespace impel::detail
