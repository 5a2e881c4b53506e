// Moves a tile between memory and the arrays of a warp's lanes.
#pragma once

#include <impel/warp/team.hpp>

namespace impel::detail {

/// What one instruction moves. As it may alias items of any type, it has `unsigned char` as a member.
template <int Bytes>
union alignas(Bytes) wide_access {
  lib::conditional_t<Bytes == 2, uint16_t, words<Bytes>> bits;
  unsigned char any_type;
};

/// Copies `Bytes` bytes in accesses of `Width`, where one side is aligned memory and the other is registers.
template <int Bytes, int Width, bool Loads, class Registers, class Memory>
IMPEL_DEVICE void move_wide(Registers* registers, Memory* memory) {
  using access = wide_access<Width>;
  access parts[Bytes / Width];
  if constexpr (!Loads) detail::copy_bytes(parts, registers, Bytes);
  IMPEL_UNROLL
  for (int i = 0; i < Bytes / Width; ++i) {
    if constexpr (Loads) {
      parts[i] = reinterpret_cast<const access*>(memory)[i];
    } else {
      reinterpret_cast<access*>(memory)[i] = parts[i];
    }
  }
  if constexpr (Loads) detail::copy_bytes(registers, parts, Bytes);
}

/// Moves those of `N` neighbouring items, from `memory[first]` on, that the tile has.
template <int N, bool Loads, class T, class Memory, class Fill>
IMPEL_DEVICE void move_run(T* items, Memory& memory, int first, Fill fill) {
  constexpr int bytes = N * int{sizeof(T)};
  constexpr int width = least(pow2_factor(bytes), 16);
  using item = lib::remove_const_t<T>;
  if constexpr (one_of<Memory, item*, const item*> && plain_data<item> && width > int{alignof(T)}) {
    // Runs lie a multiple of `width` apart, so the tile's own address decides for all of them.
    if (reinterpret_cast<uintptr_t>(memory) % width == 0 && fill.has(first + N - 1)) {
      return detail::move_wide<bytes, width, Loads>(items, memory + first);
    }
  }
  IMPEL_UNROLL
  for (int i = 0; i < N; ++i) {
    if (!fill.has(first + i)) continue;
    if constexpr (Loads) {
      items[i] = memory[first + i];
    } else {
      memory[first + i] = items[i];
    }
  }
}

/// Moves the items of the thread `rank` of `Size`.
template <int Size, arrangement Arrangement, bool Loads, class T, int N, class Memory, class Fill>
IMPEL_DEVICE void move_share(int rank, T (&items)[N], Memory memory, Fill fill) {
  constexpr int run = Arrangement == arrangement::blocked ? N : 1;
  IMPEL_UNROLL
  for (int i = 0; i < N; i += run) {
    detail::move_run<run, Loads>(items + i, memory, tile_position<Size, Arrangement, N>(rank, i), fill);
  }
}

template <class Team, arrangement Arrangement, bool Loads, class T, int N, class Memory, class... Count>
IMPEL_DEVICE void team_move(T (&items)[N], Memory memory, Count... count) {
  if (!Team::takes_part()) return;
  detail::move_share<Team::size, Arrangement, Loads>(Team::rank(), items, memory,
                                                     detail::fill_of<Team::size * N>(count...));
}

template <class Team, arrangement Arrangement, class T, int N, class Input, class... Count>
IMPEL_DEVICE void team_load(T (&items)[N], Input input, Count... count) {
  detail::team_move<Team, Arrangement, true>(items, input, count...);
}

template <class Team, arrangement Arrangement, class T, int N, class Output, class... Count>
IMPEL_DEVICE void team_store(Output output, const T (&items)[N], Count... count) {
  detail::team_move<Team, Arrangement, false>(items, output, count...);
}

}  // namespace impel::detail

// Each group names its own tile. With a `count`, the items and the memory past it are left alone.
namespace impel::warp {

/// Gives the lane of rank `r` the items from `input[r * N]` on.
template <int Width = simt::warp_size, int Groups = simt::warp_size / Width, class T, int N, class Input,
          detail::integer... Count>
IMPEL_DEVICE void load_blocked(T (&items)[N], Input input, Count... count) {
  detail::team_load<detail::warp_team<Width, Groups>, detail::arrangement::blocked>(items, input, count...);
}

/// Gives the lane of rank `r` the items `input[r]`, `input[r + Width]` and so on.
template <int Width = simt::warp_size, int Groups = simt::warp_size / Width, class T, int N, class Input,
          detail::integer... Count>
IMPEL_DEVICE void load_striped(T (&items)[N], Input input, Count... count) {
  detail::team_load<detail::warp_team<Width, Groups>, detail::arrangement::striped>(items, input, count...);
}

template <int Width = simt::warp_size, int Groups = simt::warp_size / Width, class Output, class T, int N,
          detail::integer... Count>
IMPEL_DEVICE void store_blocked(Output output, const T (&items)[N], Count... count) {
  detail::team_store<detail::warp_team<Width, Groups>, detail::arrangement::blocked>(output, items, count...);
}

template <int Width = simt::warp_size, int Groups = simt::warp_size / Width, class Output, class T, int N,
          detail::integer... Count>
IMPEL_DEVICE void store_striped(Output output, const T (&items)[N], Count... count) {
  detail::team_store<detail::warp_team<Width, Groups>, detail::arrangement::striped>(output, items, count...);
}

}  // namespace impel::warp
