// Bins of equal width. A sample's bin is floor((sample - low) * count / (high - low)), as in exact
// arithmetic.
#pragma once

#include <impel/core/exact.hpp>
#include <impel/core/operators.hpp>
#include <impel/core/steps.hpp>

#ifndef __CUDACC_RTC__
#include <cmath>
#endif

namespace impel::detail {

/// What a sample gets that is in no bin.
inline constexpr uint32_t no_bin = ~0u;

/// A sample's position among the bins, to within `margin`.
template <class Real>
struct bin_estimate {
  Real scale = 0, offset = 0, margin = 0x1p32f;

  IMPEL_HOST_DEVICE static bin_estimate of(double count, double low, double width) {
    constexpr bool single = sizeof(Real) == 4;
    constexpr double limit = single ? 0x1p120 : 0x1p1000, error = single ? 0x1p-22 : 0x1p-50;
    const double scale = count / width, offset = -low * scale, distance = most(offset, -offset);
    if (scale <= 1 / limit || scale >= limit || distance >= limit) return {};
    return {static_cast<Real>(scale), static_cast<Real>(offset),
            static_cast<Real>((count + 2 * distance) * error)};
  }

  IMPEL_HOST_DEVICE Real at(Real sample) const { return sample * scale + offset; }
  /// False for NaN and the infinities too.
  IMPEL_HOST_DEVICE bool may_count(Real position, int count) const {
    return (position > -margin) & (position < static_cast<Real>(count) + margin);
  }

  /// The bin at `position`, or else what `decide()` says, where that is close to an edge.
  IMPEL_CALLS_ANYWHERE
  template <class Decide>
  IMPEL_HOST_DEVICE uint32_t bin_at(Real position, int count, Decide decide) const {
    const auto bin = static_cast<uint32_t>(minimum{}(maximum{}(position, Real{0}), Real{0x1p31}));
    const Real past = position - static_cast<Real>(bin);
    const bool counts = may_count(position, count);
    if (counts & !((margin < past) & (past < 1 - margin))) [[unlikely]]
      return decide();
    return counts ? bin : no_bin;
  }
};

/// An estimate in floating point decides, unless the sample is close to an edge.
template <exact_number Sample, exact_number Level>
class estimated_bins {
 public:
  int count;

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE estimated_bins(int bins, Level low, Level high) : count(bins), close_{low, high} {
    const auto from = detail::convert<double>(low), to = detail::convert<double>(high);
    double width = to - from;
    if constexpr (integer<Level>)
      width = static_cast<double>(bits_of<Level>(bits_of<Level>(high) - bits_of<Level>(low)));
    rough_ = bin_estimate<real>::of(count, from, width);
    close_.fine = bin_estimate<double>::of(count, from, width);

    // Whether both levels are whole multiples of a unit so large that their products with `count` are exact.
    const double largest = most(most(from, -from), most(to, -to)) * count;
    const int exponent = static_cast<int>(detail::bits_as<uint64_t>(largest) >> 52);
    if (exponent < 100 || exponent > 2000 || (integer<Sample> && sizeof(Sample) > 4) ||
        (integer<Level> && largest >= 0x1p53))
      return;
    const auto unit = detail::bits_as<double>(uint64_t(exponent - 50) << 52);
    const auto is_whole = [unit](double level) {
      return static_cast<double>(static_cast<int64_t>(level / unit)) * unit == level;
    };
    if (is_whole(from) && is_whole(to)) close_.origin = from * count, close_.width = width;
  }

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE uint32_t operator()(const Sample& sample) const {
    return rough_.bin_at(rough_.at(detail::convert<real>(sample)), count,
                         [&] { return decide(close_, count, sample); });
  }

 private:
  using real = real_t<Sample>;

  struct close_look {
    Level low, high;
    bin_estimate<double> fine = {};
    double origin = 0, width = 0;  ///< edge k times `count` is exactly `origin + k * width`, unless that is 0
  };

