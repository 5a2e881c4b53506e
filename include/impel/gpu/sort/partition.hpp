// The stable partition of a piece. One block counts the buckets of each chunk, and once all have, one moves
// it.
#pragma once

#include <impel/gpu/sort/sieve.hpp>

namespace impel::gpu {

template <class State>
class chunk_partition {
 public:
  IMPEL_DEVICE chunk_partition(const State& state, typename State::shared& room, int level, int task,
                               int pieces)
      : state_(state),
        room_(room),
        finder_(state, room, level, task, pieces),
        cut_(room.cut),
        chunk_(task - static_cast<int>(cut_.first_chunk)) {}

  IMPEL_DEVICE void count() const {
    if (cut_.of.settled) return;
    const int bucket = simt::thread_index();
    if (bucket < cut_.buckets) room_.buckets.counts[bucket] = 0;
    simt::sync_block();
    IMPEL_NO_UNROLL
    for (chunk_tiles<State> tiles(state_, cut_.of, chunk_, cut_.chunks); tiles.size > 0;) {
      const tile_rows rows{tiles.size};
      uint32_t buckets[State::rows] = {};
      tiles.keys.lay_down(room_.keys(), rows);
      tiles.advance();
      finder_.find(rows, buckets);
      rows.each([&](int row, int) { simt::add(&room_.buckets.counts[buckets[row]], 1); });
    }
    simt::sync_block();
    if (bucket < cut_.buckets) table().write(room_.buckets.counts[bucket]);
  }

  /// The first chunk also lists the buckets as the work of the next level. `careful` is as for the sorter.
  IMPEL_DEVICE void move(int level, bool& careful) const {
    detail::span next{0, 0};  // where this chunk's items of this thread's bucket go
    if (!cut_.of.settled) {
      const bucket_counts counted = table().read(room_.wide_totals);
      const successors<State> later{state_, room_, level + 1};
      if constexpr (!State::keeps_keys) {
        if (sieve<State>{state_, room_, finder_, chunk_}(counted, later)) return;
      }
      if (chunk_ == 0 && cut_.by != cut_by::digit) later.add_buckets(finder_, counted.start);
      next.begin = cut_.of.items.begin + counted.start + counted.earlier, next.end = next.begin + counted.own;
    }
    chunk_tiles<State> tiles(state_, cut_.of, chunk_, cut_.chunks);
    if constexpr (State::bare_numbers) {
      if (state_.ties_are_free && cut_.by != cut_by::splitters && !cut_.of.settled &&
          (cut_.by != cut_by::digit || level == 0))
        move_freely(tiles, next);
    }
    IMPEL_NO_UNROLL
    while (tiles.size > 0) {
      const tile_rows rows{tiles.size};
      const int64_t begin = tiles.begin;
      tiles.keys.lay_down(room_.keys(), rows);
      if (cut_.of.settled) {
        rows.all([&](int, int position) { room_.tags[position] = position; });
        if (simt::thread_index() == 0) room_.buckets.offsets[0] = begin;
        simt::sync_block();
      } else {
        while (!arrange(rows, next, careful)) careful = true;
      }
      state_.write_tile(
          room_, rows, cut_.of.from, cut_.to, true,
          [&](int first, int skipped) { return located{begin + first + skipped, cut_.of.items.begin}; },
          [&](int, uint32_t tag) { return room_.buckets.offsets[tag >> position_bits]; },
          [&] { tiles.advance(); });
      simt::sync_block();
    }
  }

 private:
  using tile_rows = typename State::tile_rows;
  using key = typename State::key;
  static constexpr int threads = State::threads, key_bytes = sizeof(key);

  IMPEL_DEVICE count_table table() const {
    return {state_.lists.counts + cut_.first_count, cut_.buckets, cut_.chunks, chunk_};
  }

  /// Sorts a tile's tags by bucket, and sets the offset from each tag's place to its destination. Returns
  /// false if atomics reordered any.
  IMPEL_DEVICE bool arrange(const tile_rows& rows, detail::span& next, bool careful) const {
    uint32_t buckets[State::rows] = {}, places[State::rows] = {}, taken = 0;
    finder_.find(rows, buckets);
    room_.digits().rank(
        rows, cut_.buckets, careful, [&](int row) { return buckets[row]; }, places,
        [&](int bucket, uint32_t start, uint32_t count) {
          room_.buckets.offsets[bucket] = next.begin - start, taken = count;
        });
    simt::sync_block();
    rows.each(
        [&](int row, int position) { room_.tags[places[row]] = (buckets[row] << position_bits) + position; });
    simt::sync_block();
    open_sectors(next, taken);
    if (!room_.in_order(rows)) return false;
    next.begin += taken;
    return true;
  }

