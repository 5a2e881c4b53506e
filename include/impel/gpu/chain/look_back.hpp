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
  uint32_t* ticket;          ///< follows the ledgers, if they must be left zero

  struct shared {
    detail::slots<detail::partial<T>, 2> before;  // the tile in its group, and the group
  };

  /// A block tells later tiles its `own()` total, and gets the fold of the earlier ones. It holds a barrier.
  template <class Op, class Own>
  IMPEL_DEVICE detail::partial<T> exchange(shared& storage, Op& op, bool last, Own own) const {
    const int index = simt::block_index();
    const int group = index / group_size;
    const bool ends_group = !last && (index + 1) % group_size == 0;
    if (simt::warp_index() == 0) {
      // Post before waiting, so that later tiles never queue behind this one.
      const T all = own();
      if (simt::lane() == 0 && !last) tile_totals.post(index, all);
      detail::partial<T> within = within_group(op, index);
      if (simt::lane() == 0) {
        storage.before[0] = within;
        if (ends_group) simt::append(op, within, all), group_totals.post(group, within.value);
      }
    } else if (simt::warp_index() == 1) {
      const detail::partial<T> groups = before_group(op, group);
      if (simt::lane() == 0) storage.before[1] = groups;
    }
    simt::sync_block();

    detail::partial<T> prefix = storage.before[1];
    if (ends_group && simt::thread_index() == 0) post_prefix(op, group, prefix);
    simt::append(op, prefix, storage.before[0]);
    return prefix;
  }

  /// `exchange` by one warp alone, for any tile but the first. Lane 0 has the total, and all get the result.
  template <class Op>
  IMPEL_DEVICE T exchange_in_warp(Op& op, int index, const T& total) const {
    const int group = index / group_size;
    const bool posts_group = simt::lane() == 0 && (index + 1) % group_size == 0;
    if (simt::lane() == 0) tile_totals.post(index, total);
    const detail::partial<T> within = within_group(op, index);
    if (posts_group) group_totals.post(group, simt::combine(op, within.value, total));
    detail::partial<T> prefix = before_group(op, group);
    if (posts_group) post_prefix(op, group, prefix);
    if (simt::lane() == 0) simt::append(op, prefix, within);
    return simt::shuffle(prefix.value, 0);
  }

  /// Each of the `tiles` blocks calls when it is done with the ledgers, and the last clears them.
  IMPEL_DEVICE void leave(uint32_t tiles) const {
    if (!ticket || simt::warp_index() > 0) return;
    if (!simt::ballot(simt::lane() == 0 && simt::arrives_last(ticket, tiles))) return;
    simt::sync_warp();
    const auto slots = static_cast<int>(reinterpret_cast<uint64_t*>(ticket) - tile_totals.slots);
    for (int i = simt::lane(); i < slots; i += simt::warp_size) tile_totals.slots[i] = 0;
  }

 private:
  template <class Op>
  IMPEL_DEVICE void post_prefix(Op& op, int group, detail::partial<T> earlier) const {
    simt::append(op, earlier, group_totals.peek(group).value);
    group_prefixes.post(group, earlier.value);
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
