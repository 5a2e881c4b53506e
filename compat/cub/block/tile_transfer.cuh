// What the load and store classes of blocks and warps share.
#pragma once

#include <cub/block/collective.cuh>
#include <impel/warp/exchange.hpp>
#include <impel/warp/transfer.hpp>

CUB_NAMESPACE_BEGIN
namespace detail {

// CUB numbers the algorithms of its four classes alike: direct, striped, vectorised, transposed, transposed
// in each warp, and that in slices.

/// How the threads hold a tile while it crosses to or from memory.
IMPEL_HOST_DEVICE constexpr arrangement arrangement_of(int algorithm) {
  return algorithm >= 4       ? arrangement::warp_striped
         : algorithm % 2 == 1 ? arrangement::striped
                              : arrangement::blocked;
}

template <class T, class Team, int N, bool Sliced>
using exchange_room =
    native::exchange_slots<T, Team, N, native::least(Team::size, Sliced ? 32 : Team::size) * N>;

IMPEL_HOST_DEVICE constexpr bool transposes(int algorithm) { return algorithm >= 3; }

template <class T, class Team, int N, int Algorithm>
using transfer_room =
    lib::conditional_t<transposes(Algorithm), exchange_room<T, Team, N, Algorithm == 5>, NullType>;

template <class T, int N, class Default>
IMPEL_DEVICE void fill_with(T (&items)[N], const Default& value) {
  IMPEL_UNROLL
  for (int i = 0; i < N; ++i) items[i] = value;
}

template <class T, class Input>
struct constructed_from {
  Input input;
  IMPEL_DEVICE T operator[](int i) { return static_cast<T>(input[i]); }
};

/// CUB's warp-striped loads construct their items, so they also take an input that converts only explicitly.
template <class T, class Input>
IMPEL_DEVICE auto assignable_to(Input input) {
  if constexpr (requires(T item) { item = input[0]; }) {
    return input;
  } else {
    return constructed_from<T, Input>{input};
  }
}

template <class T, class Team, int N, int Algorithm>
class tile_loader
    : public collective<tile_loader<T, Team, N, Algorithm>, transfer_room<T, Team, N, Algorithm>> {
  static constexpr arrangement in_memory = arrangement_of(Algorithm);

 public:
  using collective<tile_loader, transfer_room<T, Team, N, Algorithm>>::collective;

  template <class Input>
  IMPEL_DEVICE void Load(Input input, T (&items)[N]) {
    read(items, input);
    to_blocked(items, items);
  }

  template <class Input>
  IMPEL_DEVICE void Load(Input input, T (&items)[N], int valid) {
    if constexpr (transposes(Algorithm)) {
      staging<T, N> staged;  // so that the items past `valid` stay as they are
      read(staged.items(), input, valid);
      to_blocked(staged.items(), items, valid);
    } else {
      read(items, input, valid);
    }
  }

  template <class Input, class Default>
  IMPEL_DEVICE void Load(Input input, T (&items)[N], int valid, Default otherwise) {
    detail::fill_with(items, otherwise);
    read(items, input, valid);
    to_blocked(items, items);
  }

 private:
  template <class Input, class... Count>
  IMPEL_DEVICE static void read(T (&items)[N], Input input, Count... valid) {
    native::team_load<Team, in_memory>(items, detail::assignable_to<T>(input), valid...);
  }

  template <class... Count>
  IMPEL_DEVICE void to_blocked([[maybe_unused]] const T (&loaded)[N], [[maybe_unused]] T (&items)[N],
                               [[maybe_unused]] Count... valid) {
    if constexpr (transposes(Algorithm)) {
      native::team_rearrange<in_memory, arrangement::blocked>(this->room_, loaded, items, valid...);
    }
  }
};

template <class T, class Team, int N, int Algorithm>
class tile_storer
    : public collective<tile_storer<T, Team, N, Algorithm>, transfer_room<T, Team, N, Algorithm>> {
  static constexpr arrangement in_memory = arrangement_of(Algorithm);

 public:
  using collective<tile_storer, transfer_room<T, Team, N, Algorithm>>::collective;

  template <class Output>
  IMPEL_DEVICE void Store(Output output, const T (&items)[N]) {
    store(output, items);
  }
  template <class Output>
  IMPEL_DEVICE void Store(Output output, const T (&items)[N], int valid) {
    store(output, items, valid);
  }

 private:
  template <class Output, class... Count>
  IMPEL_DEVICE void store(Output output, const T (&items)[N], Count... valid) {
    if constexpr (transposes(Algorithm)) {
      staging<T, N> staged;
      native::team_rearrange<arrangement::blocked, in_memory>(this->room_, items, staged.items());
      native::team_store<Team, in_memory>(output, staged.items(), valid...);
    } else {
      native::team_store<Team, in_memory>(output, items, valid...);
    }
  }
};

/// Moves the items of the thread `rank`, in a tile whose size the call may not name.
template <arrangement Arrangement, bool Loads, int Threads = 32, class T, int N, class Memory, class... Count>
IMPEL_DEVICE void move_direct(int rank, T (&items)[N], Memory memory, Count... valid) {
  native::move_share<Threads, Arrangement, Loads>(
      rank, items, memory, native::tile_fill<sizeof...(Count) == 1>{(0 + ... + valid)});
}

}  // namespace detail
CUB_NAMESPACE_END
