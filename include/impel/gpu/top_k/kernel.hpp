// The top k of long rows in one read. A block keeps the keys that pass a bound, and whenever they fill its
// shared memory it sorts them, keeps k and tightens the bound. The last block of a row does the same with all
// results.
#pragma once

#include <impel/gpu/run.hpp>
#include <impel/gpu/sort/on_chip.hpp>
#include <impel/gpu/top_k/entry.hpp>

namespace impel::gpu {

template <class Job>
struct top_k_kernel {
  using entry = top_entry_t<Job>;
  static constexpr int threads = tuning::sort_threads;
  static constexpr int resident_blocks = 2;
  static constexpr int rows = tuning::sort_rows(sizeof(entry));
  static constexpr int tile_size = threads * rows;

  /// `capacity` entries follow it.
  struct alignas(128) shared : tag_room<entry> {
    uint32_t count;
    entry bounds[ranker::warps];
    bool last;

    IMPEL_DEVICE entry* entries() { return reinterpret_cast<entry*>(this + 1); }
  };

  Job job;
  int capacity;  ///< at least twice k
  int parts;     ///< of each row, with k items or more
  entry* results;
  uint32_t* tickets;

  IMPEL_HOST_DEVICE int extra_shared_bytes() const { return capacity * sizeof(entry); }

  IMPEL_DEVICE void operator()(shared& room) const {
    const int row = simt::block_index() / parts, part = simt::block_index() % parts;
    const int64_t origin = row * job.segments.size, length = job.segments.size / parts;
    const int k = static_cast<int>(job.k);
    source from{
        origin, {part * length, part + 1 == parts ? job.segments.size : (part + 1) * length}, nullptr};
    IMPEL_NO_UNROLL
    for (;;) {
      keep_best(room, from);
      if (parts == 1 || from.results) break;
      for (int i = simt::thread_index(); i < k; i += threads)
        results[int64_t{simt::block_index()} * k + i] = room.entries()[i];
      simt::sync_block();
      if (simt::thread_index() == 0) room.last = simt::arrives_last(tickets + row, parts);
      simt::sync_block();
      if (!room.last) return;
      from = {origin, {0, int64_t{parts} * k}, results + int64_t{row} * parts * k};
    }
    for (int i = simt::thread_index(); i < k; i += threads)
      job.emit(int64_t{row} * k + i, origin + static_cast<uint32_t>(room.entries()[i]), origin);
  }

 private:
  using tile_rows = detail::warp_rows<rows>;
  static constexpr entry worst = ~entry{0};

  /// A range of a row's keys, or of the results of its parts.
  struct source {
    int64_t origin;
    detail::span range;
    const entry* results;

    IMPEL_DEVICE int tiles() const { return static_cast<int>(detail::ceil_div(range.size(), tile_size)); }
    IMPEL_DEVICE int64_t begin_of(int tile) const { return range.begin + int64_t{tile} * tile_size; }
    IMPEL_DEVICE int size_of(int tile) const {
      return static_cast<int>(detail::least<int64_t>(range.end - begin_of(tile), tile_size));
    }
    /// Tiles are visited in the order of their reversed bits, so that few of a sorted input pass the bound.
    /// After the last comes 0.
    IMPEL_DEVICE int after(int tile) const {
      const int top = tiles() == 1 ? 0 : 1 << simt::highest_bit(tiles() - 1);
      do {
        int bit = top;
        for (; (tile & bit) != 0; bit >>= 1) tile ^= bit;
        tile |= bit;
      } while (tile >= tiles());
      return tile;
    }
  };

  /// Leaves the best k entries in order, at the front.
  IMPEL_DEVICE void keep_best(shared& room, const source& from) const {
    if (simt::thread_index() == 0) room.count = 0;
    simt::sync_block();
    entry bound = worst;
    uint32_t waiting = ~0u;  // a bit for each row of the tile that has not been offered
    bool careful = false;
    IMPEL_NO_UNROLL
    for (int tile = 0;;) {
      const int next = from.after(tile);
      const int64_t begin = from.begin_of(tile);
      const tile_rows dealt{from.size_of(tile)};
      if (from.results) {
        waiting =
            offer(room, dealt, waiting, bound, [&](int position) { return from.results[begin + position]; });
      } else {
        if (next > 0 && simt::thread_index() < simt::warp_size)
          run<decltype(job.keys), 1>::prefetch(job.keys, from.origin + from.begin_of(next),
                                               from.size_of(next));
        waiting = offer(room, dealt, waiting, bound, [&](int position) {
          return gpu::top_entry(job, from.origin, static_cast<uint32_t>(begin + position));
        });
      }
      const bool full = simt::sync_block_any(waiting != 0);
      if (full || next == 0) bound = thin_out(room, careful);
      if (full) continue;
      if (next == 0) return;
      tile = next, waiting = ~0u;
    }
  }

