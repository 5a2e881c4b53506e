// The best entries that a block has seen, in shared memory. An entry is a key's rank above its index in the
// row, so no two are equal and ties go to the lower index.
#pragma once

#include <impel/gpu/top_k/sort.hpp>

namespace impel::gpu {

/// All threads of the block make each call.
template <class Rank, int Threads>
struct top_list {
  using entry = lib::conditional_t<sizeof(Rank) == 4, uint64_t, detail::uint128>;
  using sorter_type = top_sorter<entry, Threads>;
  static constexpr int items = tuning::top_k_items(sizeof(entry));  ///< that a thread offers at once
  static constexpr int tile_size = Threads * items;
  /// What fills an empty place. It is beyond every bound.
  static constexpr entry none = entry{Rank(~Rank{0})} << 32 | ~0u;

  /// `capacity` entries follow it.
  struct shared : sorter_type::shared {
    Rank ranks[Threads / simt::warp_size];
    uint32_t size;
  };

  shared& room;
  int capacity;
  int k = 0;
  entry bound = 0;  ///< k entries are within it, or all. The list has those that were offered
  Rank best = 0;    ///< that this thread has taken

  IMPEL_DEVICE static entry entry_of(Rank rank, uint32_t index) { return entry{rank} << 32 | index; }
  IMPEL_DEVICE entry* entries() const { return reinterpret_cast<entry*>(&room + 1); }

  IMPEL_DEVICE void start(int wanted) {
    k = wanted, bound = none - 1, best = ~Rank{0};
    room.cells.clear();
    if (simt::thread_index() == 0) room.size = 0;
    simt::sync_block();
  }

  /// Whether an entry with this rank and an index from `first` on may be within the bound.
  IMPEL_DEVICE bool wants(Rank rank, uint32_t first) const { return entry_of(rank, first) <= bound; }

  /// Takes the entries that are within the bound, and returns a size that the list has reached. A warp that
  /// wants none need not call.
  IMPEL_DEVICE int take(const Rank (&ranks)[items], const uint32_t (&indices)[items], uint32_t first) {
    Rank lowest = ranks[0];
    IMPEL_UNROLL
    for (const Rank rank : ranks) lowest = detail::least(lowest, rank);
    best = detail::least(best, lowest);
    if (bound == none - 1)
      narrow_to(warps == 1 && k > Threads / 2 ? bisect(ranks, lowest) : rank_that_admits(k));
    if (!wants(lowest, first)) return 0;
    entry offered[items];
    IMPEL_UNROLL
    for (int i = 0; i < items; ++i) offered[i] = entry_of(ranks[i], indices[i]);
    return append(offered);
  }

  /// Makes room for the next tile, or after the `last` puts the best k in order. `reached` is what `take`
  /// returned.
  IMPEL_DEVICE void end_tile(int reached, bool last) {
    const int crowded = detail::least(3 * k + Threads, capacity - tile_size);
    if (!simt::sync_block_any(reached > crowded) && !last) return;
    int kept = size();
    // So many come at once where the row is sorted. The entries from before would stretch the cells.
    if (kept > tile_size / 2) narrow_to(rank_that_admits(k));
    IMPEL_NO_UNROLL
    for (bool sampled = false;;) {
      if (last && kept <= sorter_type::few) {
        sorter_type::template by_pairs<sorter_type::few>(entries(), kept);
        break;
      }
      sorter_type sorter{room, entries(), capacity, kept, k};
      const bool sorted = sorter.by_cells(bound, sampled, last);
      kept = sorter.kept;
      if (sorted) break;
      // Equal cells get another try if the range that they cover has shrunk a lot.
      sampled |= room.cells.last >= room.cells.count / 16;
      drop_beyond_bound();
      if (!last && kept <= detail::most(thinned(), simt::warp_size)) return;
    }
    if (kept >= k) bound = detail::least(bound, entries()[k - 1]);
    if (simt::thread_index() == 0) room.size = detail::least(kept, k);
    simt::sync_block();
  }

  IMPEL_DEVICE int size() const { return static_cast<int>(room.size); }

  /// The least of an entry from each thread. A barrier must come before the list is used again.
  IMPEL_DEVICE entry least(entry own) const {
    return rank_range<entry>{own, own}.across_block(room.ranges).low;
  }

