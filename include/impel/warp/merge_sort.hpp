// A team sorts keys that stay where they are: only their 16-bit positions move.
#pragma once

#include <impel/core/steps.hpp>
#include <impel/simt/machine.hpp>

namespace impel::detail {

/// Stable. `rank_at(position)` gives what `order` compares, and no item leaves `segment_at(position)`. The
/// comparison appears in four places.
template <class Order, class RankAt, class SegmentAt>
struct merge_sorter {
  const Order& order;
  RankAt rank_at;
  SegmentAt segment_at;

  /// Thread `thread` of `threads` calls with two arrays of `room` positions, and gets the one that lists the
  /// first `size` in order. With a faulty order, some may be listed twice. `room` must be the same for all
  /// who `sync`.
  template <class Sync>
  IMPEL_DEVICE uint16_t* sort(uint16_t* from, uint16_t* to, int size, int room, int thread, int threads,
                              Sync sync) const {
    // An odd share keeps the threads' stores in different banks.
    const int share = ceil_div(room, threads) | 1;
    int team = floor_pow2(counted_run / share);
    for (int i = thread; i < size; i += threads) from[i] = i;
    sync();
    const short_span own{least(thread * share, size), least((thread + 1) * share, size)};
    const int run = (thread & -team) * share;
    IMPEL_NO_UNROLL
    for (int i = own.begin; i < own.end; ++i)
      from[place_in_run(i, {run, least(run + team * share, size)})] = i;
    sync();
    IMPEL_NO_UNROLL
    for (; team * share < room; team *= 2) {
      const int begin = (thread & -2 * team) * share;
      merge(from, to, own, begin, begin + team * share, least(begin + 2 * team * share, size));
      sync();
      uint16_t* const merged = to;
      to = from, from = merged;
    }
    return from;
  }

 private:
  /// In runs up to this long, counting the items before each is quicker than merging.
  static constexpr int counted_run = 20;

  IMPEL_DEVICE int place_in_run(int position, short_span run) const {
    const short_span segment = segment_at(position);
    const int begin = most(run.begin, segment.begin), end = least(run.end, segment.end);
    const auto mine = rank_at(position);
    int place = begin;
    IMPEL_UNROLL_BY(sizeof mine <= 8 ? 4 : 1)
    for (int i = begin; i < position; ++i) place += !order.before(mine, rank_at(i));
    IMPEL_UNROLL_BY(sizeof mine <= 8 ? 4 : 1)
    for (int i = position + 1; i < end; ++i) place += order.before(rank_at(i), mine);
    return place;
  }

  /// Writes the places `own` of the merge of two runs. Only the segment that spans both changes.
  IMPEL_DEVICE void merge(const uint16_t* from, uint16_t* to, short_span own, int begin, int middle,
                          int end) const {
    int place = own.begin;
    if (place < own.end && middle < end) {
      const short_span spanning = segment_at(middle);
      begin = most(begin, spanning.begin), end = least(end, spanning.end);
      for (; place < least(begin, own.end); ++place) to[place] = from[place];
      if (const int stop = least(end, own.end); place < stop) {
        const int left =
            begin + detail::taken_from_left(place - begin, middle - begin, end - middle, [&](int r, int l) {
              return order.before(rank_at(from[middle + r]), rank_at(from[begin + l]));
            });
        take(from, to, {place, stop}, {left, middle}, {middle + place - left, end});
        place = stop;
      }
    }
    for (; place < own.end; ++place) to[place] = from[place];
  }

  IMPEL_DEVICE void take(const uint16_t* from, uint16_t* to, short_span own, short_span left,
                         short_span right) const {
    const int last = right.end - 1;
    int left_item = from[least(left.begin, last)], right_item = from[least(right.begin, last)];
    auto left_rank = rank_at(left_item), right_rank = rank_at(right_item);
    IMPEL_NO_UNROLL
    for (int place = own.begin; place < own.end; ++place) {
      const bool from_right =
          (left.begin == left.end) | ((right.begin <= last) & order.before(right_rank, left_rank));
      to[place] = from_right ? right_item : left_item;
      const int item = from[least(from_right ? ++right.begin : ++left.begin, last)];
      const auto rank = rank_at(item);
      from_right ? (right_item = item, right_rank = rank) : (left_item = item, left_rank = rank);
    }
  }
};

template <class Order, class RankAt, class SegmentAt>
IMPEL_DEVICE auto merging(const Order& order, RankAt rank_at, SegmentAt segment_at) {
  return merge_sorter<Order, RankAt, SegmentAt>{order, rank_at, segment_at};
}

}  // namespace impel::detail
