// Items that take several accesses. If each lane stored its own, every store would fill only parts of its
// sectors, so they wait in shared memory and a warp stores them word by word.
#pragma once

#include <impel/gpu/tuning.hpp>
#include <impel/simt/machine.hpp>

namespace impel::gpu {

template <class T>
concept bulky =
    detail::plain_data<T> && lib::is_trivially_copy_assignable_v<T> && !lib::is_volatile_v<T> &&
    alignof(T) >= 4 && (sizeof(T) == 12 || sizeof(T) > 16) && sizeof(T) <= tuning::max_chained_bytes;

template <class Output, class T>
concept bulky_array = same<Output, T*> && bulky<T>;

/// A warp copies `count` items, once it has synchronised.
template <bulky T>
IMPEL_DEVICE void store_together(T* to, const T* from, int count) {
  constexpr int width = detail::least<int>(alignof(T), 16) / 4;
  IMPEL_UNROLL_BY(4)
  for (int i = width * simt::lane(); i < count * int{sizeof(T) / 4}; i += width * simt::warp_size) {
    uint32_t words[width];
    simt::load_words<width>(words, reinterpret_cast<const uint32_t*>(from) + i);
    simt::store_words<width>(reinterpret_cast<uint32_t*>(to) + i, words);
  }
}

}  // namespace impel::gpu
