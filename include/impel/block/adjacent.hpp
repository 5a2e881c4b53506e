// Compares each item of a block's tile with the one beside it. The calls mean what they do in a warp, and all
// threads must make them.
#pragma once

#include <impel/block/team.hpp>
#include <impel/warp/adjacent.hpp>

namespace impel::block {

/// The shared memory in which warps pass on the items at their ends. It is free again when the call returns.
template <class T, int Threads>
struct adjacent_storage {
  detail::slots<T, detail::block_team<Threads>::warps> ends;
};

}  // namespace impel::block

namespace impel::detail {

template <class T, int Threads, class Team = block_team<Threads>>
struct block_neighbours : Team {
  using team = Team;
  block::adjacent_storage<T, Threads>& storage;

  template <looking Side, class Item>
  IMPEL_DEVICE T from_next(const Item& value) {
    static_assert(same<Item, T>, "block::adjacent_storage must be declared for the type of the items");
    T next = warp_neighbours<simt::warp_size, 1>::from_next<Side>(value);
    if constexpr (team::warps > 1) {
      constexpr bool left = Side == looking::left;
      constexpr int giver = left ? simt::warp_size - 1 : 0;
      const int beside = team::warp_rank() + (left ? -1 : 1);
      if (simt::lane() == giver) storage.ends[team::warp_rank()] = value;
      team::sync();
      if (simt::lane() == simt::warp_size - 1 - giver && beside >= 0 && beside < team::warps) {
        next = storage.ends[beside];
      }
      team::release();
    }
    return next;
  }
};

}  // namespace impel::detail

namespace impel::block {

template <class T, int Threads, class Items, class Op, adjacent_option... Options>
IMPEL_DEVICE auto adjacent_difference(adjacent_storage<T, Threads>& storage, Items&& items, Op op,
                                      Options... options) {
  return detail::team_difference<detail::looking::left>(detail::block_neighbours<T, Threads>{{}, storage},
                                                        items, op, options...);
}

template <class T, int Threads, class Items, class Op, adjacent_option... Options>
IMPEL_DEVICE auto adjacent_difference_right(adjacent_storage<T, Threads>& storage, Items&& items, Op op,
                                            Options... options) {
  return detail::team_difference<detail::looking::right>(detail::block_neighbours<T, Threads>{{}, storage},
                                                         items, op, options...);
}

template <class T, int Threads, class Flags, class Items, class Differ, adjacent_option... Options>
IMPEL_DEVICE void flag_heads(adjacent_storage<T, Threads>& storage, Flags& flags, const Items& items,
                             Differ differ, Options... options) {
  detail::team_flags<detail::looking::left>(detail::block_neighbours<T, Threads>{{}, storage}, flags, items,
                                            differ, options...);
}

template <class T, int Threads, class Flags, class Items, class Differ, adjacent_option... Options>
IMPEL_DEVICE void flag_tails(adjacent_storage<T, Threads>& storage, Flags& flags, const Items& items,
                             Differ differ, Options... options) {
  detail::team_flags<detail::looking::right>(detail::block_neighbours<T, Threads>{{}, storage}, flags, items,
                                             differ, options...);
}

}  // namespace impel::block
