// Brings a tile's part of a run into shared memory.
#pragma once

#include <impel/block/load.hpp>
#include <impel/core/access.hpp>
#include <impel/gpu/tuning.hpp>

namespace impel::gpu {

/// The bytes that an item of a column takes in shared memory, or 0 if it is read where it is.
template <class Column, bool WithRight>
IMPEL_HOST_DEVICE constexpr int staged_bytes() {
  if constexpr (Column::exists) {
    using item = detail::value_t<decltype(Column::left)>;
    using other =
        detail::value_t<lib::conditional_t<WithRight, decltype(Column::right), decltype(Column::left)>>;
    if (same<item, other> && lib::is_trivially_copy_assignable_v<item> && detail::plain_data<item> &&
        sizeof(item) <= tuning::max_staged_bytes && alignof(item) <= 16)
      return sizeof(item);
  }
  return 0;
}

/// The bytes of registers that a staged item takes. Fields narrower than a word take one each.
template <class Column, int StagedBytes>
IMPEL_HOST_DEVICE constexpr int held_bytes() {
  if constexpr (StagedBytes > 0)
    return StagedBytes * 4 / detail::least<int>(alignof(detail::value_t<decltype(Column::left)>), 4);
  return 4;
}

/// Items in shared memory. An offset in bytes takes fewer instructions than a pointer or an index.
template <class T>
struct staged_run {
  unsigned char* room;
  int offset;

  IMPEL_DEVICE staged_run from(int i) const { return {room, offset + i * int{sizeof(T)}}; }
  IMPEL_DEVICE T& operator[](int64_t i) const {
    return *reinterpret_cast<T*>(room + from(static_cast<int>(i)).offset);
  }
};

/// Starts loading `count` of `size` items from `first` on, and the next if there is one. They need room from
/// `offset`, a multiple of 16, to the next such multiple after up to 15 spare bytes.
template <int Threads, class Items, class T = detail::value_t<Items>>
IMPEL_DEVICE staged_run<T> stage(unsigned char* room, int offset, const Items& items, int64_t size,
                                 int64_t first, int count) {
  count += first + count < size;
  if constexpr (one_of<Items, T*, const T*>) {
    // Neighbouring bytes come along, so that no thread waits for a ragged end.
    const auto* const bytes = reinterpret_cast<const unsigned char*>(items);
    const int64_t begin = first * int64_t{sizeof(T)};
    const int past = static_cast<int>(reinterpret_cast<uintptr_t>(bytes + begin) % 16);
    const int early = static_cast<int>(detail::least(begin, past));
    const int wanted = (past + count * int{sizeof(T)} + 15) / 16 * 16 - past;
    detail::start_load<Threads, unsigned char>(
        room + offset, bytes, begin - early,
        early + static_cast<int>(detail::least((size - first) * int64_t{sizeof(T)}, wanted)));
    return {room, offset + past};
  } else {
    detail::start_load<Threads, T>(room + offset, items, first, count);
    return {room, offset};
  }
}

}  // namespace impel::gpu
