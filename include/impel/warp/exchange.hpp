// Deals a tile to a team's threads anew, through shared memory.
#pragma once

#include <impel/warp/team.hpp>

namespace impel::detail {

IMPEL_HOST_DEVICE constexpr int least_common_multiple(int a, int b) {
  int multiple = a;
  while (multiple % b != 0) multiple += a;
  return multiple;
}

/// Shared memory for a tile of `N` items a thread, in which a team has `Banks` of the 32 banks to itself.
/// Each word of an item lies in a plane of its own, so that all types meet the banks as `int` does.
template <plain_data T, class Team, int N, int Banks>
struct exchange_planes {
  using team = Team;
  static constexpr int capacity = Team::size * N;

  /// Blocked accesses return to a bank after the least common multiple of `N` and `Banks` items. A gap there
  /// moves them on to the next bank, and never splits a stripe.
  static constexpr int period = least_common_multiple(N, Banks);
  static constexpr int gaps = period == N * Banks ? 0 : (capacity - 1) / period;

  uint32_t planes[words<sizeof(T)>::count][ceil_div(capacity + gaps, Banks) * simt::warp_size];

  IMPEL_HOST_DEVICE static constexpr uint32_t slot(uint32_t position, uint32_t first_bank) {
    if (gaps > 0) position += position / period;
    return Banks == simt::warp_size ? position
                                    : position / Banks * simt::warp_size + first_bank + position % Banks;
  }

  IMPEL_DEVICE void put(int position, const T& item) {
    const auto bits = detail::to_words(item);
    IMPEL_UNROLL
    for (int i = 0; i < bits.count; ++i) planes[i][slot(position, first_bank())] = bits.word[i];
  }

  IMPEL_DEVICE T get(int position) const {
    words<sizeof(T)> bits;
    IMPEL_UNROLL
    for (int i = 0; i < bits.count; ++i) bits.word[i] = planes[i][slot(position, first_bank())];
    return detail::bits_as<T>(bits);
  }

  IMPEL_DEVICE static int first_bank() { return simt::lane() / Banks * Banks; }
};

/// Sends item `i` to `position_of(i)`, and takes the tile's items back in the arrangement `To`.
template <arrangement To, class Storage, class T, int N, class Positions, class... Count>
IMPEL_DEVICE void team_exchange(Storage& storage, T (&items)[N], Positions position_of, Count... count) {
  using team = typename Storage::team;
  const auto fill = detail::fill_of<Storage::capacity>(count...);
  IMPEL_UNROLL
  for (int i = 0; i < N; ++i) {
    if (team::takes_part() && position_of.exists(i)) storage.put(position_of(i), items[i]);
  }
  Storage::sync();
  IMPEL_UNROLL
  for (int i = 0; i < N; ++i) {
    const int position = tile_position<team, To, N>(i);
    if (team::takes_part() && fill.has(position)) items[i] = storage.get(position);
  }
  Storage::sync();
}

template <class Storage, arrangement From, int N>
struct arranged_positions {
  IMPEL_DEVICE static bool exists(int) { return true; }
  IMPEL_DEVICE int operator()(int i) const { return tile_position<typename Storage::team, From, N>(i); }
};

template <class Storage, class Rank>
struct ranked_positions {
  const Rank* ranks;
  IMPEL_DEVICE bool exists(int i) const {
    return bits_of<lib::common_type_t<Rank, int>>(ranks[i]) < Storage::capacity;
  }
  IMPEL_DEVICE int operator()(int i) const { return static_cast<int>(ranks[i]); }
};

template <class Storage, class T, int N>
concept exchanges = same<typename Storage::items, T[N]>;

/// The calls are the same for a warp and a block: the storage says who takes part.
namespace exchange_calls {

template <class T, int N, exchanges<T, N> Storage>
IMPEL_DEVICE void blocked_to_striped(Storage& storage, T (&items)[N]) {
  detail::team_exchange<arrangement::striped>(storage, items,
                                              arranged_positions<Storage, arrangement::blocked, N>{});
}

template <class T, int N, exchanges<T, N> Storage>
IMPEL_DEVICE void striped_to_blocked(Storage& storage, T (&items)[N]) {
  detail::team_exchange<arrangement::blocked>(storage, items,
                                              arranged_positions<Storage, arrangement::striped, N>{});
}

/// Moves each item to the position that its rank names, or drops it if that is outside the tile. With a
/// `count`, only that many leading positions are taken back.
template <class T, int N, exchanges<T, N> Storage, integer Rank, integer... Count>
IMPEL_DEVICE void scatter_to_blocked(Storage& storage, T (&items)[N], const Rank (&ranks)[N],
                                     Count... count) {
  detail::team_exchange<arrangement::blocked>(storage, items, ranked_positions<Storage, Rank>{ranks},
                                              count...);
}

template <class T, int N, exchanges<T, N> Storage, integer Rank, integer... Count>
IMPEL_DEVICE void scatter_to_striped(Storage& storage, T (&items)[N], const Rank (&ranks)[N],
                                     Count... count) {
  detail::team_exchange<arrangement::striped>(storage, items, ranked_positions<Storage, Rank>{ranks},
                                              count...);
}

}  // namespace exchange_calls
}  // namespace impel::detail

namespace impel::warp {

/// The shared memory in which all groups of one warp exchange `N` items a lane. The whole warp must call, and
/// the storage is free again on return.
template <class T, int N, int Width = simt::warp_size, int Groups = simt::warp_size / Width>
struct exchange_storage : detail::exchange_planes<T, detail::warp_team<Width, Groups>, N, Width> {
  using items = T[N];
  IMPEL_DEVICE static void sync() { simt::sync_warp(); }
};

using namespace detail::exchange_calls;

}  // namespace impel::warp
