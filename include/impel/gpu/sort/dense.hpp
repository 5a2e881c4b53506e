// One block counts a piece of integers that has fewer ranks than a tile has items, and writes it anew.
#pragma once

#include <impel/gpu/sort/chunk.hpp>
#include <impel/gpu/sort/write_runs.hpp>

namespace impel::gpu {

template <class State>
struct dense_piece {
  using bits = typename State::bits;
  static constexpr int threads = State::threads, ranks = most_tile_items;

  const State& state;
  typename State::shared& room;
  const piece& of;

  /// Returns false, with only the tags changed, where the piece is not of that kind, or too long for a block.
  IMPEL_DEVICE bool sort(rank_range<bits> sampled) const {
    if (!state.ties_are_free || sampled.high - sampled.low >= ranks - ranks / 16 ||
        of.items.size() > state.plan.longest_dense_piece)
      return false;
    // The counters to spare are for ranks that the sample missed.
    const bits low = sampled.low - detail::least((ranks - (sampled.high - sampled.low)) / 2, sampled.low);
    if (!count(low)) return false;
    counts_to_ends();
    state.keys.writing(place::output, [&](const auto& out) {
      gpu::write_runs<threads, 1>(
          out, of.items.begin, static_cast<int>(of.items.size()), room.tags, ranks,
          [&](int i) { return detail::from_ordered<typename State::key>((low + i) ^ state.order.flip); });
    });
    return simt::sync_warp(), true;
  }

 private:
  IMPEL_DEVICE bool count(bits low) const {
    IMPEL_NO_UNROLL
    for (int i = simt::thread_index(); i < ranks; i += threads) room.tags[i] = 0;
    simt::sync_block();
    IMPEL_NO_UNROLL
    for (chunk_tiles<State> tiles(state, of, 0, 1); tiles.size > 0;) {
      const typename State::tile_rows rows{tiles.size};
      uint32_t counters[State::rows] = {}, beyond = 0;
      rows.all([&](int row, int) {
        const bits rank = state.order.whole_rank(tiles.keys[row]);
        counters[row] = static_cast<uint32_t>(rank - low) % ranks;
        beyond |= (rank < low) | (rank - low >= ranks);
      });
      rows.each([&](int row, int) { simt::add(room.tags + counters[row], 1); });
      tiles.advance();
      if (simt::warp_index() == 0) tiles.prefetch_next();
      if (simt::sync_block_any(beyond)) return false;
    }
    return true;
  }

  IMPEL_DEVICE void counts_to_ends() const {
    constexpr int each = ranks / threads;
    uint32_t* const own = room.tags + each * simt::thread_index();
    uint32_t ends[each];
    IMPEL_UNROLL
    for (int i = 0; i < each; i += 4) simt::load_words<4>(ends + i, own + i);
    IMPEL_UNROLL
    for (int i = 1; i < each; ++i) ends[i] += ends[i - 1];
    const uint32_t before = detail::sum_threads<threads>(room.totals, ends[each - 1]).before;
    IMPEL_UNROLL
    for (uint32_t& end : ends) end += before;
    IMPEL_UNROLL
    for (int i = 0; i < each; i += 4) simt::store_words<4>(own + i, ends + i);
    simt::sync_block();
  }
};

}  // namespace impel::gpu
