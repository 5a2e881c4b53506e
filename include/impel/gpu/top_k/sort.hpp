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
  static constexpr int few = detail::least(Threads, tuning::fullest_top_k_cell);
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

  /// Each of up to `Threads` entries counts those that go before it.
  IMPEL_DEVICE static void by_pairs(Entry* all, int count) {
    const bool holds = simt::thread_index() < count;
    const Entry mine = holds ? all[simt::thread_index()] : 0;
    const int place = holds ? count_before(all, 0, count, mine) : 0;
    simt::sync_block();
    if (holds) all[place] = mine;
    simt::sync_block();
  }

  /// Lowers `bound` to the end of the cell with the k-th entry. The cells are equally wide, or, if `sampled`,
  /// about equally full. If it `sorts`, it puts the kept entries in order and returns true, unless they are
  /// too many or too uneven.
  IMPEL_DEVICE bool by_cells(Entry& bound, bool sampled, bool sorts) {
    auto& cells = room.cells;
    const scale cut = sampled ? sampled_scale(bound) : even_scale(bound);
    for_each(entries, size, [&](Entry each) {
      if (each <= bound) simt::add(&cells.counts[cell_of(cut, each)], 1);
    });
    const bool crowded = cells.lay_out(k, sampled ? size : tuning::fullest_top_k_cell);
    kept = cells.through;
    if (kept >= k) bound = detail::least(bound, end_of(cut, cells.last));
    sorts &= !crowded && size + kept <= capacity;
    if (sorts) order(cut, bound);
    cells.clear();
    simt::sync_block();
    return sorts;
  }

 private:
  struct scale {
    Entry low, high;
    int shift;
    int buckets;  ///< that the splitters bound, or 0 for equal widths
  };

  IMPEL_DEVICE scale even_scale(Entry bound) const {
    rank_range<Entry> all{bound, 0};
    for_each(entries, size,
             [&](Entry each) { all = {detail::least(all.low, each), detail::most(all.high, each)}; });
    all = all.across_block(room.ranges);
    all.high = detail::clamp(bound, all.low, all.high);
    return {all.low, all.high, detail::most(all.bits() - room.cells.bits, 0), 0};
  }

  /// A larger sample takes longer to sort, and leaves less to compare.
  IMPEL_DEVICE scale sampled_scale(Entry bound) const {
    const int buckets = detail::least(4 << simt::highest_bit(size) / 2, most_buckets);
    if (const int i = simt::thread_index(); i + 1 < buckets)
      room.splitters[i] = entries[random_place(size, buckets)];
    simt::sync_block();
    by_pairs(room.splitters, buckets - 1);
    return {0, bound, 0, buckets};
  }

  IMPEL_DEVICE int cell_of(const scale& cut, Entry each) const {
    if (cut.buckets == 0) return static_cast<int>((each - cut.low) >> cut.shift);
    int cell = 0;
    IMPEL_NO_UNROLL
    for (int step = cut.buckets / 2; step > 0; step /= 2)
      cell += room.splitters[cell + step - 1] < each ? step : 0;
    return cell;
  }

  /// The highest entry that a cell can have.
  IMPEL_DEVICE Entry end_of(const scale& cut, int cell) const {
    if (cut.buckets > 0) return cell + 1 < cut.buckets ? room.splitters[cell] : cut.high;
    return cut.low + detail::least((static_cast<Entry>(cell + 1) << cut.shift) - 1, cut.high - cut.low);
  }

  /// Deals the `kept` entries within `bound` to their cells, and compares those that share one.
  IMPEL_DEVICE void order(const scale& cut, Entry bound) const {
    uint32_t* const ends = room.cells.counts;
    Entry* const dealt = entries + size;
    for_each(entries, size, [&](Entry each) {
      if (each <= bound) dealt[simt::add(ends + cell_of(cut, each), 1)] = each;
    });
    simt::sync_block();
    for_each(dealt, kept, [&](Entry each) {
      const int cell = cell_of(cut, each), begin = cell == 0 ? 0 : static_cast<int>(ends[cell - 1]);
      entries[begin + count_before(dealt, begin, static_cast<int>(ends[cell]), each)] = each;
    });
    simt::sync_block();
  }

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
};

}  // namespace impel::gpu
