// Puts the best k entries of a top-k list in order, at its front. No two entries are equal.
#pragma once

#include <impel/core/sort_order.hpp>
#include <impel/gpu/top_k/cells.hpp>
#include <impel/gpu/tuning.hpp>
#include <impel/warp/fold.hpp>

namespace impel::gpu {

/// All threads of the block make each call, after a barrier. The calls end with one.
template <class Entry, int Threads>
struct top_sorter {
  static constexpr int warps = Threads / simt::warp_size;

  struct shared {
    top_cells<Threads> cells;
    Entry lows[warps], highs[warps];
  };

  shared& room;
  Entry* entries;
  int capacity, size, k;

  /// Deals the entries within `bound` to cells of equal width, and compares those that share one. Returns how
  /// many are in order, or -1 if they are too few, too many or too uneven for this.
  IMPEL_DEVICE int by_cells(Entry bound) const {
    constexpr int fullest = tuning::fullest_top_k_cell;
    auto& cells = room.cells;
    if (size <= simt::warp_size || detail::most(size, k) + k + fullest > capacity) return -1;
    Entry* const dealt = entries + (capacity - k - fullest);
    Entry low = bound, high = 0;
    for_each(entries, size,
             [&](Entry each) { low = detail::least(low, each), high = detail::most(high, each); });
    across_block(low, high);
    high = detail::clamp(bound, low, high);
    const int shift = detail::most(detail::bit_width(high - low) - cells.bits, 0);
    const auto cell_of = [&](Entry each) { return static_cast<int>((each - low) >> shift); };

    for_each(entries, size, [&](Entry each) {
      if (each <= high) simt::add(&cells.counts[cell_of(each)], 1);
    });
    if (cells.lay_out(k, fullest)) return cells.clear(), simt::sync_block(), -1;
    const int last = cells.last, kept = cells.through;
    for_each(entries, size, [&](Entry each) {
      if (each <= high && cell_of(each) <= last) dealt[simt::add(&cells.counts[cell_of(each)], 1)] = each;
    });
    simt::sync_block();
    for_each(dealt, kept, [&](Entry each) {
      const int cell = cell_of(each), end = static_cast<int>(cells.counts[cell]);
      const int begin = cell == 0 ? 0 : static_cast<int>(cells.counts[cell - 1]);
      entries[begin + count_before(dealt, begin, end, each)] = each;
    });
    simt::sync_block();
    cells.clear();
    return kept;
  }

  /// Takes any entries that fill at most half of the list.
  IMPEL_DEVICE void by_merging() const {
    Entry *from = entries, *to = entries + capacity / 2;
    IMPEL_NO_UNROLL
    for (int width = 1; width < size || from != entries; width = detail::most(2 * width, simt::warp_size)) {
      IMPEL_NO_UNROLL
      for (int i = simt::thread_index(); i < size; i += Threads)
        to[width == 1 ? place_in_run(from, i) : merged_place(from, width, i)] = from[i];
      simt::sync_block();
      Entry* const sorted = to;
      to = from, from = sorted;
    }
  }

  IMPEL_DEVICE void across_block(Entry& low, Entry& high) const {
    const minimum<> lowest;
    const maximum<> highest;
    const auto across_lanes = [&](Entry own_low, Entry own_high) {
      low = detail::fold_lanes<warp::full_warp, true>(lowest, own_low);
      high = detail::fold_lanes<warp::full_warp, true>(highest, own_high);
    };
    across_lanes(low, high);
    if (warps == 1) return;
    const int warp = simt::thread_index() / simt::warp_size;
    if (simt::lane() == 0) room.lows[warp] = low, room.highs[warp] = high;
    simt::sync_block();
    across_lanes(room.lows[simt::lane() % warps], room.highs[simt::lane() % warps]);
  }

 private:
  template <class Visit>
  IMPEL_DEVICE static void for_each(const Entry* all, int count, Visit visit) {
    IMPEL_NO_UNROLL
    for (int i = simt::thread_index(); i < count; i += Threads) visit(all[i]);
  }

  IMPEL_DEVICE static int count_before(const Entry* all, int begin, int end, Entry mine) {
    int count = 0;
    IMPEL_UNROLL_BY(4)
    for (int other = begin; other < end; ++other) count += all[other] < mine;
    return count;
  }

  /// Where entry `i` goes if each run of 32 is sorted.
  IMPEL_DEVICE int place_in_run(const Entry* all, int i) const {
    const int first = i & -simt::warp_size;
    return first + count_before(all, first, detail::least(first + simt::warp_size, size), all[i]);
  }

  /// Where it goes if sorted runs of `width` are merged in pairs.
  IMPEL_DEVICE int merged_place(const Entry* all, int width, int i) const {
    const Entry mine = all[i];
    const int other = (i ^ width) & -width, end = detail::least(other + width, size);
    int passed = other;
    IMPEL_NO_UNROLL
    for (int step = other < size ? width : 0; step > 0; step /= 2) {
      if (passed + step <= end && all[passed + step - 1] < mine) passed += step;
    }
    return (i & ~width) + passed - other;
  }
};

}  // namespace impel::gpu
