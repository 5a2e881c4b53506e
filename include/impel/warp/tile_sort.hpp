// The stable sort of a tile that a team holds blocked: each thread sorts its items, and ever more threads
// merge their runs through shared memory.
#pragma once

#include <impel/core/steps.hpp>
#include <impel/warp/team.hpp>

namespace impel::detail {

template <class Key, class Value, int Capacity>
union sort_tile {
  slots<Key, Capacity> keys;
  slots<Value, Capacity> values;
};

/// Only neighbours trade places, which keeps it stable and in registers. `has(i)` says which items exist.
template <class Has, class Before, class Key, int N, class... Values>
IMPEL_DEVICE void sort_in_thread(Has has, Before& before, Key (&keys)[N], Values&... values) {
  IMPEL_UNROLL
  for (int round = 0; round < N; ++round) {
    IMPEL_UNROLL
    for (int i = round % 2; i + 1 < N; i += 2) {
      if (has(i + 1) && before(keys[i + 1], keys[i])) {
        detail::swap_items(+keys, i, i + 1);
        (detail::swap_items(+values, i, i + 1), ...);
      }
    }
  }
}

/// Takes the first keys of the merge of two runs of `sorted`, and notes where each came from. The runs must
/// have a key for each `i` that `has(i)`.
template <class Has, class Before, class Sorted, class Key, int N>
IMPEL_DEVICE void merge_in_thread(Has has, Before& before, Sorted& sorted, short_span left, short_span right,
                                  Key (&keys)[N], int (&origins)[N]) {
  const int last = most(left.end, right.end) - 1;
  Key left_key = sorted[least(left.begin, last)];
  Key right_key = sorted[least(right.begin, last)];
  IMPEL_UNROLL
  for (int i = 0; i < N; ++i) {
    if (!has(i)) continue;
    const bool from_right =
        right.begin < right.end && (left.begin >= left.end || before(right_key, left_key));
    keys[i] = from_right ? right_key : left_key;
    origins[i] = from_right ? right.begin++ : left.begin++;
    const Key next = sorted[least(origins[i] + 1, last)];
    if (from_right) {
      right_key = next;
    } else {
      left_key = next;
    }
  }
}

template <int N, class Team, class Has, class Visit>
IMPEL_DEVICE void each_then_sync(const Team& team, Has has, Visit visit) {
  IMPEL_UNROLL
  for (int i = 0; i < N; ++i) {
    if (has(i)) visit(i);
  }
  team.sync();
}

/// `values` is one array or none. The tile is free again on return.
template <class Team, class Tile, class Fill, class Before, class Key, int N, class... Values>
IMPEL_DEVICE void team_sort(Team team, Tile& tile, Fill fill, Before& before, Key (&keys)[N],
                            Values&... values) {
  const int first = team.rank() * N;
  const auto has = [&](int i) { return team.takes_part() && fill.has(first + i); };

  detail::sort_in_thread(has, before, keys, values...);
  IMPEL_NO_UNROLL
  for (int width = 1; width < Team::size; width *= 2) {
    each_then_sync<N>(team, has, [&](int i) { tile.keys[first + i] = keys[i]; });
    int origins[N] = {};
    if (has(0)) {
      const int begin = (team.rank() & -2 * width) * N;
      const int middle = least(begin + width * N, fill.count), end = least(middle + width * N, fill.count);
      const int left = detail::taken_from_left(
          first - begin, middle - begin, end - middle,
          [&](int r, int l) { return before(tile.keys[middle + r], tile.keys[begin + l]); });
      detail::merge_in_thread(has, before, tile.keys, {begin + left, middle},
                              {middle + first - begin - left, end}, keys, origins);
    }
    team.sync();
    if constexpr (sizeof...(Values) > 0) {
      auto& items = (values, ...);
      each_then_sync<N>(team, has, [&](int i) { tile.values[first + i] = items[i]; });
      each_then_sync<N>(team, has, [&](int i) { items[i] = tile.values[origins[i]]; });
    }
  }
}

}  // namespace impel::detail
