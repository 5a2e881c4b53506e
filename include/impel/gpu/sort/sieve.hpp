// Where few items of a piece are wanted and the rest may be dropped, the buckets that have them move as one.
#pragma once

#include <impel/gpu/sort/chunk.hpp>
#include <impel/gpu/sort/count_table.hpp>
#include <impel/gpu/sort/successors.hpp>

namespace impel::gpu {

template <class State>
struct sieve {
  using tile_rows = typename State::tile_rows;
  static constexpr int threads = State::threads;

  const State& state;
  typename State::shared& room;
  const bucket_finder<State>& finder;
  int chunk;

  /// Returns false, having done nothing, where too many are wanted.
  IMPEL_DEVICE bool operator()(const bucket_counts& counted, const successors<State>& later) const {
    const piece& of = room.cut.of;
    const int64_t wanted = of.wanted.end - of.items.begin;
    if (wanted > of.items.size() / tuning::sieved_share) return false;
    const bool passes = simt::thread_index() < room.cut.buckets && counted.start < wanted;
    const auto sum = [&](int64_t count) {
      simt::sync_block();
      return detail::sum_threads<threads>(room.wide_totals, passes ? count : 0).all;
    };
    const detail::span kept{of.items.begin, of.items.begin + sum(counted.total)};
    if (kept.size() > 2 * of.items.size() / tuning::sieved_share) return false;
    const auto limit = static_cast<uint32_t>(sum(1));
    int64_t next = of.items.begin + sum(counted.earlier);
    if (chunk == 0 && simt::thread_index() == 0) later.add(kept, false);

    IMPEL_NO_UNROLL
    for (chunk_tiles<State> tiles(state, of, chunk, room.cut.chunks); tiles.size > 0;) {
      const tile_rows rows{tiles.size};
      const int64_t begin = tiles.begin;
      tiles.keys.lay_down(room.keys(), rows);
      tiles.advance();
      const int count = list_below(rows, limit);
      IMPEL_NO_UNROLL
      for (int i = simt::thread_index(); i < count; i += threads) {
        const int position = static_cast<int>(room.tags[i]);
        state.keys.put(room.cut.to, next + i, room.keys()[position]);
        state.values.put(room.cut.to, next + i,
                         state.values.get(of.from, {begin + position, of.items.begin}));
      }
      next += count;
      simt::sync_block();
    }
    return true;
  }

 private:
  /// Lists as tags the positions whose buckets are below `limit`, and returns their number.
  IMPEL_DEVICE int list_below(const tile_rows& rows, uint32_t limit) const {
    uint32_t buckets[State::rows] = {}, marks = 0;
    finder.find(rows, buckets);
    rows.all([&](int row, int) { marks |= buckets[row] < limit ? 1u << row : 0; });
    marks &= rows.filled();
    const auto [before, all] = detail::sum_threads<threads, uint32_t>(room.totals, simt::count_bits(marks));
    const bit_or<> either;
    uint32_t place = simt::shuffle(before, 0);
    for (uint32_t left = detail::fold_lanes<warp::full_warp, true>(either, marks); left != 0;
         left &= left - 1) {
      const int row = simt::lowest_bit(left);
      const uint32_t lanes = simt::ballot(marks >> row & 1);
      if (marks >> row & 1)
        room.tags[place + simt::count_bits(lanes & detail::low_bits(simt::lane()))] = rows.position(row);
      place += simt::count_bits(lanes);
    }
    simt::sync_block();
    return static_cast<int>(all);
  }
};

}  // namespace impel::gpu
