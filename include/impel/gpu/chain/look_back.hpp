// How a tile learns the fold of all tiles before it, while they are still running.
// Tiles form groups of 32. A tile folds the earlier totals of its group as a tree, and earlier groups from
// the left, starting at any prefix that is already known. So the grouping never depends on timing.
#pragma once

#include <impel/warp/fold.hpp>

namespace impel::gpu {

/// Values that are each written once, into zeroed memory. Every word travels with its own mark, so a reader
/// needs no fence.
template <class T>
struct ledger {
  static constexpr int words = detail::words<sizeof(T)>::count;
  uint64_t* slots;

  IMPEL_DEVICE void post(int index, const T& value) const {
    const auto bits = detail::to_words(value);
    IMPEL_UNROLL
    for (int i = 0; i < words; ++i)
      simt::post(slots + int64_t{index} * words + i, uint64_t{1} << 32 | bits.word[i]);
  }

  IMPEL_DEVICE detail::partial<T> peek(int index) const {
    detail::words<sizeof(T)> bits;
    uint32_t marks = 1;
    IMPEL_UNROLL
    for (int i = 0; i < words; ++i) {
      const uint64_t slot = simt::peek(slots + int64_t{index} * words + i);
      bits.word[i] = static_cast<uint32_t>(slot);
      marks &= slot >> 32;
    }
    return {detail::bits_as<T>(bits), marks};
  }
};

template <class T>
struct look_back {
  static constexpr int group_size = simt::warp_size;

  ledger<T> tile_totals;
  ledger<T> group_totals;
  ledger<T> group_prefixes;  ///< up to and including each group

  /// The 64-bit slots that so many tiles need.
  static constexpr int64_t slots_for(int64_t tiles) {
    return (tiles + 2 * (tiles / group_size)) * ledger<T>::words;
  }

  static look_back in(uint64_t* slots, int64_t tiles) {
    const int64_t groups = tiles / group_size;
    return {{slots}, {slots + tiles * ledger<T>::words}, {slots + (tiles + groups) * ledger<T>::words}};
  }

  /// A warp gets, in lane 0, the fold of the tiles before `tile` in its group.
  template <class Op>
  IMPEL_DEVICE detail::partial<T> within_group(Op& op, int tile) const {
    const int rank = tile % group_size;
    detail::partial<T> seen;
    if (simt::lane() < rank) {
      simt::wait_until([&] { return (seen = tile_totals.peek(tile - rank + simt::lane())).filled; });
    }
    return {detail::fold_tree(op, seen.value, {0, rank}, rank), rank > 0};
  }

  /// A warp gets the fold of the groups before `group`.
  template <class Op>
  IMPEL_DEVICE detail::partial<T> before_group(Op& op, int group) const {
    if (group == 0) return {};
    const int mine = group - 1 - simt::lane();
    detail::partial<T> prefix, total;
    int nearest = 0;
    simt::wait_until([&] {
      if (mine >= 0) prefix = group_prefixes.peek(mine), total = group_totals.peek(mine);
      nearest = simt::lowest_bit(simt::ballot(prefix.filled));
      return nearest < simt::warp_size && simt::lowest_bit(simt::ballot(!total.filled)) >= nearest;
    });
    T result = simt::shuffle(prefix.value, nearest);
    IMPEL_NO_UNROLL
    while (nearest > 0) result = simt::combine(op, result, simt::shuffle(total.value, --nearest));
    return {result, true};
  }
};

}  // namespace impel::gpu
