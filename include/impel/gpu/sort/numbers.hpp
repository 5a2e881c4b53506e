// Numbers with no values need no tags on chip. Their ranks are sorted themselves, and give the keys back.
#pragma once

#include <impel/gpu/sort/state.hpp>

namespace impel::gpu {

/// Ranks are `unfit` where they are too close together, or one may stand for several keys.
enum class attempt { sorted, unfit, crowded };

/// Writes the `keys` of a window in order, from `begin` on, where ties are free. Where it
/// fails, it ends with a barrier and leaves the `keys` as they were.
template <class State>
IMPEL_DEVICE attempt sort_numbers(const State& state, typename State::shared& room,
                                  const typename State::tile_rows& rows,
                                  held_rows<typename State::key, State::rows>& keys, int64_t begin) {
  using key = typename State::key;
  const spread_sort<State::rows> sorter{room.tags, room.totals, rows};
  const auto all = room.range(rows, [&](int row, int) { return state.order.whole_rank(keys[row]); });
  const uint32_t zero = state.order.whole_rank(detail::bits_as<key>(detail::bits_of<key>{0}));
  const bool has_twins =
      detail::ieee_float<key> && ((all.low <= zero && zero <= all.high) || all.high == state.order.highest);
  if (has_twins || all.high - all.low < sorter.counters) return simt::sync_block(), attempt::unfit;

  uint32_t ranks[State::rows] = {};
  rows.all([&](int row, int) { ranks[row] = state.order.whole_rank(keys[row]) - all.low; });
  const bool sorted = sorter(ranks, static_cast<uint32_t>(ruler<uint32_t>::over(all, sorter.counters).scale));
  rows.unrolled([&](int row, int) {
    keys.items[row] = detail::to_words(state.order.template key_of<key>(ranks[row] + all.low));
  });
  if (!sorted) return attempt::crowded;
  state.keys.writing(place::output, [&]<class Items>(const Items& items) {
    const row_writer<Items> write(items, rows.first);
    rows.each([&](int row, int) { write(begin, row * simt::warp_size, keys[row]); });
  });
  return attempt::sorted;
}

}  // namespace impel::gpu