  /// Keeps the waiting entries that are within the bound, and returns those for which there was no room.
  template <class EntryAt>
  IMPEL_DEVICE uint32_t offer(shared& room, const tile_rows& dealt, uint32_t waiting, entry& bound,
                              EntryAt entry_at) const {
    const auto clamped = [&](int position) { return entry_at(detail::least(position, dealt.size - 1)); };
    if (bound == worst) {
      entry best = worst;
      if (dealt.whole())
        dealt.unrolled([&](int, int position) { best = detail::least(best, entry_at(position)); });
      bound = first_bound(room, best, detail::most(dealt.size / tile_rows::part, 1));
    }
    uint32_t within = 0, refused = 0;
    dealt.all([&](int row, int position) {
      if (clamped(position) <= bound) within |= 1 << row;
    });
    // Few pass, so those are read again.
    for (waiting &= within & dealt.filled(); waiting != 0; waiting &= waiting - 1) {
      const entry passed = entry_at(dealt.position(simt::lowest_bit(waiting)));
      const uint32_t slot = simt::add(&room.count, 1);
      slot < static_cast<uint32_t>(capacity) ? void(room.entries()[slot] = passed)
                                             : void(refused |= waiting & -waiting);
    }
    return refused;
  }

  /// If each of the first `warps` has its share of k entries within a bound, the block has k. That takes no
  /// sort to find.
  IMPEL_DEVICE entry first_bound(shared& room, entry best, int warps) const {
    const auto share = static_cast<int>(detail::ceil_div(job.k, warps));
    if (share > simt::warp_size) return worst;
    int better = 0;
    IMPEL_UNROLL_BY(8)
    for (int lane = 0; lane < simt::warp_size; ++lane) {
      const entry other = simt::shuffle(best, lane);
      better += other < best || (other == best && lane < simt::lane());
    }
    if (better == share - 1) room.bounds[simt::thread_index() / simt::warp_size] = best;
    simt::sync_block();
    const maximum<> highest;
    return detail::fold_lanes<warp::full_warp, true>(highest,
                                                     room.bounds[simt::lane() < warps ? simt::lane() : 0]);
  }

  /// Sorts the entries, keeps k, and returns the last.
  IMPEL_DEVICE entry thin_out(shared& room, bool& careful) const {
    const detail::radix_order<entry> rising;
    const int k = static_cast<int>(job.k);
    const auto size = static_cast<int>(detail::least<uint32_t>(room.count, capacity));
    if (const int empty = size + simt::thread_index(); empty < detail::round_up(size, tile_rows::part))
      room.entries()[empty] = room.entries()[0];
    simt::sync_block();
    on_chip_sorter<entry, detail::radix_order<entry>, rows>{room, room.entries(), rising, size}.sort(
        one_segment{}, careful);
    const detail::warp_rows<rows / 2> kept{k};
    entry held[rows / 2] = {};
    kept.each([&](int row, int position) { held[row] = room.entries()[position_in(room.tags[position])]; });
    simt::sync_block();
    kept.each([&](int row, int position) { room.entries()[position] = held[row]; });
    if (simt::thread_index() == 0) room.count = k;
    simt::sync_block();
    return room.entries()[k - 1];
  }
};

/// For the map engine: emits place `slot % k` of segment `slot / k`, from indices that are sorted so far.
template <class Job, class Index>
struct emit_sorted {
  Job job;
  const Index* indices;

  IMPEL_DEVICE void operator()(int64_t slot, int64_t) const {
    const detail::span items = job.segments[slot / job.k];
    if (!items.within({0, job.size}) || slot % job.k >= items.size()) return;
    // After a fault, the indices hold anything.
    const Index index = indices[items.begin + slot % job.k];
    if (index < static_cast<uint64_t>(items.size()))
      job.emit(slot, items.begin + static_cast<int64_t>(index), items.begin);
  }
};

}  // namespace impel::gpu
