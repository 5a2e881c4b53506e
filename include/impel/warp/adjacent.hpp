// Compares each item of a blocked tile with the one beside it. No warp call here uses shared memory.
#pragma once

#include <impel/warp/team.hpp>

namespace impel {

/// The item just outside the tile, on the side that the call looks to. It is read in the thread that holds
/// the tile's item at that end.
template <class T>
struct neighbour {
  T value;
  bool exists = true;
};

/// A neighbour, or a count of items.
template <class T>
concept adjacent_option = detail::is_option<T, neighbour> || detail::integer<T>;

}  // namespace impel

namespace impel::detail {

enum class looking { left, right };

template <int Width, int Groups>
struct warp_neighbours : warp_team<Width, Groups> {
  /// `value` as the next lane on that side holds it. The lane at the end gets nothing of use.
  template <looking Side, class T>
  IMPEL_DEVICE static T from_next(const T& value) {
    constexpr auto route = Side == looking::left ? simt::route::up : simt::route::down;
    return simt::shuffle<route>(value, 1, warp::layout<Width, Groups>::mask());
  }
};

template <class Item, class Option>
IMPEL_DEVICE void take_neighbour([[maybe_unused]] neighbour<Item>& outside,
                                 [[maybe_unused]] const Option& option) {
  if constexpr (is_option<Option, neighbour>) outside = {detail::convert<Item>(option.value), option.exists};
}

/// Calls `visit(i, other)` for each item that has another beside it, and `alone(i)` for one that has none.
/// It goes towards `Side`, so that `visit` may overwrite item `i`.
template <looking Side, class Team, class Items, class Visit, class Alone, class... Options>
IMPEL_DEVICE void visit_neighbours(Team team, const Items& items, Visit visit, Alone alone,
                                   const Options&... options) {
  using item = item_in<Items>;
  constexpr int n = items_in<Items>;
  constexpr bool left = Side == looking::left;
  if (!Team::takes_part()) return;
  const auto fill = detail::fill_of<Team::size * n>(options...);
  const item next = team.template from_next<Side>(detail::item_at(items, left ? n - 1 : 0));

  neighbour<item> outside{next, false};
  (detail::take_neighbour(outside, options), ...);

  IMPEL_UNROLL
  for (int step = 0; step < n; ++step) {
    const int i = left ? n - 1 - step : step;
    const int position = tile_position<Team, arrangement::blocked, n>(i);
    if (!fill.has(position)) continue;
    const bool outermost = step == n - 1;
    const item inside = outermost ? next : detail::item_at(items, left ? i - 1 : i + 1);
    const bool at_end = left ? outermost && position == 0
                             : !fill.has(position + 1) || (outermost && Team::rank() == Team::size - 1);
    if (at_end && !outside.exists) {
      alone(i);
    } else {
      visit(i, at_end ? item(outside.value) : item(inside));
    }
  }
}

/// Works on an array in place, or returns the result for one value.
template <looking Side, class Team, class Items, class Op, class... Options>
IMPEL_DEVICE auto team_difference(Team team, Items& items, Op& op, const Options&... options) {
  using item = item_in<Items>;
  if constexpr (lib::is_array_v<Items>) {
    const auto subtract = [&](int i, const item& other) {
      items[i] = detail::convert<item>(op(items[i], other));
    };
    detail::visit_neighbours<Side>(team, items, subtract, [](int) {}, options...);
  } else {
    item one[] = {items};
    detail::team_difference<Side>(team, one, op, options...);
    return item(one[0]);
  }
}

template <looking Side, class Team, class Flags, class Items, class Differ, class... Options>
IMPEL_DEVICE void team_flags(Team team, Flags& flags, const Items& items, Differ& differ,
                             const Options&... options) {
  static_assert(items_in<Flags> == items_in<Items>, "there must be one flag for each item");
  const auto compare = [&](int i, const item_in<Items>& other) {
    const auto& mine = detail::item_at(items, i);
    detail::item_at(flags, i) =
        static_cast<bool>(Side == looking::left ? differ(other, mine) : differ(mine, other));
  };
  IMPEL_UNROLL
  for (int i = 0; i < items_in<Flags>; ++i) detail::item_at(flags, i) = false;
  detail::visit_neighbours<Side>(
      team, items, compare, [&](int i) { detail::item_at(flags, i) = true; }, options...);
}

}  // namespace impel::detail

namespace impel::warp {

/// Turns each item into `op(item, the item before it)`. One with nothing before it stays as it is. The result
/// for one value is returned, and an array changes in place.
template <int Width = simt::warp_size, int Groups = simt::warp_size / Width, class Items, class Op,
          adjacent_option... Options>
IMPEL_DEVICE auto adjacent_difference(Items&& items, Op op, Options... options) {
  return detail::team_difference<detail::looking::left>(detail::warp_neighbours<Width, Groups>{}, items, op,
                                                        options...);
}

/// The same with `op(item, the item after it)`.
template <int Width = simt::warp_size, int Groups = simt::warp_size / Width, class Items, class Op,
          adjacent_option... Options>
IMPEL_DEVICE auto adjacent_difference_right(Items&& items, Op op, Options... options) {
  return detail::team_difference<detail::looking::right>(detail::warp_neighbours<Width, Groups>{}, items, op,
                                                         options...);
}

/// Flags each item for which `differ(the item before it, item)` holds, or that has nothing before it.
template <int Width = simt::warp_size, int Groups = simt::warp_size / Width, class Flags, class Items,
          class Differ, adjacent_option... Options>
IMPEL_DEVICE void flag_heads(Flags& flags, const Items& items, Differ differ, Options... options) {
  detail::team_flags<detail::looking::left>(detail::warp_neighbours<Width, Groups>{}, flags, items, differ,
                                            options...);
}

/// Flags each item for which `differ(item, the item after it)` holds, or that has nothing after it.
template <int Width = simt::warp_size, int Groups = simt::warp_size / Width, class Flags, class Items,
          class Differ, adjacent_option... Options>
IMPEL_DEVICE void flag_tails(Flags& flags, const Items& items, Differ differ, Options... options) {
  detail::team_flags<detail::looking::right>(detail::warp_neighbours<Width, Groups>{}, flags, items, differ,
                                             options...);
}

}  // namespace impel::warp
