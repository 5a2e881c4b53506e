// The tags that stand in for a tile's keys while it is sorted or partitioned.
#pragma once

#include <impel/block/rank.hpp>
#include <impel/gpu/sort/ruler.hpp>
#include <impel/gpu/tuning.hpp>

namespace impel::gpu {

/// A tag is a cell or a bucket above an item's position in its tile.
inline constexpr int position_bits = 13;
inline constexpr int most_tile_items = 1 << position_bits;
inline constexpr int digit_bits = 9;
using ranker = detail::digit_ranker<tuning::sort_threads, 1 << digit_bits>;

IMPEL_DEVICE int position_in(uint32_t tag) { return static_cast<int>(tag) & (most_tile_items - 1); }

/// What an order's ranks are, where they are integers.
template <class Order>
using radix_bits_t = lib::conditional_t<Order::radix, typename Order::rank_type, uint32_t>;

template <class Bits>
struct tag_room {
  alignas(16) uint32_t tags[most_tile_items];  ///< also the ranker's counts, and the merge sort's two lists
  uint32_t totals[ranker::warps];
  rank_range<Bits> ranges[ranker::warps];

  IMPEL_DEVICE ranker digits() { return {tags, totals}; }

  /// The first tag is its own.
  IMPEL_DEVICE uint32_t tag_before(int row, int position) const {
    return tags[row == 0 ? detail::most(position - 1, 0) : position - 1];
  }

  /// Whether the tags rise, which shows that atomics reordered none. It ends with a barrier.
  template <int Rows>
  IMPEL_DEVICE bool in_order(const detail::warp_rows<Rows>& rows) const {
    uint32_t falls = 0;
    rows.all([&](int row, int position) {
      if (tag_before(row, position) > tags[position]) falls |= 1 << row;
    });
    return !simt::sync_block_any((falls & rows.filled()) != 0);
  }
};

}  // namespace impel::gpu
