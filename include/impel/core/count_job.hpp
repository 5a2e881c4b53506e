// What the count engine is asked to do. Bins are a function from a sample to an index below their `count`, or
// to `no_bin`.
#pragma once

#include <impel/core/even_bins.hpp>
#include <impel/core/tuple.hpp>

namespace impel::detail {

/// Each sample is the index of its bin.
struct numbered_bins {
  int count;

  template <class Sample>
  IMPEL_HOST_DEVICE uint32_t operator()(Sample sample) const {
    const auto index = static_cast<bits_of<decltype(+sample)>>(+sample);
    return index < static_cast<uint32_t>(count) ? static_cast<uint32_t>(index) : no_bin;
  }
};

/// Bin `i` lies from edge `i` up to edge `i + 1`. The edges are unchecked.
template <class Edges>
struct edge_bins {
  int count;
  Edges edges;

  IMPEL_CALLS_ANYWHERE
  template <class Sample, class Edge>
  IMPEL_HOST_DEVICE static bool lies_before(const Sample& sample, const Edge& edge) {
    if constexpr (exact_number<Sample> && exact_number<Edge>) {
      return detail::is_below(sample, edge);
    } else {
      return sample < edge;
    }
  }

  /// The first edge above the sample must be from `low` to `high`. For a NaN, none is.
  IMPEL_CALLS_ANYWHERE
  template <class Sample>
  IMPEL_HOST_DEVICE uint32_t search(const Sample& sample, uint32_t low, uint32_t high) const {
    const uint32_t bin =
        detail::first_where(low, high,
                            [&](uint32_t i) { return lies_before(sample, detail::read(edges, i)); }) -
        1;
    return bin < static_cast<uint32_t>(count) ? bin : no_bin;
  }

  template <class Sample>
  IMPEL_HOST_DEVICE uint32_t operator()(const Sample& sample) const {
    return search(sample, 0, count + 1u);
  }

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE bool is_bad(int bin) const {
    const value_t<Edges> low = detail::read(edges, bin), high = detail::read(edges, bin + 1);
    return lies_before(high, low) || detail::is_nan(low) || detail::is_nan(high);
  }
};

inline constexpr const char* bad_edges_cause = "the bins' edges decrease, or one is NaN";

/// Sums of signed integers wrap as unsigned ones, and get their sign back here.
template <class Weight, class Sum>
IMPEL_HOST_DEVICE auto as_sum(Sum sum) {
  return static_cast<lib::conditional_t<signed_integer<Weight>, int64_t, Sum>>(sum);
}

/// The interleaved samples of several channels.
template <class Sample, int Channels>
struct pixel {
  Sample of[Channels];
};

/// Writes to each bin of each channel the number of its samples, or the sum of their weights. The bins of all
/// channels are numbered in one sequence of cells.
template <class Samples, class Weights, class Bins, class Output, int Channels = 1>
struct count_job {
  static constexpr int channels = Channels;
  static constexpr bool weighted = !same<Weights, absent>;
  static constexpr bool has_edges = requires(Bins bins) { bins.edges; };
  using bins_type = Bins;

  struct channel {
    Bins bins;
    Output output;
  };

  Samples samples;
  Weights weights;
  length size;
  channel each[Channels];

  template <class Sample>
  IMPEL_HOST_DEVICE static const Sample& sample_of(const Sample& item, int) {
    return item;  // NOLINT(bugprone-return-const-ref-from-parameter)
  }
  template <class Sample, int Stride>
  IMPEL_HOST_DEVICE static const Sample& sample_of(const pixel<Sample, Stride>& item, int index) {
    return item.of[index];
  }

  IMPEL_HOST_DEVICE int64_t cells() const {
    int64_t total = 0;
    for (const channel& one : each) total += one.bins.count;
    return total;
  }

  /// Calls `visit(channel, bin)` for a cell.
  IMPEL_CALLS_ANYWHERE
  template <class Visit>
  IMPEL_HOST_DEVICE void at_cell(int64_t cell, Visit visit) const {
    IMPEL_UNROLL
    for (const channel& one : each) {
      if (0 <= cell && cell < one.bins.count) visit(one, static_cast<int>(cell));
      cell -= one.bins.count;
    }
  }

  template <class Total>
  IMPEL_HOST_DEVICE void write(int64_t cell, const Total& total) const {
    at_cell(cell, [&](const channel& one, int bin) { detail::store(one.output, bin, total); });
  }
};

/// Flags the cells whose edges are bad.
template <class Job>
struct bad_cells {
  Job job;

  IMPEL_HOST_DEVICE bool operator[](int64_t cell) const {
    bool bad = false;
    job.at_cell(cell, [&](const typename Job::channel& one, int bin) { bad = one.bins.is_bad(bin); });
    return bad;
  }
};

}  // namespace impel::detail
