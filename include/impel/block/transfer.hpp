// Moves a tile between memory and the arrays of a block's threads. With a `count`, the items and the memory
// past it are left alone.
#pragma once

#include <impel/block/load.hpp>
#include <impel/block/team.hpp>
#include <impel/warp/transfer.hpp>

namespace impel::block {

/// Gives the thread of rank `r` the items from `input[r * N]` on.
template <int Threads, class T, int N, class Input, detail::integer... Count>
IMPEL_DEVICE void load_blocked(T (&items)[N], Input input, Count... count) {
  detail::team_load<detail::block_team<Threads>, detail::arrangement::blocked>(items, input, count...);
}

/// Gives the thread of rank `r` the items `input[r]`, `input[r + Threads]` and so on.
template <int Threads, class T, int N, class Input, detail::integer... Count>
IMPEL_DEVICE void load_striped(T (&items)[N], Input input, Count... count) {
  detail::team_load<detail::block_team<Threads>, detail::arrangement::striped>(items, input, count...);
}

template <int Threads, class Output, class T, int N, detail::integer... Count>
IMPEL_DEVICE void store_blocked(Output output, const T (&items)[N], Count... count) {
  detail::team_store<detail::block_team<Threads>, detail::arrangement::blocked>(output, items, count...);
}

template <int Threads, class Output, class T, int N, detail::integer... Count>
IMPEL_DEVICE void store_striped(Output output, const T (&items)[N], Count... count) {
  detail::team_store<detail::block_team<Threads>, detail::arrangement::striped>(output, items, count...);
}

/// `load_blocked` from global memory by way of `storage`, so that accesses are coalesced and wide at any
/// alignment. All threads must call, and `storage` is free again on return.
template <int Threads, class T, int Capacity, int N, class Input, detail::integer... Count>
  requires(Capacity >= Threads * N)
IMPEL_DEVICE void load_blocked(tile<T, Capacity>& storage, T (&items)[N], Input input, Count... count) {
  const T* staged = block::load<Threads>(storage, input, 0, detail::fill_of<Threads * N>(count...).count);
  block::load_blocked<Threads>(items, staged, count...);
  simt::sync_block();
}

/// `store_blocked` in the same way.
template <int Threads, class T, int Capacity, class Output, int N, detail::integer... Count>
  requires(Capacity >= Threads * N)
IMPEL_DEVICE void store_blocked(tile<T, Capacity>& storage, Output output, const T (&items)[N],
                                Count... count) {
  const int filled = detail::fill_of<Threads * N>(count...).count;
  const int thread = simt::thread_rank();
  int offset = 0;  // from a 16-byte boundary, the same in the tile as in the output
  if constexpr (same<Output, T*>) offset = static_cast<int>(reinterpret_cast<uintptr_t>(output) % 16);
  unsigned char* from = storage.bytes + offset;
  block::store_blocked<Threads>(reinterpret_cast<T*>(from), items, count...);
  simt::sync_block();

  if constexpr (same<Output, T*>) {
    using access = detail::wide_access<16>;
    auto* to = reinterpret_cast<unsigned char*>(output);
    const int bytes = filled * int{sizeof(T)};
    const int head = detail::least(-offset & 15, bytes);
    const int tail = head + ((bytes - head) & ~15);
    IMPEL_NO_UNROLL
    for (int i = head + 16 * thread; i < tail; i += 16 * Threads) {
      *reinterpret_cast<access*>(to + i) = *reinterpret_cast<const access*>(from + i);
    }
    IMPEL_NO_UNROLL
    for (int i = thread; i < 16; i += Threads) {
      if (i < head) to[i] = from[i];
      if (tail + i < bytes) to[tail + i] = from[tail + i];
    }
  } else {
    for (int i = thread; i < filled; i += Threads) output[i] = reinterpret_cast<const T*>(from)[i];
  }
  simt::sync_block();
}

}  // namespace impel::block
