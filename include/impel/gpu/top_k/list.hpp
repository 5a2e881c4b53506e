// The best entries that a block has seen, in shared memory. An entry is a key's rank above its index in the
// row, so no two are equal and ties go to the lower index.
#pragma once

#include <impel/gpu/tuning.hpp>
#include <impel/warp/fold.hpp>

namespace impel::gpu {

/// All threads of the block make each call.
template <class Rank, int Threads>
struct top_list {
  using entry = lib::conditional_t<sizeof(Rank) == 4, uint64_t, detail::uint128>;
  static constexpr int items = tuning::top_k_items(sizeof(entry));  ///< that a thread offers at once
  static constexpr int tile_size = Threads * items;
  static constexpr int digit_bits = 8, digits = 1 << digit_bits;
  /// What fills an empty place. It is beyond every bound.
  static constexpr entry none = entry{Rank(~Rank{0})} << 32 | ~0u;

  /// `capacity` entries follow it.
  struct alignas(16) shared {
    uint32_t counts[digits];  ///< zero between calls
    Rank ranks[Threads / simt::warp_size];
    uint32_t size;
    uint32_t digit, before, through;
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
    for (int i = simt::thread_index(); i < digits; i += Threads) room.counts[i] = 0;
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
    if (bound == none - 1) narrow_to(rank_that_admits(k));
    if (!wants(lowest, first)) return 0;
    entry offered[items];
    IMPEL_UNROLL
    for (int i = 0; i < items; ++i) offered[i] = entry_of(ranks[i], indices[i]);
    return append(offered);
  }

  /// Makes room for the next tile, or for a sort after the `last`. `reached` is what `take` returned.
  IMPEL_DEVICE void make_room(int reached, bool last) {
    const int crowded = detail::least(3 * k + Threads / 2, capacity - tile_size);
    if (!simt::sync_block_any(reached > crowded) &&
        !(last && room.size > static_cast<uint32_t>(detail::most(thinned(), tuning::unthinned(Threads)))))
      return;
    tighten_bound();
    drop_beyond_bound();
  }

  /// Puts the best k in order at the front, with `none` for those that are missing.
  IMPEL_DEVICE void sort() {
    const auto size = static_cast<int>(room.size), padded = detail::round_up(size, simt::warp_size);
    entry *from = entries(), *to = from + capacity / 2;
    IMPEL_NO_UNROLL
    for (int i = size + simt::thread_index(); i < detail::most(padded, k); i += Threads)
      from[i] = to[i] = none;
    simt::sync_block();
    IMPEL_NO_UNROLL
    for (int width = 1; width < padded || from != entries();
         width = detail::most(2 * width, simt::warp_size)) {
      IMPEL_NO_UNROLL
      for (int i = simt::thread_index(); i < size; i += Threads)
        to[width == 1 ? place_in_run(from, i) : merged_place(from, size, width, i)] = from[i];
      simt::sync_block();
      entry* const sorted = to;
      to = from, from = sorted;
    }
    if (size >= k) bound = from[k - 1];
    if (simt::thread_index() == 0) room.size = detail::least(size, k);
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

  /// A radix selection, which stops as soon as few enough entries are within the bound.
  IMPEL_DEVICE void tighten_bound() {
    const auto size = static_cast<int>(room.size);
    entry prefix = 0;
    int before = 0;
    IMPEL_NO_UNROLL
    for (int shift = 8 * sizeof(Rank) + 32 - digit_bits;; shift -= digit_bits) {
      IMPEL_UNROLL_BY(2)
      for (int i = simt::thread_index(); i < size; i += Threads) {
        const entry digit = (entries()[i] ^ prefix) >> shift;
        if (digit < digits) simt::add(&room.counts[static_cast<uint32_t>(digit)], 1);
      }
      simt::sync_block();
      if (simt::thread_index() < simt::warp_size) find_digit(before);
      simt::sync_block();
      before = static_cast<int>(room.before), prefix |= entry{room.digit} << shift;
      if (static_cast<int>(room.through) > thinned()) continue;
      bound = detail::least(bound, prefix | ((entry{1} << shift) - 1));
      return;
    }
  }

  /// One warp finds the digit whose entries bring the total to k, and clears the counts.
  IMPEL_DEVICE void find_digit(int before) {
    constexpr int each = digits / simt::warp_size;
    const plus<> add;
    uint32_t counts[each], own = 0;
    IMPEL_UNROLL
    for (int i = 0; i < each; ++i) {
      own += counts[i] = room.counts[simt::lane() * each + i];
      room.counts[simt::lane() * each + i] = 0;
    }
    const auto wanted = static_cast<uint32_t>(k);
    uint32_t through = before + detail::scan_lanes(add, own, 0), total = through - own;
    if (total >= wanted || through < wanted) return;
    uint32_t digit = simt::lane() * each, below = total;
    IMPEL_UNROLL
    for (const uint32_t count : counts) {
      total += count;
      total < wanted ? void((++digit, below = total)) : void(through = detail::least(through, total));
    }
    room.digit = digit, room.before = below, room.through = through;
  }

  IMPEL_DEVICE void drop_beyond_bound() {
    constexpr int each = 4;
    const auto size = static_cast<int>(room.size);
    simt::sync_block();
    if (simt::thread_index() == 0) room.size = 0;
    IMPEL_NO_UNROLL
    for (int first = 0; first < size; first += each * Threads) {
      entry held[each];
      IMPEL_UNROLL
      for (int i = 0; i < each; ++i) {
        const int place = first + i * Threads + simt::thread_index();
        held[i] = place < size ? entries()[place] : none;
      }
      simt::sync_block();
      append(held);
    }
    simt::sync_block();
  }

  /// Where entry `i` goes if each run of 32 is sorted.
  IMPEL_DEVICE static int place_in_run(const entry* all, int i) {
    const entry mine = all[i];
    const int first = i & -simt::warp_size;
    int place = first;
    IMPEL_UNROLL_BY(8)
    for (int other = 0; other < simt::warp_size; ++other) place += all[first + other] < mine;
    return place;
  }

  /// Where it goes if sorted runs of `width` are merged in pairs.
  IMPEL_DEVICE static int merged_place(const entry* all, int size, int width, int i) {
    const entry mine = all[i];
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
