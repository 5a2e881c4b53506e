// Comparisons of numbers of any types that never round and never wrap.
#pragma once

#include <impel/core/key_order.hpp>

namespace impel::detail {

template <class T>
concept exact_number = integer<T> || (ieee_float<T> && sizeof(T) <= 8);

/// The narrower of `float` and `double` that holds each value of a float type.
template <class T>
using real_t = lib::conditional_t<ieee_float<T> && sizeof(T) <= 4, float, double>;

/// `a < b`.
IMPEL_CALLS_ANYWHERE
template <exact_number A, exact_number B>
IMPEL_HOST_DEVICE bool is_below(const A& a, const B& b) {
  if constexpr (integer<A> && integer<B> && signed_integer<A> == signed_integer<B>) {
    return a < b;
  } else if constexpr (integer<A> && integer<B>) {
    using wide = bits_of<decltype(a + b)>;
    if constexpr (signed_integer<A>) return a < 0 || wide(a) < wide(b);
    if constexpr (signed_integer<B>) return b >= 0 && wide(a) < wide(b);
  } else {
    using real = decltype(real_t<A>{} + real_t<B>{});
    const real x = detail::convert<real>(a), y = detail::convert<real>(b);
    // Rounding keeps the order, so only a tie needs a second look. The greatest integer rounds out of its
    // type.
    if constexpr (integer<A> && sizeof(A) > 4) {
      if (x == y) return y == static_cast<real>(extreme<A>(true)) || a < static_cast<A>(y);
    } else if constexpr (integer<B> && sizeof(B) > 4) {
      if (x == y) return x != static_cast<real>(extreme<B>(true)) && static_cast<B>(x) < b;
    }
    return x < y;
  }
}

/// A sum of up to `Terms` finite numbers, each times a small integer. An integer of 128 bits counts as two.
template <int Terms>
class exact_sum {
 public:
  IMPEL_CALLS_ANYWHERE
  template <exact_number T>
  IMPEL_HOST_DEVICE void add(int64_t factor, const T& x) {
    if constexpr (ieee_float<T>) {
      const auto bits = detail::bits_as<int64_t>(detail::convert<double>(x));
      const int biased = static_cast<int>(bits >> 52 & 0x7ff);
      const int64_t digits = (bits & ((int64_t{1} << 52) - 1)) | int64_t{biased > 0} << 52;
      insert(int128{bits < 0 ? -digits : digits} * factor, most(biased, 1) - 1075);
    } else if constexpr (sizeof(T) <= 8) {
      insert(int128{x} * factor, 0);
    } else {
      insert(int128{static_cast<uint64_t>(x)} * factor, 0), insert(static_cast<int128>(x >> 64) * factor, 64);
    }
  }

  /// Bits that are dropped on the way up round down, which keeps the answer.
  IMPEL_HOST_DEVICE bool is_negative() const {
    int128 total = digits_[0];
    IMPEL_UNROLL
    for (int i = 1; i < Terms; ++i)
      total = (total >> least(exponents_[i] - exponents_[i - 1], 127)) + digits_[i];
    return total < 0;
  }

  IMPEL_HOST_DEVICE exact_sum() {
    for (int& exponent : exponents_) exponent = unused;
  }

 private:
  static constexpr int unused = 1 << 20;

  /// Keeps the exponents in rising order.
  IMPEL_HOST_DEVICE void insert(int128 digits, int exponent) {
    IMPEL_UNROLL
    for (int i = 0; i < Terms; ++i) {
      if (exponent >= exponents_[i]) continue;
      const int128 pushed = digits_[i];
      const int above = exponents_[i];
      digits_[i] = digits, exponents_[i] = exponent;
      digits = pushed, exponent = above;
    }
  }

  int128 digits_[Terms] = {};
  int exponents_[Terms];
};

}  // namespace impel::detail
