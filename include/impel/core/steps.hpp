// The searches and swaps that one thread makes, on the host or in a kernel.
#pragma once

#include <impel/core/access.hpp>

namespace impel::detail {

/// The positions in a tile from `begin` up to `end`.
struct short_span {
  int begin, end;
};

/// The first index from `low` up to `high` for which `holds` is true, as it must be for all later ones, or
/// `high`.
IMPEL_CALLS_ANYWHERE
template <class Index, class Holds>
IMPEL_HOST_DEVICE Index first_where(Index low, lib::type_identity_t<Index> high, Holds holds) {
  while (low < high) {
    const Index middle = low + ((high - low) >> 1);
    holds(middle) ? high = middle : low = middle + 1;
  }
  return low;
}

/// `first_where` from 0, in a time that depends only on the result.
IMPEL_CALLS_ANYWHERE
template <class Index, class Holds>
IMPEL_HOST_DEVICE Index first_where_near(Index high, Holds holds) {
  Index low = 0;
  while (2 * low < high && !holds(2 * low)) low = 2 * low + 1;
  return detail::first_where(low, least(2 * low, high), holds);
}

struct search_alone {
  template <class Index, class Holds>
  IMPEL_HOST_DEVICE Index operator()(Index low, Index high, Holds holds) const {
    return detail::first_where(low, high, holds);
  }
};

/// How many of the first `taken` items of a stable merge come from the left run. `before(r, l)` compares item
/// `r` of the right run with item `l` of the left.
IMPEL_CALLS_ANYWHERE
template <class Index, class Before, class Search = search_alone>
IMPEL_HOST_DEVICE Index taken_from_left(Index taken, Index left_size, Index right_size, Before before,
                                        Search search = {}) {
  return search(most<Index>(taken - right_size, 0), least(taken, left_size),
                [&](Index left) { return before(taken - 1 - left, left); });
}

IMPEL_CALLS_ANYWHERE
template <class Items>
IMPEL_HOST_DEVICE void swap_items(const Items& items, int64_t a, int64_t b) {
  if (a == b) return;
  auto&& first = items[a];
  auto&& second = items[b];
  value_t<Items> held = static_cast<lib::remove_reference_t<decltype(first)>&&>(first);
  first = static_cast<lib::remove_reference_t<decltype(second)>&&>(second);
  second = static_cast<value_t<Items>&&>(held);
}

/// Brings the items from `middle` up to `end` in front of those from `begin` on.
IMPEL_CALLS_ANYWHERE
template <class Swap>
IMPEL_HOST_DEVICE void rotate_by_swaps(int64_t begin, int64_t middle, int64_t end, const Swap& swap) {
  const int64_t flips[3][2] = {{begin, middle}, {middle, end}, {begin, end}};
  for (const auto& flip : flips) {
    for (int64_t low = flip[0], high = flip[1] - 1; low < high; ++low, --high) swap(low, high);
  }
}

}  // namespace impel::detail
