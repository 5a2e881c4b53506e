// Numbers as unsigned integers that compare the same way.
#pragma once

#include <impel/core/numbers.hpp>

namespace impel::detail {

/// The bits to flip between a number and its key: the sign bit, or all of them for a negative float.
template <number T>
IMPEL_HOST_DEVICE bits_of<T> order_flips(bits_of<T> sign_on_top) {
  using bits = bits_of<T>;
  if constexpr (ieee_float<T>) {
    return bits(bits(bits{0} - (sign_on_top >> (8 * sizeof(T) - 1))) | sign_bit<T>);
  } else {
    return signed_integer<T> ? sign_bit<T> : bits{0};
  }
}

/// -0 comes before +0, and a NaN lies beyond the infinity of its sign.
template <number T>
IMPEL_HOST_DEVICE bits_of<T> to_ordered(const T& x) {
  const auto bits = bits_as<bits_of<T>>(x);
  return bits ^ order_flips<T>(bits);
}

template <number T>
IMPEL_HOST_DEVICE T from_ordered(bits_of<T> key) {
  return bits_as<T>(bits_of<T>(key ^ order_flips<T>(bits_of<T>(~key))));
}

/// The greatest or the least value of `T`: an infinity, where it has them.
template <number T>
IMPEL_HOST_DEVICE T extreme(bool greatest) {
  using bits = bits_of<T>;
  if constexpr (ieee_float<T>) {
    return bits_as<T>(greatest ? infinity_bits<T> : bits(infinity_bits<T> | sign_bit<T>));
  } else {
    return from_ordered<T>(greatest ? bits(~bits{0}) : bits{0});
  }
}

}  // namespace impel::detail
