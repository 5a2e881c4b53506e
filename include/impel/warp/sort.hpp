// Sorts a tile that a team holds in registers.
#pragma once

#include <impel/core/sort_order.hpp>
#include <impel/warp/tile_sort.hpp>

namespace impel::detail {

/// Shared memory for `Teams` tiles of `N` items a thread.
template <plain_data Key, plain_data Value, class Team, int N, int Teams>
struct sort_tiles {
  using team = Team;
  using keys = Key[N];
  using values = Value[N];
  static constexpr int capacity = Team::size * N;

  sort_tile<Key, Value, capacity> tiles[Teams];

  IMPEL_DEVICE auto& own() { return tiles[Teams == 1 ? 0 : simt::lane() / Team::size % Teams]; }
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
template <class Storage, class Key, int N, class Less, class Fill, class... Values>
IMPEL_DEVICE void sort_in_order(Storage& storage, Fill fill, const Less& compare, Key (&keys)[N],
                                Values&... values) {
  const auto order = detail::order_in_kernel<Key>(compare);
  auto before = [&](const Key& a, const Key& b) { return order.before(order.rank(a), order.rank(b)); };
  detail::team_sort(typename Storage::team{}, storage.own(), fill, before, keys, values...);
}

/// The calls are the same for a warp and a block: the storage says who takes part.
namespace sort_calls {

/// Sorts a tile in which each thread holds `N` neighbours. It is stable. With a `count`, only that many
/// leading items take part.
template <class Storage, class Key, int N, class Less = less<>, integer... Count>
  requires same<typename Storage::keys, Key[N]>
IMPEL_DEVICE void sort(Storage& storage, Key (&keys)[N], Less compare = {}, Count... count) {
  detail::sort_in_order(storage, detail::fill_of<Storage::capacity>(count...), compare, keys);
}

template <class Storage, class Key, class Value, int N, class Less = less<>, integer... Count>
  requires same<typename Storage::keys, Key[N]> && same<typename Storage::values, Value[N]>
IMPEL_DEVICE void sort_by_key(Storage& storage, Key (&keys)[N], Value (&values)[N], Less compare = {},
                              Count... count) {
  detail::sort_in_order(storage, detail::fill_of<Storage::capacity>(count...), compare, keys, values);
}

}  // namespace sort_calls
}  // namespace impel::detail

namespace impel::warp {

/// The shared memory in which each group of one warp sorts `N` items a lane. The whole warp must call, and
/// the storage is free again on return.
template <class Key, int N, int Width = simt::warp_size, class Value = Key>
struct sort_storage : detail::sort_tiles<Key, Value, detail::warp_team<Width, simt::warp_size / Width>, N,
                                         simt::warp_size / Width> {};

using namespace detail::sort_calls;

}  // namespace impel::warp
