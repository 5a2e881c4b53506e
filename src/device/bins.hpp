// Bins as NumPy has them: the edges are rounded numbers, and the last bin includes its end.
#pragma once

#include <device/any_type.hpp>
#include <device/extremum.hpp>
#include <impel/core/even_bins.hpp>
#include <impel/gpu/fault.hpp>

namespace impel::c::bins {

/// An edge for `impel::bins::edges`. A sample that equals the last one still lies before it.
template <class Level>
struct edge {
  Level level;
  bool last;

  IMPEL_HOST_DEVICE friend bool operator<(Level sample, edge e) {
    return e.last ? sample <= e.level : sample < e.level;
  }
  /// Also true for a NaN, so that the engine refuses it.
  IMPEL_HOST_DEVICE friend bool operator<(edge a, edge b) { return !(a.level >= b.level); }
};

template <class Level>
struct read_edge {
  any_input<Level> levels;
  int64_t last;

  IMPEL_HOST_DEVICE edge<Level> operator()(int64_t i) const { return {levels[i], i == last}; }
};

/// `count` even bins. Their edges are computed in the type `working`, and then rounded to `stored`.
struct spacing {
  int count;
  impel_type working, stored;
  double low = 0, high = 0, step = 0;

  IMPEL_HOST_DEVICE static double round(double x, impel_type type) {
    if (type == IMPEL_FLOAT16) return static_cast<float>(static_cast<__half>(x));
    return type == IMPEL_FLOAT32 ? static_cast<float>(x) : x;
  }

  IMPEL_HOST_DEVICE void set_range(double least, double greatest) {
    const double room = least == greatest ? 0.5 : 0;
    low = round(least - room, working), high = round(greatest + room, working);
    step = round(width() / round(count, working), working);
  }

  IMPEL_HOST_DEVICE double width() const { return round(high - low, working); }
  IMPEL_HOST_DEVICE bool is_valid() const { return width() > 0 && width() < detail::extreme<double>(true); }

  /// Every step is rounded as in `numpy.linspace`. The explicit `fma` keeps the sum from joining the product.
  IMPEL_HOST_DEVICE double at(int64_t i) const {
    const double past = round(::fma(round(static_cast<double>(i), working), step, 0.0), working);
    return round(i == count ? high : round(low + past, working), stored);
  }

  /// Its margin also covers how far rounding has moved the edges.
  template <class Real>
  IMPEL_HOST_DEVICE detail::bin_estimate<Real> estimate() const {
    auto made = detail::bin_estimate<Real>::of(count, low, high - low);
    const double unit = stored == IMPEL_FLOAT16 ? 0x1p-10 : stored == IMPEL_FLOAT32 ? 0x1p-23 : 0x1p-52;
    const double tiniest = stored == IMPEL_FLOAT16 ? 0x1p-24 : stored == IMPEL_FLOAT32 ? 0x1p-149 : 0x1p-1074;
    const double moved = unit * (3 * (high - low) + detail::most(-low, high)) + tiniest * (count + 1.0);
    made.margin += static_cast<Real>(detail::least(moved * made.scale, 0x1p32));
    return made;
  }
};

/// Where the range comes from the samples, one kernel leaves these for the next.
struct estimates {
  spacing bins;
  detail::bin_estimate<float> narrow;
  detail::bin_estimate<double> wide;
};

template <class Real>
struct extent {
  Real low, high;
};

/// Makes an extent of a sample, or of two others. A NaN spreads.
template <class Real>
struct span_samples {
  template <class Sample>
  IMPEL_HOST_DEVICE extent<Real> operator()(const Sample& sample) const {
    return {detail::convert<Real>(sample), detail::convert<Real>(sample)};
  }
  IMPEL_HOST_DEVICE extent<Real> operator()(extent<Real> a, extent<Real> b) const {
    return {extremum_or_nan<false>{}(a.low, b.low), extremum_or_nan<true>{}(a.high, b.high)};
  }
};

/// As the output of a reduction to an extent.
struct write_estimates {
  spacing given;
  estimates* found;
  gpu::fault_flag fault;

  template <class Real>
  IMPEL_HOST_DEVICE void operator()(int64_t, extent<Real> samples) const {
    write(*this, samples.low, samples.high);
  }

  IMPEL_OUT_OF_LINE static void write(write_estimates to, double low, double high) {
    spacing bins = to.given;
    bins.set_range(low, high);
    *to.found = {bins, bins.estimate<float>(), bins.estimate<double>()};
    if (!bins.is_valid()) to.fault.raise();
  }
};

/// Edges are computed where they are needed, so counting waits for no launch that writes them.
struct even_edges {
  spacing given;
  const estimates* found;  ///< has the range, unless it is null

