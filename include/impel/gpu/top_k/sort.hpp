// Finds the best k entries of a top-k list by dealing them to cells, and puts them in order at its front. No
// two entries are equal.
#pragma once

#include <impel/gpu/sort/ruler.hpp>
#include <impel/gpu/sort/samples.hpp>
#include <impel/gpu/top_k/cells.hpp>
#include <impel/gpu/tuning.hpp>

namespace impel::gpu {

/// All threads of the block make each call, after a barrier. The calls end with one.
template <class Entry, int Threads>
struct top_sorter {
  /// So many entries need no cells.
  static constexpr int few = detail::least(2 * Threads, tuning::fullest_top_k_cell);
  static constexpr int most_buckets = detail::least(Threads, 256);

  struct shared {
    top_cells<Threads> cells;
    rank_range<Entry> ranges[Threads / simt::warp_size];
    Entry splitters[most_buckets];
  };

  shared& room;
  Entry* entries;
  int capacity, size, k;
  int kept = 0;  ///< the entries within the bound, after `by_cells`

  /// Each of up to `Most` entries counts those that go before it.
  template <int Most>
  IMPEL_DEVICE static void by_pairs(Entry* all, int count) {
    constexpr int each = detail::ceil_div(Most, Threads);
    const int first = simt::thread_index() * each, rivals = first < count ? count : 0;
    Entry mine[each] = {};
    int places[each] = {};
    IMPEL_UNROLL
    for (int i = 0; i < each && first + i < count; ++i) mine[i] = all[first + i];
    IMPEL_UNROLL_BY(4)
    for (int other = 0; other < rivals; ++other) {
      IMPEL_UNROLL
      for (int i = 0; i < each; ++i) places[i] += all[other] < mine[i];
    }
    simt::sync_block();
    IMPEL_UNROLL
    for (int i = 0; i < each && first + i < count; ++i) all[places[i]] = mine[i];
    simt::sync_block();
  }

  /// Lowers `bound` to the end of the cell with the k-th entry. The cells are equally wide, or, if `sampled`,
  /// about equally full. If it `sorts`, it puts the kept entries in order and returns true, unless they are
  /// too many or too uneven.
  IMPEL_DEVICE bool by_cells(Entry& bound, bool sampled, bool sorts) {
    auto& cells = room.cells;
    const scale cut = sampled ? sampled_scale() : even_scale(bound);
    for_each<batch>(cut, entries, size, bound, [&](Entry, int cell) { simt::add(cells.counts + cell, 1); });
    const bool crowded = cells.lay_out(k, sampled ? size : tuning::fullest_top_k_cell);
    kept = cells.through;
    if (kept >= k) bound = end_of(cut, cells.last, bound);
    sorts &= !crowded && size + kept <= capacity;
    if (sorts) order(cut, bound);
    cells.clear();
    simt::sync_block();
    return sorts;
  }

 private:
  /// The entries that a thread counts side by side. Dealing as many would spill registers.
  static constexpr int batch = 32 / sizeof(Entry);

  struct scale {
    Entry low;
    int shift;
    int buckets;  ///< that the splitters bound, or 0 for equal widths
  };

  IMPEL_DEVICE scale even_scale(Entry bound) const {
    rank_range<Entry> all{bound, 0};
    IMPEL_UNROLL_BY(batch)
    for (int i = simt::thread_index(); i < size; i += Threads)
      all = {detail::least(all.low, entries[i]), detail::most(all.high, entries[i])};
    all = all.across_block(room.ranges);
    all.high = detail::clamp(bound, all.low, all.high);
    return {all.low, detail::most(all.bits() - room.cells.bits, 0), 0};
  }

  /// A larger sample takes longer to sort, and leaves less to compare.
  IMPEL_DEVICE scale sampled_scale() const {
    const int buckets = detail::least(4 << simt::highest_bit(size) / 2, most_buckets);
    if (const int i = simt::thread_index(); i + 1 < buckets)
      room.splitters[i] = entries[random_place(size, buckets)];
    simt::sync_block();
    by_pairs<most_buckets>(room.splitters, buckets - 1);
    return {0, 0, buckets};
  }

  /// Calls `visit(entry, cell)` for those within `bound`. A thread finds `Batch` cells side by side.
  template <int Batch, class Visit>
  IMPEL_DEVICE void for_each(const scale& cut, const Entry* all, int count, Entry bound, Visit visit) const {
    IMPEL_NO_UNROLL
    for (int first = simt::thread_index(); first < count; first += Batch * Threads) {
      Entry held[Batch];
      int cells[Batch];
      IMPEL_UNROLL
      for (int i = 0; i < Batch; ++i) {
        held[i] = first + i * Threads < count ? all[first + i * Threads] : ~Entry{0};
        cells[i] = cut.buckets > 0 ? 0 : static_cast<int>((held[i] - cut.low) >> cut.shift);
      }
      IMPEL_NO_UNROLL
      for (int step = cut.buckets / 2; step > 0; step /= 2) {
        IMPEL_UNROLL
        for (int i = 0; i < Batch; ++i) cells[i] += room.splitters[cells[i] + step - 1] < held[i] ? step : 0;
      }
      IMPEL_UNROLL
      for (int i = 0; i < Batch; ++i) {
        if (held[i] <= bound) visit(held[i], cells[i]);
      }
    }
  }

  /// The highest entry within `bound` that a cell can have.
  IMPEL_DEVICE Entry end_of(const scale& cut, int cell, Entry bound) const {
    if (cut.buckets > 0) return cell + 1 < cut.buckets ? detail::least(room.splitters[cell], bound) : bound;
    return cut.low + detail::least((static_cast<Entry>(cell + 1) << cut.shift) - 1, bound - cut.low);
  }

  /// Deals the `kept` entries within `bound` to their cells, and compares those that share one.
  IMPEL_DEVICE void order(const scale& cut, Entry bound) const {
    uint32_t* const ends = room.cells.counts;
    Entry* const dealt = entries + size;
    for_each<batch / 2>(cut, entries, size, bound,
                        [&](Entry each, int cell) { dealt[simt::add(ends + cell, 1)] = each; });
    simt::sync_block();
    for_each<1>(cut, dealt, kept, bound, [&](Entry each, int cell) {
      const int begin = cell == 0 ? 0 : static_cast<int>(ends[cell - 1]), end = static_cast<int>(ends[cell]);
      int place = begin;
      IMPEL_UNROLL_BY(4)
      for (int other = begin; other < end; ++other) place += dealt[other] < each;
      entries[place] = each;
    });
    simt::sync_block();
  }
};

}  // namespace impel::gpu