  /// A barrier must come between this and the tile's stores.
  IMPEL_DEVICE void open_sectors(detail::span next, uint32_t taken) const {
    if (simt::warp_index() * simt::warp_size >= cut_.buckets) return;
    IMPEL_NO_UNROLL
    for (int first = 0; first < simt::warp_size; first += simt::warp_size / 2) {
      const int owner = first + simt::lane() / 2;
      const detail::span free = simt::shuffle(next, owner);
      const int64_t end = free.begin + simt::shuffle(taken, owner);
      state_.keys.open_sector(cut_.to, end, free, simt::lane() % 2);
      state_.values.open_sector(cut_.to, end, free, simt::lane() % 2);
    }
  }

  /// Moves tiles with one counter for each bucket and no tags, so that their order within a bucket is lost.
  /// It stops at a tile where that could show, or whose buckets come in clumps.
  IMPEL_DEVICE void move_freely(chunk_tiles<State>& tiles, detail::span& next) const {
    const int thread = simt::thread_index();
    // Each array has a counter for each bucket, and then some for empty places.
    uint32_t *const counts = room_.tags, *const places = counts + 2 * threads;
    counts[thread] = 0;
    simt::sync_block();
    IMPEL_NO_UNROLL
    while (tiles.size > 0) {
      const tile_rows rows{tiles.size};
      uint32_t marks[State::rows] = {};  // a bucket, and then a place in the tile
      bool stops = false;
      if (rows.active())
        finder_.measure(marks, [&](int row) {
          return stops |= detail::has_twin(tiles.keys[row]), state_.order.whole_rank(tiles.keys[row]);
        });
      rows.each_empty([&](int row, int) { marks[row] = threads + simt::lane(); });
      const bool clumps = rows.clumps(marks[0]);
      if (!clumps) rows.all([&](int row, int) { simt::add(counts + marks[row], 1); });
      if (simt::sync_block_any(stops || clumps)) return;

      const uint32_t count = counts[thread];
      const uint32_t start = detail::sum_threads<threads>(room_.totals, count, cut_.buckets).before;
      counts[thread] = 0, places[thread] = start * key_bytes,
      room_.buckets.offsets[thread] = next.begin - start;
      if (thread < simt::warp_size) places[threads + thread] = rows.size * key_bytes;
      simt::sync_block();
      open_sectors(next, count), next.begin += count;
      rows.all([&](int row, int) { marks[row] = simt::add(places + marks[row], key_bytes); });
      auto* const tile = reinterpret_cast<unsigned char*>(room_.keys());
      rows.all([&](int row, int) { *reinterpret_cast<key*>(tile + marks[row]) = tiles.keys[row]; });
      tiles.advance();
      simt::sync_block();
      state_.keys.writing(cut_.to, [&](const auto& items) { write_freely(items, rows); });
    }
  }

  /// Finding a key's bucket again is quicker than keeping it in shared memory.
  template <class Items>
  IMPEL_DEVICE void write_freely(const Items& items, const tile_rows& rows) const {
    constexpr int batch = detail::least(State::rows, 32 / detail::most(key_bytes, 4));
    IMPEL_NO_UNROLL
    for (int first = 0; first < State::rows && first * simt::warp_size < rows.left; first += batch) {
      detail::slots<key, batch> keys;
      uint32_t buckets[batch];
      IMPEL_UNROLL
      for (int i = 0; i < batch; ++i) keys[i] = room_.keys()[rows.position(first + i)];
      finder_.measure(buckets, [&](int i) { return state_.order.whole_rank(keys[i]); });
      int64_t offsets[batch];
      IMPEL_UNROLL
      for (int i = 0; i < batch; ++i) offsets[i] = room_.buckets.offsets[buckets[i]];
      const row_writer<Items> write(items, rows.position(first));
      const int left = simt::afresh(rows.size - rows.position(first));
      IMPEL_UNROLL
      for (int i = 0; i < batch; ++i) {
        if (i * simt::warp_size < left) write(offsets[i], i * simt::warp_size, keys[i]);
      }
    }
  }

  const State& state_;
  typename State::shared& room_;
  bucket_finder<State> finder_;
  const cutting<typename State::bits>& cut_;
  int chunk_;
};

}  // namespace impel::gpu
