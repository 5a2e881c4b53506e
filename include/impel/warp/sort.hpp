// Sorts a tile that a team holds in registers.
#pragma once

#include <impel/core/sort_order.hpp>
#include <impel/warp/merge_sort.hpp>
#include <impel/warp/team.hpp>

namespace impel::detail {

/// Shared memory for `Teams` tiles of `N` items a thread.
template <plain_data Key, plain_data Value, class Team, int N, int Teams>
  requires(Team::size* N <= 0x10000)
struct sort_tiles {
  using team = Team;
  using keys = Key[N];
  using values = Value[N];
  static constexpr int capacity = Team::size * N;

  struct tile {
    union {
      slots<Key, capacity> keys;
      slots<Value, capacity> values;
    };
    uint16_t positions[2][capacity];
  } tiles[Teams];

  IMPEL_DEVICE tile& own() { return tiles[Teams == 1 ? 0 : simt::lane() / Team::size % Teams]; }
};

template <class Key, class Less>
IMPEL_DEVICE auto order_in_kernel(const Less& compare) {
  return detail::order_by<Key, Key, Less>(identity{}, compare);
}

template <class Key, class Projection, class Less>
IMPEL_DEVICE auto order_in_kernel(const by<Projection, Less>& given) {
  using projected = lib::remove_cvref_t<decltype(lib::declval<Projection&>()(lib::declval<const Key&>()))>;
  return detail::order_by<Key, projected, Less>(given.projection, given.compare);
}

/// `values` is one array or none.
template <class Storage, class Key, int N, class Less, class... Values>
IMPEL_DEVICE void team_sort(Storage& storage, int count, const Less& compare, Key (&keys)[N],
                            Values&... values) {
  using team = typename Storage::team;
  auto& tile = storage.own();
  const int size = team::takes_part() ? count : 0;
  const int first = team::rank() * N;
  const auto each = [&](auto visit) {
    IMPEL_UNROLL
    for (int i = 0; i < N; ++i) {
      if (first + i < size) visit(i);
    }
    Storage::sync();
  };

  each([&](int i) { tile.keys[first + i] = keys[i]; });
  const auto order = detail::order_in_kernel<Key>(compare);
  const auto sorter = detail::merging(
      order, [&](int position) { return order.rank(tile.keys[position]); },
      [](int) { return short_span{0, Storage::capacity}; });
  const uint16_t* sorted = sorter.sort(tile.positions[0], tile.positions[1], size, Storage::capacity,
                                       team::rank(), team::size, [] { Storage::sync(); });
  each([&](int i) { keys[i] = tile.keys[sorted[first + i]]; });
  if constexpr (sizeof...(Values) > 0) {
    auto& items = (values, ...);
    each([&](int i) { tile.values[first + i] = items[i]; });
    each([&](int i) { items[i] = tile.values[sorted[first + i]]; });
  }
}

/// The calls are the same for a warp and a block: the storage says who takes part.
namespace sort_calls {

/// Sorts a tile in which each thread holds `N` neighbours. It is stable. With a `count`, only that many
/// leading items take part.
template <class Storage, class Key, int N, class Less = less<>, integer Count = int>
  requires same<typename Storage::keys, Key[N]>
IMPEL_DEVICE void sort(Storage& storage, Key (&keys)[N], Less compare = {}, Count count = Storage::capacity) {
  detail::team_sort(storage, detail::count_in<Storage::capacity>(count), compare, keys);
}

template <class Storage, class Key, class Value, int N, class Less = less<>, integer Count = int>
  requires same<typename Storage::keys, Key[N]> && same<typename Storage::values, Value[N]>
IMPEL_DEVICE void sort_by_key(Storage& storage, Key (&keys)[N], Value (&values)[N], Less compare = {},
                              Count count = Storage::capacity) {
  detail::team_sort(storage, detail::count_in<Storage::capacity>(count), compare, keys, values);
}

}  // namespace sort_calls
}  // namespace impel::detail

namespace impel::warp {

/// The shared memory in which each group of one warp sorts `N` items a lane. The whole warp must call, and
/// the storage is free again on return.
template <class Key, int N, int Width = simt::warp_size, class Value = Key>
struct sort_storage : detail::sort_tiles<Key, Value, detail::warp_team<Width, simt::warp_size / Width>, N,
                                         simt::warp_size / Width> {
  IMPEL_DEVICE static void sync() { simt::sync_warp(); }
};

using namespace detail::sort_calls;

}  // namespace impel::warp
