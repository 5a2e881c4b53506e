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

struct bin_guess {
  uint32_t bin;
  bool in_doubt;
};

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
};

/// Edge `i` times `factor` is `origin + i * step`.
template <class Real>
struct scaled_edges {
  Real factor = 0, origin = 0, step = 0;

  /// Only levels with few digits give edges that need no rounding.
  IMPEL_HOST_DEVICE static scaled_edges exactly(int count, double low, double high) {
    constexpr bool single = sizeof(Real) == 4;
    constexpr double range = single ? 0x1p60 : 0x1p900, most_units = single ? 0x1p23 : 0x1p52;
    const double largest = most(most(low, -low), most(high, -high));
    if (largest <= 1 / range || largest >= range) return {};
    auto unit = detail::bits_as<double>(((detail::bits_as<uint64_t>(largest) >> 52) - 52) << 52);
    const auto from = static_cast<int64_t>(low / unit), to = static_cast<int64_t>(high / unit);
    if (static_cast<double>(from) * unit != low || static_cast<double>(to) * unit != high) return {};
    const int64_t twos = (from | to) & -(from | to), width = (to - from) / twos;
    const int64_t common = common_divisor(width, count), factor = count / common, step = width / common;
    unit *= static_cast<double>(twos);
    if (largest / unit * static_cast<double>(factor) >= most_units) return {};
    return {static_cast<Real>(factor), static_cast<Real>(low * static_cast<double>(factor)),
            static_cast<Real>(static_cast<double>(step) * unit)};
  }

  IMPEL_HOST_DEVICE bool known() const { return factor > 0; }

  /// How far a sample is beyond an edge, times `factor`.
  IMPEL_HOST_DEVICE Real past(Real sample, Real edge) const {
    if constexpr (sizeof(Real) == 4) {
      return ::fmaf(sample, factor, -::fmaf(edge, step, origin));
    } else {
      return ::fma(sample, factor, -::fma(edge, step, origin));
    }
  }
};

/// An estimate in floating point finds the nearest edge, and a comparison with that the bin. A sample is in
/// doubt only if it is close to an edge that had to be rounded.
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
    top_ = static_cast<real>(count);
    if (static_cast<double>(top_) < count) top_ *= real{1.001};
    const bool sharp = rough_.margin < real{0.25};
    edges_ = {rough_.scale, -rough_.offset, 1}, doubt_ = rough_.margin + !sharp;
    close_.fine = bin_estimate<double>::of(count, from, width);

    if ((integer<Sample> && sizeof(Sample) > 4) || (integer<Level> && most(-from, to) >= 0x1p53)) return;
    close_.edges = scaled_edges<double>::exactly(count, from, to);
    if (const auto exact = scaled_edges<real>::exactly(count, from, to); sharp && exact.known())
      edges_ = exact, doubt_ = 0;
  }

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE uint32_t operator()(const Sample& sample) const {
    const bin_guess guessed = guess(sample);
    if (guessed.in_doubt) [[unlikely]]
      return decide(close_, count, sample);
    return guessed.bin;
  }

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE bin_guess guess(const Sample& sample) const {
    const real value = detail::convert<real>(sample);
    const auto nearest =
        static_cast<uint32_t>(minimum{}(maximum{}(rough_.at(value) + real{0.5}, real{0}), top_));
    const real past = edges_.past(value, static_cast<real>(nearest));
    // A NaN comes before edge 0.
    const uint32_t bin = past >= 0 ? nearest : nearest - 1;
    return {bin < static_cast<uint32_t>(count) ? bin : no_bin, ::fabs(past) < doubt_};
  }

 private:
  using real = real_t<Sample>;

  struct close_look {
    Level low, high;
    bin_estimate<double> fine = {};
    scaled_edges<double> edges = {};
  };

  /// It is out of line, because it is long and seldom runs.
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
          if (close.edges.known()) return close.edges.past(value, static_cast<double>(edge)) < 0;
          exact_sum<(sizeof(Sample) > 8 ? 2 : 1) + (sizeof(Level) > 8 ? 4 : 2)> sum;
          sum.add(count, sample), sum.add(edge - count, close.low), sum.add(-edge, close.high);
          return sum.is_negative();
        });
    return above <= count ? static_cast<uint32_t>(above - 1) : no_bin;
  }

  bin_estimate<real> rough_;
  scaled_edges<real> edges_;
  real top_;  // the last edge, or beyond it
  real doubt_;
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
