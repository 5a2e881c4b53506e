// How a tile learns the fold of all tiles before it, while they are still running.
// Tiles form groups of 32. A tile folds the earlier totals of its group as a tree, and earlier groups from
// the left, starting at any prefix that is already known. So the grouping never depends on timing.
#pragma once

#include <impel/core/jobs.hpp>
#include <impel/warp/fold.hpp>

namespace impel::gpu {

/// Values that are each written once. Every word travels with a `mark` that the memory did not hold before,
/// so a reader needs no fence. The same word of 32 values lies side by side, for a warp to read in one
/// access.
template <class T>
struct ledger {
  static constexpr int words = detail::words<sizeof(T)>::count;
  static constexpr int page = simt::warp_size;

  uint64_t* slots;
  uint32_t mark;

  IMPEL_HOST_DEVICE static constexpr int64_t slots_for(int64_t values) {
    return detail::round_up(values, page) * words;
  }

  IMPEL_DEVICE void post(int index, const T& value) const {
    const auto bits = detail::to_words(value);
    IMPEL_UNROLL
    for (int i = 0; i < words; ++i) simt::post(at(index) + i * page, uint64_t{mark} << 32 | bits.word[i]);
  }

  IMPEL_DEVICE detail::partial<T> peek(int index) const {
    detail::words<sizeof(T)> bits;
    uint32_t stale = 0;
    IMPEL_UNROLL
    for (int i = 0; i < words; ++i) {
      const uint64_t slot = simt::peek(at(index) + i * page);
      bits.word[i] = static_cast<uint32_t>(slot);
      stale |= static_cast<uint32_t>(slot >> 32) ^ mark;
    }
    return {detail::bits_as<T>(bits), stale == 0};
  }

  /// A warp brings a value's page into the cache. The first to touch it would wait for memory.
  IMPEL_DEVICE void prefetch(int index) const {
    simt::prefetch(at(index & -page), words * page * sizeof *slots);
  }

 private:
  IMPEL_DEVICE uint64_t* at(uint32_t index) const {
    return slots + uint64_t{index / page} * (words * page) + index % page;
  }
};

struct add_counts {
  template <int Ways>
  IMPEL_DEVICE detail::counts<Ways> operator()(detail::counts<Ways> a, const detail::counts<Ways>& b) const {
    IMPEL_UNROLL
    for (int way = 0; way < Ways; ++way) a.of[way] += b.of[way];
    return a;
  }
};

template <class T>
struct look_back {
  static constexpr int group_size = simt::warp_size;

  ledger<T> tile_totals;
  ledger<T> group_totals;
  ledger<T> group_prefixes;  ///< up to and including each group

  IMPEL_HOST_DEVICE static constexpr int64_t slots_for(int64_t tiles) {
    return ledger<T>::slots_for(tiles) + 2 * ledger<T>::slots_for(tiles / group_size);
  }

  IMPEL_HOST_DEVICE static look_back in(uint64_t* slots, int64_t tiles, uint32_t mark) {
    uint64_t* const groups = slots + ledger<T>::slots_for(tiles);
    return {{slots, mark}, {groups, mark}, {groups + ledger<T>::slots_for(tiles / group_size), mark}};
  }

  struct shared {
    detail::slots<detail::partial<T>, 2> before;  // the tile in its group, and the group
  };

  /// A warp of each block may call this early on, with one that it expects to start soon after.
  IMPEL_DEVICE void prefetch(int tile) const {
    if (tile % group_size != 0 || tile + 1 >= simt::block_count()) return;
    tile_totals.prefetch(tile);
    const int group = tile / group_size;
    if (group % group_size == 0 && tile + group_size < simt::block_count())
      group_totals.prefetch(group), group_prefixes.prefetch(group);
  }

  /// A block tells later tiles the `own()` total of tile `index`, and gets the fold of the earlier ones. It
  /// holds a barrier.
  template <class Op, class Own>
  IMPEL_DEVICE detail::partial<T> exchange(shared& storage, Op& op, int index, bool last, Own own) const {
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

  /// Whether no order or grouping can change a fold.
  template <class Op>
  static constexpr bool exact = same<Op, add_counts> || (detail::integer<T> && detail::commutative<Op, T>);

  /// Lane 0 gets the fold of the first `count` lanes.
  template <class Op>
  IMPEL_DEVICE static T fold_first(Op& op, T value, int count) {
    if constexpr (same<Op, add_counts>) {
      const plus<> add;
      IMPEL_UNROLL
      for (int64_t& each : value.of)
        each = detail::fold_lanes<warp::full_warp, false>(add, simt::lane() < count ? each : 0);
      return value;
    } else if constexpr (exact<Op>) {
      return detail::fold_lanes<warp::full_warp, false>(
          op, simt::lane() < count ? value : detail::neutral<Op, T>::value());
    } else {
      return detail::fold_tree(op, value, {0, count}, simt::warp_size);
    }
  }

  /// A warp gets, in lane 0, the fold of the tiles before `tile` in its group.
  template <class Op>
  IMPEL_DEVICE detail::partial<T> within_group(Op& op, int tile) const {
    const int rank = tile % group_size;
    detail::partial<T> seen;
    simt::wait_until([&] {
      if (simt::lane() < rank && !seen.filled) seen = tile_totals.peek(tile - rank + simt::lane());
      return simt::ballot(simt::lane() < rank && !seen.filled) == 0;
    });
    return {fold_first(op, seen.value, rank), rank > 0};
  }

  /// A warp gets, in lane 0, the fold of the groups before `group`.
  template <class Op>
  IMPEL_DEVICE detail::partial<T> before_group(Op& op, int group) const {
    if (group == 0) return {};
    const int mine = group - 1 - simt::lane();
    detail::partial<T> prefix, total;
    int nearest = simt::warp_size;
    simt::wait_until([&] {
      // All waiting blocks ask for the same few values, so none asks twice for what it has.
      if (mine >= 0 && simt::lane() < nearest) prefix = group_prefixes.peek(mine);
      if (mine >= 0 && !total.filled && simt::lane() < nearest) total = group_totals.peek(mine);
      nearest = simt::lowest_bit(simt::ballot(prefix.filled || mine < 0));
      return nearest < simt::warp_size && simt::lowest_bit(simt::ballot(!total.filled)) >= nearest;
    });
    if constexpr (exact<Op>) {
      return {
          fold_first(op, simt::lane() < nearest ? total.value : prefix.value, nearest + (nearest < group)),
          true};
    } else {
      const T own = simt::lane() < nearest ? total.value : prefix.value;
      const int furthest = nearest - (nearest == group);
      T result = simt::shuffle(own, furthest);
      IMPEL_UNROLL_BY(sizeof(T) <= 16 ? 2 : 1)
      for (int i = furthest - 1; i >= 0; --i) result = simt::combine(op, result, simt::shuffle(own, i));
      return {result, true};
    }
  }
};

}  // namespace impel::gpu
