// cub::BlockHistogram.
#pragma once

#include <cub/block/block_discontinuity.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <impel/block/histogram.hpp>

CUB_NAMESPACE_BEGIN

enum BlockHistogramAlgorithm { BLOCK_HISTO_SORT, BLOCK_HISTO_ATOMIC };

/// Both algorithms count with atomics. `BLOCK_HISTO_SORT` takes counters of any type, so it counts in its
/// storage first.
template <class T, int X, int N, int Bins, BlockHistogramAlgorithm Algorithm = BLOCK_HISTO_SORT, int Y = 1,
          int Z = 1>
class BlockHistogram
    : public detail::collective<
          BlockHistogram<T, X, N, Bins, Algorithm, Y, Z>,
          detail::lib::conditional_t<Algorithm == BLOCK_HISTO_SORT, unsigned[Bins], NullType>> {
  using team = detail::block_of<X, Y, Z>;

 public:
  using BlockHistogram::collective::collective;

  template <class Count>
  IMPEL_DEVICE void InitHistogram(Count counts[Bins]) {
    for (int bin = team::rank(); bin < Bins; bin += team::size) counts[bin] = 0;
    team::sync();
  }

  template <class Count>
  IMPEL_DEVICE void Composite(const T (&items)[N], Count counts[Bins]) {
    const auto bin_of = [](const T& item) { return static_cast<int>(item); };
    if constexpr (Algorithm == BLOCK_HISTO_SORT) {
      ::impel::block::histogram<team::size>(this->room_, items, bin_of);
      for (int bin = team::rank(); bin < Bins; bin += team::size)
        counts[bin] += static_cast<Count>(this->room_[bin]);
    } else {
      ::impel::block::add_to_histogram(*reinterpret_cast<Count(*)[Bins]>(counts), items, bin_of);
    }
  }

  template <class Count>
  IMPEL_DEVICE void Histogram(const T (&items)[N], Count counts[Bins]) {
    InitHistogram(counts);
    Composite(items, counts);
  }
};

CUB_NAMESPACE_END
