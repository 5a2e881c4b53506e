// Deals a tile to a team's threads anew, through shared memory.
#pragma once

#include <impel/warp/team.hpp>

#ifndef __CUDACC_RTC__
#include <new>
#endif

namespace impel::detail {

/// Copies an item to where there is none yet. An assignment of the type's own might read what is there.
template <class T>
IMPEL_DEVICE void copy_to_raw(T& place, const T& item) {
  if constexpr (lib::is_trivially_copy_assignable_v<T> || paired<T>) {
    place = item;
  } else {
    ::new (static_cast<void*>(&place)) T(item);
  }
}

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
  static constexpr int window = capacity;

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

/// The least shared memory for a tile: whole items side by side, of which it may hold only a `Window` at
/// once.
template <class T, class Team, int N, int Window = Team::size * N>
struct exchange_slots {
  using team = Team;
  static constexpr int capacity = Team::size * N;
  static constexpr int window = Window;
  /// Short runs move in wide accesses. Longer ones would meet in a bank, but for a gap after every 32 items.
  static constexpr bool gaps = N > 4 && floor_pow2(N) == N;

  /// A warp's storage is often cut from an array of bytes, so it asks for no more alignment than an item
  /// does.
  static constexpr size_t alignment = most(alignof(T), requires { Team::warps; } ? 16 : 1);

  alignas(alignment) slots<T, Window + (gaps ? (Window - 1) / 32 : 0)> items;

  IMPEL_DEVICE T& get(uint32_t position) { return items[position + (gaps ? position / 32 : 0)]; }
  IMPEL_DEVICE void put(int position, const T& item) { detail::copy_to_raw(get(position), item); }
};

template <class Storage, arrangement From, int N>
struct arranged_positions {
  static constexpr bool in_warp = From != arrangement::striped;
  IMPEL_DEVICE static bool exists(int) { return true; }
  IMPEL_DEVICE int operator()(int i) const { return tile_position<typename Storage::team, From, N>(i); }
};

/// Unless they are `Checked`, all ranks lie in the tile.
template <class Storage, class Rank, bool Checked = true>
struct ranked_positions {
  static constexpr bool in_warp = false;
  const Rank* ranks;
  IMPEL_DEVICE bool exists(int i) const {
    return !Checked || bits_of<lib::common_type_t<Rank, int>>(ranks[i]) < Storage::capacity;
  }
  IMPEL_DEVICE int operator()(int i) const { return static_cast<int>(ranks[i]); }
};

/// Sends item `i` to `position_of(i)`, and takes the tile's items back in the arrangement `To`. `results` may
/// be `items`.
template <arrangement To, class Storage, class T, class Result, int N, class Positions, class... Count>
IMPEL_DEVICE void team_exchange(Storage& storage, const T (&items)[N], Result (&results)[N],
                                Positions position_of, Count... count) {
  using team = typename Storage::team;
  constexpr bool at_once = Storage::window == Storage::capacity;
  constexpr bool in_warp =
      at_once && Positions::in_warp && To != arrangement::striped && team::size > simt::warp_size;
  const auto fill = detail::fill_of<Storage::capacity>(count...);
  const auto pass_window = [&](int first, const T* given) {
    const auto inside = [&](int position) {
      return team::takes_part() && (at_once || uint32_t(position - first) < Storage::window);
    };
    IMPEL_UNROLL
    for (int i = 0; i < N; ++i) {
      if (position_of.exists(i) && inside(position_of(i))) storage.put(position_of(i) - first, given[i]);
    }
    in_warp ? simt::sync_warp() : team::sync();
    IMPEL_UNROLL
    for (int i = 0; i < N; ++i) {
      const int position = tile_position<team, To, N>(i);
      if (inside(position) && fill.has(position)) results[i] = storage.get(position - first);
    }
  };

  if constexpr (at_once) {
    pass_window(0, items);
    if (in_warp) simt::sync_warp();
    team::release();
  } else {
    slots<T, N> held;
    IMPEL_UNROLL
    for (int i = 0; i < N; ++i) detail::copy_to_raw(held[i], items[i]);
    IMPEL_NO_UNROLL
    for (int first = 0; first < Storage::capacity; first += Storage::window) {
      pass_window(first, &held[0]);
      team::sync();
    }
  }
}

template <arrangement From, arrangement To, class Storage, class T, class Result, int N, class... Count>
IMPEL_DEVICE void team_rearrange(Storage& storage, const T (&items)[N], Result (&results)[N],
                                 Count... count) {
  detail::team_exchange<To>(storage, items, results, arranged_positions<Storage, From, N>{}, count...);
}

template <arrangement To, class Storage, class T, class Result, int N, class Rank, class... Count>
IMPEL_DEVICE void team_scatter(Storage& storage, const T (&items)[N], Result (&results)[N], const Rank* ranks,
                               Count... count) {
  detail::team_exchange<To>(storage, items, results, ranked_positions<Storage, Rank>{ranks}, count...);
}

template <class Storage, class T, int N>
concept exchanges = same<typename Storage::items, T[N]>;

/// The calls are the same for a warp and a block: the storage says who takes part.
namespace exchange_calls {

template <class T, int N, exchanges<T, N> Storage>
IMPEL_DEVICE void blocked_to_striped(Storage& storage, T (&items)[N]) {
  detail::team_rearrange<arrangement::blocked, arrangement::striped>(storage, items, items);
}

template <class T, int N, exchanges<T, N> Storage>
IMPEL_DEVICE void striped_to_blocked(Storage& storage, T (&items)[N]) {
  detail::team_rearrange<arrangement::striped, arrangement::blocked>(storage, items, items);
}

/// Moves each item to the position that its rank names, or drops it if that is outside the tile. With a
/// `count`, only that many leading positions are taken back.
template <class T, int N, exchanges<T, N> Storage, integer Rank, integer... Count>
IMPEL_DEVICE void scatter_to_blocked(Storage& storage, T (&items)[N], const Rank (&ranks)[N],
                                     Count... count) {
  detail::team_scatter<arrangement::blocked>(storage, items, items, ranks, count...);
}

template <class T, int N, exchanges<T, N> Storage, integer Rank, integer... Count>
IMPEL_DEVICE void scatter_to_striped(Storage& storage, T (&items)[N], const Rank (&ranks)[N],
                                     Count... count) {
  detail::team_scatter<arrangement::striped>(storage, items, items, ranks, count...);
}

}  // namespace exchange_calls
}  // namespace impel::detail

namespace impel::warp {

/// The shared memory in which all groups of one warp exchange `N` items a lane. The whole warp must call, and
/// the storage is free again on return.
template <class T, int N, int Width = simt::warp_size, int Groups = simt::warp_size / Width>
struct exchange_storage : detail::exchange_planes<T, detail::warp_team<Width, Groups>, N, Width> {
  using items = T[N];
};

using namespace detail::exchange_calls;

}  // namespace impel::warp
