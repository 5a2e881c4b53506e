// A block's merge sort of a list in shared memory.
#pragma once

#include <impel/core/steps.hpp>
#include <impel/gpu/tuning.hpp>
#include <impel/simt/machine.hpp>

namespace impel::gpu {

/// Stable. `rank_of(entry)` gives what `order` compares, and no entry leaves `segment_at(place)`. The
/// comparison appears in four places.
template <class Entry, class Order, class RankOf, class SegmentAt>
struct merge_sorter {
  const Order& order;
  RankOf rank_of;
  const SegmentAt& segment_at;

  /// Both lists have the same `size` entries, and it returns the one that ends up in order. With a faulty
  /// order, that may have some twice.
  IMPEL_DEVICE Entry* sort(Entry* from, Entry* to, int size) const {
    const int thread = simt::thread_index();
    // An odd share keeps the threads' stores in different banks.
    const int share = detail::ceil_div(size, tuning::sort_threads) | 1;
    int team = detail::floor_pow2(counted_run / share);
    const span own{detail::least(thread * share, size), detail::least((thread + 1) * share, size)};
    const int run = (thread & -team) * share;
    IMPEL_NO_UNROLL
    for (int i = own.begin; i < own.end; ++i)
      from[place_in_run(to, i, {run, detail::least(run + team * share, size)})] = to[i];
    simt::sync_block();
    IMPEL_NO_UNROLL
    for (; team * share < size; team *= 2) {
      const int begin = (thread & -2 * team) * share;
      merge(from, to, own, begin, begin + team * share, detail::least(begin + 2 * team * share, size));
      simt::sync_block();
      Entry* const merged = to;
      to = from, from = merged;
    }
    return from;
  }

 private:
  using span = detail::short_span;
  /// In runs up to this long, counting the entries before each is quicker than merging.
  static constexpr int counted_run = 20;

  IMPEL_DEVICE int place_in_run(const Entry* list, int position, span run) const {
    const span segment = segment_at(position);
    const int begin = detail::most(run.begin, segment.begin), end = detail::least(run.end, segment.end);
    const auto mine = rank_of(list[position]);
    int place = begin;
    IMPEL_UNROLL_BY(sizeof mine <= 8 ? 4 : 1)
    for (int i = begin; i < position; ++i) place += !order.before(mine, rank_of(list[i]));
    IMPEL_UNROLL_BY(sizeof mine <= 8 ? 4 : 1)
    for (int i = position + 1; i < end; ++i) place += order.before(rank_of(list[i]), mine);
    return place;
  }

  /// Writes the places `own` of the merge of two runs. Only the segment that spans both changes.
  IMPEL_DEVICE void merge(const Entry* from, Entry* to, span own, int begin, int middle, int end) const {
    int place = own.begin;
    if (place < own.end && middle < end) {
      const span spanning = segment_at(middle);
      begin = detail::most(begin, spanning.begin), end = detail::least(end, spanning.end);
      for (; place < detail::least(begin, own.end); ++place) to[place] = from[place];
      if (const int stop = detail::least(end, own.end); place < stop) {
        const int left =
            begin + detail::taken_from_left(place - begin, middle - begin, end - middle, [&](int r, int l) {
              return order.before(rank_of(from[middle + r]), rank_of(from[begin + l]));
            });
        take(from, to, {place, stop}, {left, middle}, {middle + place - left, end});
        place = stop;
      }
    }
    for (; place < own.end; ++place) to[place] = from[place];
  }

  IMPEL_DEVICE void take(const Entry* from, Entry* to, span own, span left, span right) const {
    const int last = right.end - 1;
    Entry left_entry = from[detail::least(left.begin, last)],
          right_entry = from[detail::least(right.begin, last)];
    auto left_rank = rank_of(left_entry), right_rank = rank_of(right_entry);
    IMPEL_NO_UNROLL
    for (int place = own.begin; place < own.end; ++place) {
      const bool from_right =
          (left.begin == left.end) | ((right.begin <= last) & order.before(right_rank, left_rank));
      to[place] = from_right ? right_entry : left_entry;
      const Entry entry = from[detail::least(from_right ? ++right.begin : ++left.begin, last)];
      const auto rank = rank_of(entry);
      from_right ? (right_entry = entry, right_rank = rank) : (left_entry = entry, left_rank = rank);
    }
  }
};

}  // namespace impel::gpu
