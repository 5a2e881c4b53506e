// A block's merge sort of a list in shared memory.
#pragma once

#include <impel/core/steps.hpp>
#include <impel/gpu/tuning.hpp>
#include <impel/simt/machine.hpp>

namespace impel::gpu {

/// An entry that is the bits of its key.
template <class Key>
struct bare_entry {
  detail::bits_of<Key> entry;

  IMPEL_DEVICE Key rank() const { return detail::bits_as<Key>(entry); }
};

/// An entry that is a position, beside what is compared.
template <class Rank>
struct ranked_entry {
  uint16_t entry;
  Rank compared;

  IMPEL_DEVICE const Rank& rank() const { return compared; }
};

/// Stable. `item_of(entry)` gives one of the two above, and no entry leaves `segments(place)`. The comparison
/// appears in three places.
template <class Entry, class Order, class ItemOf, class Segments>
struct merge_sorter {
  static constexpr int threads = tuning::sort_threads;

  const Order& order;
  ItemOf item_of;
  const Segments& segments;
  int size;
  uint16_t (*seams)[2];  ///< shared memory, for each warp
  /// An odd share keeps the threads' stores in different banks.
  int share = detail::ceil_div(size, threads) | 1;
  detail::short_span own{detail::least(simt::thread_index() * share, size),
                         detail::least((simt::thread_index() + 1) * share, size)};

  /// Fills `list` with each `entry_at(place)`, in order. That may read this place of `list`. With a faulty
  /// order it returns false, and may list some twice. It ends with a barrier.
  template <class EntryAt>
  IMPEL_DEVICE bool sort(Entry* list, Entry* other, EntryAt entry_at) const {
    const int levels = simt::highest_bit(detail::ceil_div(size, share) - 1) + 1;
    Entry *from = levels % 2 == 0 ? list : other, *to = levels % 2 == 0 ? other : list;
    insert_all(from, entry_at);
    simt::sync_block();
    const int thread = simt::thread_index(), warp = thread / simt::warp_size, lane = simt::lane();
    bool faulty = false;
    IMPEL_NO_UNROLL
    for (int level = 0; level < levels; ++level) {
      const int begin = (thread & -(2 << level)) * share, length = share << level;
      const span taken = merge(from, to, begin, detail::least(begin + length, size),
                               detail::least(begin + 2 * length, size));
      // Nothing is lost if each thread has left off where the next has begun.
      const int ended = simt::shuffle<simt::route::up>(taken.end, 1);
      if (lane == simt::warp_size - 1) seams[warp][level % 2] = static_cast<uint16_t>(taken.end);
      simt::sync_block();
      faulty |= taken.begin >= 0 && taken.begin != (lane > 0 ? ended : seams[warp - 1][level % 2]);
      Entry* const merged = to;
      to = from, from = merged;
    }
    return !simt::sync_block_any(faulty);
  }

 private:
  using span = detail::short_span;

  template <class EntryAt>
  IMPEL_DEVICE void insert_all(Entry* list, EntryAt entry_at) const {
    IMPEL_NO_UNROLL
    for (int place = own.begin; place < own.end; ++place) {
      const auto item = item_of(entry_at(place));
      Entry* const first =
          list + (segments.several() ? detail::most(own.begin, segments(place).begin) : own.begin);
      Entry* hole = list + place;
      IMPEL_NO_UNROLL
      for (; hole != first && before(item, item_of(hole[-1])); --hole) *hole = hole[-1];
      *hole = item.entry;
    }
  }

  /// Writes this thread's places of the merge of two runs, and returns what it took of the left one. That
  /// begins at -1 where no other thread takes what comes before.
  IMPEL_DEVICE span merge(const Entry* from, Entry* to, int begin, int middle, int end) const {
    span places = own;
    if (segments.several()) {
      // Only the segment that spans both runs changes.
      const span spanning = middle < end ? segments(middle) : span{end, end};
      begin = detail::most(begin, spanning.begin), end = detail::least(end, spanning.end);
      places = {detail::most(own.begin, begin), detail::least(own.end, end)};
      IMPEL_NO_UNROLL
      for (int place = own.begin; place < own.end; ++place) to[place] = from[place];
    }
    if (places.begin >= places.end) return {-1, 0};

    // The two cuts add up to `both`. This finds the last left one with no smaller item beyond the right one.
    const int both = middle + places.begin, highest = detail::least(places.begin, middle);
    int left = detail::most(both - end, begin);
    IMPEL_NO_UNROLL
    for (int step = left < highest ? 1 << simt::highest_bit(highest - left) : 0; step > 0; step >>= 1) {
      const int tried = detail::least(left + step, highest);
      if (!before(item_of(from[both - tried]), item_of(from[tried - 1]))) left = tried;
    }
    return {places.begin > begin ? left : -1, take(from, {left, middle}, {both - left, end}, to, places)};
  }

  /// Returns where it stopped in the left run.
  IMPEL_DEVICE int take(const Entry* from, span left, span right, Entry* to, span places) const {
    const int last = right.end - 1;
    auto left_item = item_of(from[detail::least(left.begin, last)]);
    auto right_item = item_of(from[detail::least(right.begin, last)]);
    IMPEL_NO_UNROLL
    for (int place = places.begin; place < places.end; ++place) {
      const bool from_right =
          (left.begin == left.end) | ((right.begin <= last) & before(right_item, left_item));
      to[place] = from_right ? right_item.entry : left_item.entry;
      const int next = (from_right ? right.begin : left.begin) + 1;
      const auto item = item_of(from[detail::least(next, last)]);
      from_right ? (right.begin = next, right_item = item) : (left.begin = next, left_item = item);
    }
    return left.begin;
  }

  template <class Item>
  IMPEL_DEVICE bool before(const Item& a, const Item& b) const {
    return order.before(a.rank(), b.rank());
  }
};

}  // namespace impel::gpu
