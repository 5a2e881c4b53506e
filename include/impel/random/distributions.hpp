// Turn a generator's words into uniform and normal numbers. They hold no state but their parameters.
#pragma once

#include <impel/core/key_order.hpp>
#include <impel/random/engine.hpp>

#ifndef __CUDACC_RTC__
#include <cmath>
#endif

namespace impel {
namespace detail {

/// The uniform bits that a generator gives in one draw. Where its range is no power of two, two are given up
/// so that few draws are rejected.
template <class Generator>
struct draw_width {
  static constexpr uint64_t range = Generator::max() - Generator::min();
  static constexpr bool whole = (range & (range + 1)) == 0;
  static constexpr int all = range >> 62 != 0 ? 63 + int(range >> 63)
                                              : ceil_log2(static_cast<int64_t>(range) + 1);
  static constexpr int bits = whole ? all : most(all - 3, 1);
  static constexpr uint64_t lowest = Generator::min(),
                            last = whole ? range : ((range + 1) >> bits % 64 << bits % 64) - 1;
};

/// `Count` uniform bits.
IMPEL_CALLS_ANYWHERE
template <int Count, class Generator>
IMPEL_HOST_DEVICE uint64_t random_bits(Generator& generator) {
  using width = draw_width<Generator>;
  uint64_t bits = 0;
  for (int have = 0; have < Count;) {
    const uint64_t word = generator() - width::lowest;
    if (word <= width::last) bits |= (word & word_mask<uint64_t, width::bits>) << have, have += width::bits;
  }
  return bits & word_mask<uint64_t, Count>;
}

/// From 0 up to 1, with all the digits of a `Real`.
template <class Real, class Generator>
IMPEL_HOST_DEVICE Real random_fraction(Generator& generator) {
  constexpr int digits = fraction_bits<Real> + 1;
  return static_cast<Real>(static_cast<bits_of<Real>>(detail::random_bits<digits>(generator))) /
         static_cast<Real>(uint64_t{1} << digits);
}

}  // namespace detail

/// Each integer from `a` to `b` is equally likely. `a` may not exceed `b`.
template <detail::integer T = int>
  requires(sizeof(T) <= 8)
class uniform_int_distribution {
 public:
  using result_type = T;

  IMPEL_HOST_DEVICE explicit uniform_int_distribution(T a = 0, T b = detail::extreme<T>(true))
      : a_(a), b_(b) {}

  /// The high half of a product, unless the low half shows it to be one of the few that would be too
  /// frequent.
  template <random_generator Generator>
  IMPEL_HOST_DEVICE T operator()(Generator& generator) const {
    using word = lib::conditional_t<sizeof(T) <= 4, uint32_t, uint64_t>;
    constexpr int bits = 8 * sizeof(word);
    const word count = word(b_) - word(a_) + 1;
    for (;;) {
      const auto drawn = static_cast<word>(detail::random_bits<bits>(generator));
      if (count == 0) return static_cast<T>(drawn);
      const auto product = detail::product_t<word>{drawn} * count;
      if (word(product) >= count || word(product) >= -count % count)
        return static_cast<T>(word(a_) + word(product >> bits));
    }
  }

  IMPEL_HOST_DEVICE T a() const { return a_; }
  IMPEL_HOST_DEVICE T b() const { return b_; }

 private:
  T a_, b_;
};

/// From `a` up to `b`, which never comes unless it is `a`.
template <one_of<float, double> T = double>
class uniform_real_distribution {
 public:
  using result_type = T;

  IMPEL_HOST_DEVICE explicit uniform_real_distribution(T a = 0, T b = 1) : a_(a), b_(b) {}

  template <random_generator Generator>
  IMPEL_HOST_DEVICE T operator()(Generator& generator) const {
    // Two half steps, because the width may be beyond `T`.
    const T half = b_ / 2 - a_ / 2, fraction = detail::random_fraction<T>(generator);
    const T value = ::fma(half, fraction, ::fma(half, fraction, a_));
    return value < b_ ? value : a_;
  }

  IMPEL_HOST_DEVICE T a() const { return a_; }
  IMPEL_HOST_DEVICE T b() const { return b_; }

 private:
  T a_, b_;
};

/// By the Box-Muller transform.
template <one_of<float, double> T = double>
class normal_distribution {
 public:
  using result_type = T;

  IMPEL_HOST_DEVICE explicit normal_distribution(T mean = 0, T stddev = 1) : mean_(mean), stddev_(stddev) {}

  template <random_generator Generator>
  IMPEL_HOST_DEVICE T operator()(Generator& generator) const {
    const T height = 1 - detail::random_fraction<T>(generator);
    const T angle = T(6.283185307179586) * detail::random_fraction<T>(generator);
    if constexpr (same<T, float>) {
      return mean_ + stddev_ * ::sqrtf(-2 * ::logf(height)) * ::cosf(angle);
    } else {
      return mean_ + stddev_ * ::sqrt(-2 * ::log(height)) * ::cos(angle);
    }
  }

  IMPEL_HOST_DEVICE T mean() const { return mean_; }
  IMPEL_HOST_DEVICE T stddev() const { return stddev_; }

 private:
  T mean_, stddev_;
};

}  // namespace impel
