// Integers with no values need no tags on chip. Their ranks are sorted themselves, and give the keys back.
#pragma once

#include <impel/gpu/sort/state.hpp>

namespace impel::gpu {

enum class attempt { sorted, too_narrow, crowded };

/// Writes the `keys` of a window in order, from `begin` on, where ties are free. If it fails, it ends with a
/// barrier and leaves the `keys` as they were.
template <class State>
IMPEL_DEVICE attempt sort_integers(const State& state, typename State::shared& room,
                                   const typename State::tile_rows& rows,
                                   held_rows<typename State::key, State::rows>& keys, int64_t begin) {
  using key = typename State::key;
  const spread_sort<State::rows> sorter{room.tags, room.totals, rows};
  const auto all = room.range(rows, [&](int row, int) { return state.order.whole_rank(keys[row]); });
  if (all.high - all.low < sorter.counters) return simt::sync_block(), attempt::too_narrow;

  uint32_t ranks[State::rows] = {};
  rows.all([&](int row, int) { ranks[row] = state.order.whole_rank(keys[row]) - all.low; });
  const bool sorted = sorter(ranks, static_cast<uint32_t>(ruler<uint32_t>::over(all, sorter.counters).scale));
  rows.unrolled([&](int row, int) {
    keys.items[row] = detail::to_words(detail::from_ordered<key>((ranks[row] + all.low) ^ state.order.flip));
  });
  if (!sorted) return attempt::crowded;
  state.keys.writing(place::output, [&]<class Items>(const Items& items) {
    const row_writer<Items> write(items, rows.first);
    rows.each([&](int row, int) { write(begin, row * simt::warp_size, keys[row]); });
  });
  return attempt::sorted;
}

}  // namespace impel::gpu
