// A team is the threads that hold a tile between them: a logical warp here, or a block. The collectives that
// move or scan a tile are written once, for either.
#pragma once

#include <impel/warp/group.hpp>

namespace impel::detail {

template <int Width, int Groups>
struct warp_team {
  using layout = warp::layout<Width, Groups>;
  static constexpr int size = Width;

  IMPEL_DEVICE static bool takes_part() { return layout::includes_this_lane(); }
  IMPEL_DEVICE static int rank() { return simt::lane() - layout::first_lane(); }

  IMPEL_DEVICE static void sync() {
    if (Groups != warp::independent) return simt::sync_warp();
    if (takes_part()) simt::sync_warp(layout::mask());
  }
  /// Ends a call that used shared memory.
  IMPEL_DEVICE static void release() { sync(); }
};

/// How the items of a tile are dealt to threads: neighbours to one thread, or to neighbouring threads,
/// or to the neighbouring lanes of a warp that has a contiguous part.
enum class arrangement { blocked, striped, warp_striped };

/// Where item `i` of `N` lies in a tile, for the thread `rank` of `Size`.
template <int Size, arrangement Arrangement, int N>
IMPEL_DEVICE int tile_position(int rank, int i) {
  if constexpr (Arrangement == arrangement::warp_striped) {
    constexpr int ragged = Size % simt::warp_size;
    const int first = rank & -simt::warp_size;
    return first * N + i * (ragged != 0 && first == Size - ragged ? ragged : simt::warp_size) + rank - first;
  } else {
    return Arrangement == arrangement::blocked ? rank * N + i : i * Size + rank;
  }
}

/// The same for this thread.
template <class Team, arrangement Arrangement, int N>
IMPEL_DEVICE int tile_position(int i) {
  return tile_position<Team::size, Arrangement, N>(Team::rank(), i);
}

/// A thread holds one value or an array.
template <class Items>
inline constexpr int items_in = lib::is_array_v<Items> ? int{lib::extent_v<Items>} : 1;

template <class Items>
using item_in = lib::remove_cv_t<lib::remove_extent_t<Items>>;

template <class Items>
IMPEL_DEVICE auto& item_at(Items& items, [[maybe_unused]] int i) {
  if constexpr (lib::is_array_v<Items>) {
    return items[i];
  } else {
    return items;
  }
}

/// How many leading positions of a tile hold items. Without `Counted` all do, and no test is compiled.
template <bool Counted>
struct tile_fill {
  int count;
  IMPEL_DEVICE bool has(int position) const { return !Counted || position < count; }
};

template <int Capacity, class Option>
IMPEL_DEVICE int count_in([[maybe_unused]] const Option& option) {
  if constexpr (integer<Option>) {
    return static_cast<int>(detail::clamp<lib::common_type_t<Option, int>>(option, 0, Capacity));
  } else {
    return Capacity;
  }
}

/// The integer among a call's options is the count. It may be below 0 or above `Capacity`.
template <int Capacity, class... Options>
IMPEL_DEVICE auto fill_of(const Options&... options) {
  static_assert((int{integer<Options>} + ... + 0) <= 1, "a collective takes one count");
  int count = Capacity;
  ((count = least(count, detail::count_in<Capacity>(options))), ...);
  return tile_fill<(integer<Options> || ...)>{count};
}

// clang-format off
template <class T, template <class> class Kind> inline constexpr bool is_option = false;
template <class T, template <class> class Kind> inline constexpr bool is_option<Kind<T>, Kind> = true;
// clang-format on

}  // namespace impel::detail