  /// Tells the other `parts` of the row a rank within which this one has its share of k, and narrows the
  /// bound to the worst that any has told. `told` has the complements of the ranks' high words, so 0 tells
  /// nothing.
  IMPEL_DEVICE void pool_bounds(uint32_t* told, int part, int parts) {
    constexpr int low_bits = 8 * sizeof(Rank) - 32;
    const int thread = simt::thread_index();
    const uint32_t other = simt::peek(told + detail::least(thread, parts - 1));
    const auto own = ~static_cast<uint32_t>(rank_that_admits(detail::ceil_div(k, parts)) >> low_bits);
    if (thread == 0) simt::post(told + part, own);
    simt::sync_block();
    const maximum<> highest;
    const Rank worst = ~(Rank{detail::least(thread, parts - 1) == part ? own : other} << low_bits);
    narrow_to(of_warps(detail::fold_lanes<warp::full_warp, true>(highest, worst), warps));
    drop_beyond_bound();
  }

 private:
  static constexpr int warps = Threads / simt::warp_size;

  IMPEL_DEVICE void narrow_to(Rank rank) { bound = detail::least(bound, entry_of(rank, ~0u)); }

  /// The most entries that thinning leaves.
  IMPEL_DEVICE int thinned() const { return k + k / 4; }

  /// Returns the list's size after these, or 0 if none went in.
  template <int Count>
  IMPEL_DEVICE int append(const entry (&offered)[Count]) {
    uint32_t count = 0;
    IMPEL_UNROLL
    for (const entry each : offered) count += each <= bound;
    if (count == 0) return 0;
    uint32_t slot = simt::add(&room.size, count);
    IMPEL_UNROLL
    for (const entry each : offered) {
      if (each <= bound) entries()[slot++] = each;
    }
    return static_cast<int>(slot);
  }

  /// A rank within which the threads have taken `count` entries. It looks only at the best of each.
  IMPEL_DEVICE Rank rank_that_admits(int count) {
    const minimum<> lowest;
    if (count > Threads / 2) return ~Rank{0};
    Rank left = best, reached = 0;
    IMPEL_NO_UNROLL
    for (int found = 0; found < count; found += warps) {
      reached = detail::fold_lanes<warp::full_warp, true>(lowest, left);
      if (left == reached) left = ~Rank{0};
    }
    return of_warps(reached, detail::least(count, warps));
  }

  /// For a block of one warp: a rank within which few more than k of these lie, if it has them.
  IMPEL_DEVICE Rank bisect(const Rank (&ranks)[items], Rank lowest) const {
    const minimum<> lower;
    const plus<> add;
    Rank low = detail::fold_lanes<warp::full_warp, true>(lower, lowest), high = ~Rank{0};
    IMPEL_NO_UNROLL
    for (int within = tile_size; within > thinned() && low < high;) {
      const Rank middle = low + (high - low) / 2;
      int count = 0;
      IMPEL_UNROLL
      for (const Rank rank : ranks) count += rank <= middle;
      count = detail::fold_lanes<warp::full_warp, true>(add, count);
      if (count < k) {
        low = middle + 1;
      } else {
        high = middle, within = count;
      }
    }
    return high;
  }

  /// Each warp brings a rank, and all get the `nth` lowest, counted from 1.
  IMPEL_DEVICE Rank of_warps(Rank rank, int nth) {
    if (warps == 1) return rank;
    if (simt::lane() == 0) room.ranks[simt::thread_index() / simt::warp_size] = rank;
    simt::sync_block();
    const Rank mine = room.ranks[simt::lane() % warps];
    IMPEL_UNROLL
    for (const Rank other : room.ranks) nth -= other <= mine;
    const minimum<> lowest;
    return detail::fold_lanes<warp::full_warp, true>(lowest, nth <= 0 ? mine : ~Rank{0});
  }

  IMPEL_DEVICE void drop_beyond_bound() {
    constexpr int each = 4;
    const int before = size();
    simt::sync_block();
    if (simt::thread_index() == 0) room.size = 0;
    IMPEL_NO_UNROLL
    for (int first = 0; first < before; first += each * Threads) {
      entry held[each];
      IMPEL_UNROLL
      for (int i = 0; i < each; ++i) {
        const int place = first + i * Threads + simt::thread_index();
        held[i] = place < before ? entries()[place] : none;
      }
      simt::sync_block();
      append(held);
    }
    simt::sync_block();
  }
};

}  // namespace impel::gpu