  IMPEL_HOST_DEVICE spacing get() const {
    spacing bins = given;
    if (found) bins = found->bins;
    return bins;
  }
};

/// Writes the edge at which a bin ends, and for the first bin also its start.
struct write_edges {
  even_edges edges;
  any_store<double> out;

  IMPEL_HOST_DEVICE void operator()(int64_t bin) const { write(edges, out, bin); }

  IMPEL_OUT_OF_LINE static void write(even_edges edges, any_store<double> out, int64_t bin) {
    const spacing bins = edges.get();
    if (bin == 0) out(0, bins.at(0));
    out(bin + 1, bins.at(bin + 1));
  }
};

/// Writes a count or a sum, and with those of the first row the edges.
template <class Output>
struct write_cell {
  Output totals;
  write_edges also;

  template <class Total>
  IMPEL_HOST_DEVICE void operator()(int64_t cell, Total total) const {
    detail::store(totals, cell, total);
    if (cell < also.edges.given.count) also(cell);
  }
};

/// A sample's bin. Only a sample that is close to an edge is compared with the edges.
template <class Real>
struct find_even {
  detail::bin_estimate<Real> given;
  const detail::bin_estimate<Real>* found;  ///< takes its place, unless it is null
  even_edges edges;

  template <class Sample>
  IMPEL_HOST_DEVICE uint32_t operator()(const Sample& sample) const {
    const detail::bin_estimate<Real> estimate = found ? *found : given;
    const auto x = detail::convert<Real>(sample);
    const Real position = estimate.at(x);
    const auto bin = static_cast<uint32_t>(minimum{}(maximum{}(position, Real{0}), Real{0x1p31}));
    const Real past = position - static_cast<Real>(bin), margin = estimate.margin;
    const bool counts = estimate.may_count(position, edges.given.count);
    if (counts & !((margin < past) & (past < 1 - margin))) [[unlikely]]
      return decide(edges, x, position, margin);
    return counts ? bin : detail::no_bin;
  }

  IMPEL_OUT_OF_LINE static uint32_t decide(even_edges edges, double x, double position, double margin) {
    const spacing bins = edges.get();
    const int count = bins.count;
    const auto edge_after = [&](double error) {
      return static_cast<int64_t>(detail::clamp(position + error + 1, 0, count + 1.0));
    };
    const int64_t above = detail::first_where(edge_after(-margin), edge_after(margin),
                                              [&](int64_t i) { return x < bins.at(i); });
    if (above > count) return x == bins.at(count) ? count - 1 : detail::no_bin;
    return static_cast<uint32_t>(above - 1);
  }
};

/// The same with no branch, where the estimate is sure to find the nearest edge, and edges are spaced as
/// `double` and stored as `Real`.
template <class Real>
struct find_by_nearest {
  detail::bin_estimate<Real> estimate;
  double low, step;
  Real beyond;  ///< the next number after the last edge
  uint32_t count;

  template <class Sample>
  IMPEL_HOST_DEVICE uint32_t operator()(const Sample& sample) const {
    const auto x = detail::convert<Real>(sample);
    const Real position = minimum{}(maximum{}(estimate.at(x), Real{0}), static_cast<Real>(count));
    // Sums and bits round and widen the index, since a GPU's conversions are slow.
    constexpr Real whole = sizeof(Real) == 4 ? 0x1p23 : 0x1p52;
    const auto nearest = static_cast<uint32_t>(detail::bits_as<detail::bits_of<Real>>(position + whole) -
                                               detail::bits_as<detail::bits_of<Real>>(whole));
    const double index = detail::bits_as<double>(detail::bits_as<uint64_t>(0x1p52) | nearest) - 0x1p52;
    const Real edge = nearest == count ? beyond : static_cast<Real>(low + ::fma(index, step, 0.0));
    return nearest - !(x >= edge);
  }
};

/// The same for a sample's index, with `count` bins for each row.
struct find_in_row {
  any_input<double> samples;
  int64_t row_size;
  find_even<double> find;

  IMPEL_HOST_DEVICE uint32_t operator()(int64_t i) const {
    const uint32_t bin = find(samples[i]);
    return bin == detail::no_bin ? bin : bin + static_cast<uint32_t>(i / row_size * find.edges.given.count);
  }
};

}  // namespace impel::c::bins
