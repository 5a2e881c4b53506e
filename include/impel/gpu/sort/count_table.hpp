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
  uint32_t* counts;
  int buckets, chunks, chunk;

  IMPEL_DEVICE void write(uint32_t count) const {
    at(groups() + chunk) = count;
    simt::add(&at(chunk / group_size), count);
  }

  /// Once all chunks have written. `totals` is as for `sum_threads`.
  IMPEL_DEVICE bucket_counts read(int64_t* totals) const {
    bucket_counts sums{};
    if (simt::thread_index() < buckets) {
      // It needs the chunks before it in its group, and all groups. Many loads are on their way at once.
      const int group = chunk / group_size;
      const uint32_t* const neighbours = &at(groups() + group * group_size);
      uint32_t within = 0;
      sums.own = at(groups() + chunk);
      IMPEL_UNROLL
      for (int i = 0; i < group_size - 1; ++i) within += i < chunk % group_size ? neighbours[i * buckets] : 0;
      IMPEL_NO_UNROLL
      for (int first = 0; first < groups(); first += batch) {
        IMPEL_UNROLL
        for (int i = 0; i < batch; ++i) {
          const uint32_t count = first + i < groups() ? at(first + i) : 0;
          sums.total += count, sums.earlier += first + i < group ? count : 0;
        }
      }
      sums.earlier += within;
    }
    sums.start = detail::sum_threads<tuning::sort_threads>(totals, sums.total).before;
    return sums;
  }

 private:
  static constexpr int group_size = sort_plan::chunks_per_group, batch = 12;

  IMPEL_DEVICE int groups() const { return sort_plan::table_rows(chunks) - chunks; }
  IMPEL_DEVICE uint32_t& at(int row) const { return counts[row * buckets + simt::thread_index()]; }
};

}  // namespace impel::gpu
