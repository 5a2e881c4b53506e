// How a tile learns the fold of all tiles before it, while they are still running.
// Tiles form groups of 32. A tile folds the earlier totals of its group as a tree, and earlier groups from
// the left, starting at any prefix that is already known. So the grouping never depends on timing.
#pragma once

#include <impel/warp/fold.hpp>

namespace impel::gpu {

/// Values that are each written once. Every word travels with a `mark` that the memory did not hold before,
/// so a reader needs no fence. Each word of the values has an array of its own, which a warp reads in one
/// access.
template <class T>
struct ledger {
  static constexpr int words = detail::words<sizeof(T)>::count;

  uint64_t* slots;
  int64_t stride;
  uint32_t mark;

  IMPEL_DEVICE void post(int index, const T& value) const {
    const auto bits = detail::to_words(value);
    IMPEL_UNROLL
    for (int i = 0; i < words; ++i)
      simt::post(slots + i * stride + index, uint64_t{mark} << 32 | bits.word[i]);
  }

  IMPEL_DEVICE detail::partial<T> peek(int index) const {
    detail::words<sizeof(T)> bits;
    uint32_t stale = 0;
    IMPEL_UNROLL
    for (int i = 0; i < words; ++i) {
      const uint64_t slot = simt::peek(slots + i * stride + index);
      bits.word[i] = static_cast<uint32_t>(slot);
      stale |= static_cast<uint32_t>(slot >> 32) ^ mark;
    }
    return {detail::bits_as<T>(bits), stale == 0};
  }
};

template <class T>
struct look_back {
  static constexpr int group_size = simt::warp_size;

  ledger<T> tile_totals;
  ledger<T> group_totals;
  ledger<T> group_prefixes;  ///< up to and including each group

  IMPEL_HOST_DEVICE static constexpr int64_t slots_for(int64_t tiles) {
    return (tiles + 2 * (tiles / group_size)) * ledger<T>::words;
  }

  IMPEL_HOST_DEVICE static look_back in(uint64_t* slots, int64_t tiles, uint32_t mark) {
    const int64_t groups = tiles / group_size, stride = tiles + 2 * groups;
    return {{slots, stride, mark}, {slots + tiles, stride, mark}, {slots + tiles + groups, stride, mark}};
  }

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
    uint32_t known = 0;
    // All waiting blocks ask for the same few totals, so none asks twice for what it has.
    const auto look = [&] {
      if (mine >= 0 && !total.filled) total = group_totals.peek(mine);
      return known = simt::ballot(total.filled);
    };
    int nearest = 0;
    simt::wait_until([&] {
      if (mine >= 0) prefix = group_prefixes.peek(mine);
      look();
      return (nearest = simt::lowest_bit(simt::ballot(prefix.filled || mine < 0))) < simt::warp_size;
    });
    detail::partial<T> result{simt::shuffle(prefix.value, nearest), nearest < group};
    IMPEL_NO_UNROLL
    while (nearest-- > 0) {
      if (!(known >> nearest & 1)) simt::wait_until([&] { return look() >> nearest & 1; });
      simt::append(op, result, simt::shuffle(total.value, nearest));
    }
    return result;
  }
};

}  // namespace impel::gpu