  /// It is out of line, because kernels unroll its caller many times.
  IMPEL_CALLS_ANYWHERE
  IMPEL_OUT_OF_LINE static uint32_t decide(close_look close, int count, Sample sample) {
    const auto value = detail::convert<double>(sample);
    const double position = close.fine.at(value), past_last = count + 1.0;
    if (!close.fine.may_count(position, count)) return no_bin;
    const auto edge_after = [&](double error) {
      return static_cast<int64_t>(clamp(position + error + 1, 0, past_last));
    };
    const int64_t above =
        detail::first_where(edge_after(-close.fine.margin), edge_after(close.fine.margin), [&](int64_t edge) {
          if (close.width > 0)
            return ::fma(value, 1.0 * count, -(close.origin + static_cast<double>(edge) * close.width)) < 0;
          exact_sum<(sizeof(Sample) > 8 ? 2 : 1) + (sizeof(Level) > 8 ? 4 : 2)> sum;
          sum.add(count, sample), sum.add(edge - count, close.low), sum.add(-edge, close.high);
          return sum.is_negative();
        });
    return above <= count ? static_cast<uint32_t>(above - 1) : no_bin;
  }

  bin_estimate<real> rough_;
  close_look close_;
};

/// Integers on a range below 2^32 multiply by a fraction with 64 bits, whose error never reaches an edge.
template <integer Sample, integer Level>
class integer_bins {
  using distance = bits_of<decltype(Level{} + 0)>;
  struct never_wide {
    IMPEL_HOST_DEVICE never_wide(int, distance, distance) {}
  };

 public:
  int count;

  IMPEL_HOST_DEVICE integer_bins(int bins, Level low, Level high)
      : count(bins), low_(low), wide_(bins, 0, distance(high) - distance(low)) {
    const auto lowest = extreme<Sample>(false), highest = extreme<Sample>(true);
    if (is_below(lowest, high) && !is_below(highest, low)) {
      first_ = is_below(low, lowest) ? lowest : static_cast<Sample>(low);
      last_ = is_below(highest, high) ? highest : static_cast<Sample>(high - 1);
    }
    const distance width = distance(high) - distance(low);
    if (width >> 16 >> 16 != 0) return;
    // Long division, rounded up.
    const auto divisor = static_cast<uint64_t>(width);
    const uint64_t rest = count % divisor << 32;
    whole_ = static_cast<uint32_t>(count / divisor);
    fraction_ = (rest / divisor << 32) + ceil_div(rest % divisor << 32, divisor);
  }

  IMPEL_HOST_DEVICE uint32_t operator()(Sample sample) const {
    const bool outside = (sample < first_) | (last_ < sample);
    const distance past = distance(sample) - low_;
    if constexpr (sizeof(Level) > 4) {
      if (whole_ == 0 && fraction_ == 0) return outside ? no_bin : wide_(past);
    }
    // With no branch, a kernel's samples overlap in time.
    const auto steps = static_cast<uint32_t>(past);
    const auto carry = static_cast<uint32_t>(uint64_t{steps} * static_cast<uint32_t>(fraction_) >> 32);
    const auto part =
        static_cast<uint32_t>((uint64_t{steps} * static_cast<uint32_t>(fraction_ >> 32) + carry) >> 32);
    return (steps * whole_ + part) | (outside ? no_bin : 0);
  }

 private:
  Sample first_ = 1, last_ = 0;  // that are in a bin
  distance low_;
  uint32_t whole_ = 0;
  uint64_t fraction_ = 0;
  lib::conditional_t<(sizeof(Level) > 4), estimated_bins<distance, distance>, never_wide> wide_;
};

/// `count` is positive, and the levels are finite and rise.
IMPEL_CALLS_ANYWHERE
template <class Sample, class Level>
IMPEL_HOST_DEVICE auto even_bins_for(int count, const Level& low, const Level& high) {
  if constexpr (integer<Sample> && integer<Level>) {
    return integer_bins<Sample, Level>(count, low, high);
  } else {
    return estimated_bins<Sample, Level>(count, low, high);
  }
}

}  // namespace impel::detail
