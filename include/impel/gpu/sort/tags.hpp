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

  /// The least and the greatest `rank_at(row, position)`. It holds a barrier.
  template <int Rows, class RankAt>
  IMPEL_DEVICE rank_range<Bits> range(const detail::warp_rows<Rows>& rows, RankAt rank_at) {
    rank_range<Bits> mine{~Bits{0}, 0};
    rows.all([&](int row, int position) {
      const Bits rank = rank_at(row, position);
      mine = {detail::least(mine.low, rank), detail::most(mine.high, rank)};
    });
    return mine.across_block(ranges);
  }

  /// The first tag is its own.
  IMPEL_DEVICE uint32_t tag_before(int row, int position) const {
    return tags[row == 0 ? detail::most(position - 1, 0) : position - 1];
  }

  /// Whether the tags rise, which shows that atomics reordered none. It ends with a barrier.
  template <int Rows>
  IMPEL_DEVICE bool in_order(const detail::warp_rows<Rows>& rows) const {
    // A thread compares groups of four with the tags after them. The last four places have a thread each.
    const int thread = simt::thread_index(), last = rows.size - 1 - thread;
    bool falls = thread < 4 && last > 0 && tags[last - 1] > tags[last];
    IMPEL_UNROLL
    for (int skipped = 0; skipped < Rows * tuning::sort_threads; skipped += 4 * tuning::sort_threads) {
      const int first = skipped + 4 * thread;
      uint32_t own[4];
      simt::load_words<4>(own, tags + first);
      uint32_t next = simt::shuffle<simt::route::down>(own[0], 1);
      const bool exists = skipped + 4 < rows.size - 4 * thread;
      if (exists && simt::lane() == simt::warp_size - 1) next = tags[first + 4];
      falls |= exists & ((own[0] > own[1]) | (own[1] > own[2]) | (own[2] > own[3]) | (own[3] > next));
    }
    return !simt::sync_block_any(falls);
  }
};

}  // namespace impel::gpu
