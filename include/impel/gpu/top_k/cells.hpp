// Counters for the entries of a top-k list, by their cells.
#pragma once

#include <impel/block/scan.hpp>

namespace impel::gpu {

template <int Threads>
struct alignas(16) top_cells {
  static constexpr int each = detail::most(256 / Threads, 4), count = each * Threads;
  static constexpr int bits = detail::ceil_log2(count);

  uint32_t counts[count];  ///< zero when not in use
  block::scan_storage<int, Threads> scan;
  /// The last cell that is wanted, and the entries up to its end.
  int last, through;

  /// Each thread clears its own.
  IMPEL_DEVICE void clear() {
    IMPEL_UNROLL
    for (int i = 0; i < each; ++i) counts[simt::thread_index() * each + i] = 0;
  }

  /// Turns the counts into where each cell starts, and finds the cell that brings the total to `wanted`.
  /// Returns whether one up to that has more than `fullest` entries. It begins and ends with a barrier.
  IMPEL_DEVICE bool lay_out(int wanted, int fullest) {
    const int first = simt::thread_index() * each;
    int sizes[each], own = 0;
    simt::sync_block();
    IMPEL_UNROLL
    for (int i = 0; i < each; ++i) own += sizes[i] = static_cast<int>(counts[first + i]);
    int start = block::inclusive_scan(scan, own, plus<>{}) - own;
    const bool has_last = start < wanted && (start + own >= wanted || first + each == count);
    bool crowded = false;
    int cell = 0, end = 0;
    IMPEL_UNROLL
    for (int i = 0; i < each; start += sizes[i++]) {
      counts[first + i] = start;
      if (start < wanted) cell = first + i, end = start + sizes[i], crowded |= sizes[i] > fullest;
    }
    if (has_last) last = cell, through = end;
    return simt::sync_block_any(crowded);
  }
};

}  // namespace impel::gpu
