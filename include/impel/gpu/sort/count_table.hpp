// The counts of a piece's buckets: a row for each group of chunks, and then one for each chunk.
#pragma once

#include <impel/block/rank.hpp>
#include <impel/gpu/sort/plan.hpp>

namespace impel::gpu {

struct bucket_counts {
  int64_t start;  ///< the items of earlier buckets
  int64_t total;
  int64_t earlier;  ///< its items in earlier chunks
  int64_t own;      ///< and in this one
};

/// As one chunk's block sees them. Each thread has a bucket.
struct count_table {
  uint64_t* counts;
  int buckets, chunks, chunk;

  IMPEL_DEVICE void write(uint64_t count) const {
    at(groups() + chunk) = count;
    simt::add(&at(chunk / group_size), count);
  }

  /// Once all chunks have written. `totals` is as for `sum_threads`.
  IMPEL_DEVICE bucket_counts read(int64_t* totals) const {
    bucket_counts sums{};
    if (simt::thread_index() < buckets) {
      // It needs all groups, and the chunks before it in its own. The loads of a batch are on their way at
      // once.
      constexpr int batch = 16;
      const int before = chunk % group_size, rows = groups() + before;
      sums.own = static_cast<int64_t>(at(groups() + chunk));
      IMPEL_NO_UNROLL
      for (int first = 0; first < rows; first += batch) {
        uint64_t found[batch];
        IMPEL_UNROLL
        for (int i = 0, row = first; i < batch; ++i, ++row)
          found[i] = row < rows ? at(row < groups() ? row : row + chunk - before) : 0;
        IMPEL_UNROLL
        for (int i = 0, row = first; i < batch; ++i, ++row) {
          sums.total += row < groups() ? found[i] : 0;
          sums.earlier += row < chunk / group_size || row >= groups() ? found[i] : 0;
        }
      }
    }
    sums.start = detail::sum_threads<tuning::sort_threads>(totals, sums.total).before;
    return sums;
  }

 private:
  static constexpr int group_size = sort_plan::chunks_per_group;

  IMPEL_DEVICE int groups() const { return detail::ceil_div(chunks, group_size); }
  IMPEL_DEVICE uint64_t& at(int row) const { return counts[row * buckets + simt::thread_index()]; }
};

}  // namespace impel::gpu
