// Brings a tile of items into shared memory.
#pragma once

#include <impel/simt/machine.hpp>

namespace impel::detail {

/// `block::load` up to its wait, into aligned memory with 15 bytes to spare.
template <int Threads, class T, class Input>
IMPEL_DEVICE T* start_load(unsigned char* room, const Input& input, int64_t first, int count) {
  T* items = reinterpret_cast<T*>(room);
  const int thread = simt::thread_rank();
  if constexpr (one_of<Input, T*, const T*>) {
    // Global memory moves 16 bytes at a time, and its ragged ends byte by byte.
    const auto* from = reinterpret_cast<const unsigned char*>(input + first);
    const int offset = static_cast<int>(reinterpret_cast<uintptr_t>(from) % 16);
    unsigned char* to = room + offset;
    const int bytes = count * int{sizeof(T)};
    const int head = detail::least(-offset & 15, bytes);
    const int tail = head + ((bytes - head) & ~15);
    IMPEL_NO_UNROLL
    for (int i = head + 16 * thread; i < tail; i += 16 * Threads) simt::start_copy_16(to + i, from + i);
    IMPEL_NO_UNROLL
    for (int i = thread; i < head + bytes - tail; i += Threads) {
      const int at = i < head ? i : i - head + tail;
      to[at] = from[at];
    }
    items = reinterpret_cast<T*>(to);
  } else {
    for (int i = thread; i < count; i += Threads) items[i] = input[first + i];
  }
  return items;
}

}  // namespace impel::detail

namespace impel::block {

/// Shared memory for up to `Capacity` items.
template <detail::plain_data T, int Capacity>
struct tile {
  // The items keep their offset from a 16-byte boundary, and readers of whole words may overshoot by one.
  alignas(detail::most(alignof(T), 16)) unsigned char bytes[Capacity * sizeof(T) + 32];
};

/// Copies `count` items from `input[first]` on into `storage`, and returns where they begin. All `Threads`
/// threads must call, and all see the whole tile on return. Synchronise before loading the next tile.
template <int Threads, class T, int Capacity, class Input>
IMPEL_DEVICE T* load(tile<T, Capacity>& storage, const Input& input, int64_t first, int count) {
  T* const items = detail::start_load<Threads, T>(storage.bytes, input, first, count);
  if constexpr (one_of<Input, T*, const T*>) simt::finish_copies();
  simt::sync_block();
  return items;
}

}  // namespace impel::block
