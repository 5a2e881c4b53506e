// Items that take several accesses, or part of a word. If each lane stored its own, every store would fill
// only parts of its sectors, or few of them, so they wait in shared memory and a warp stores them word by
// word.
#pragma once

#include <impel/gpu/tuning.hpp>
#include <impel/simt/machine.hpp>

namespace impel::gpu {

template <class T>
concept just_bytes =
    detail::plain_data<T> && lib::is_trivially_copy_assignable_v<T> && !lib::is_volatile_v<T>;

template <class T>
concept slight = just_bytes<T> && sizeof(T) <= 2 && alignof(T) == sizeof(T);

template <class T>
concept bulky = just_bytes<T> && alignof(T) >= 4 && (sizeof(T) == 12 || sizeof(T) > 16) &&
                sizeof(T) <= tuning::max_chained_bytes;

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

/// The same at any alignment. It may read the word after the items.
template <slight T>
IMPEL_DEVICE void store_together(T* to, const T* from, int count) {
  constexpr int each = sizeof(T), per_word = 4 / each;
  // Words begin with a sector, and the ends go item by item.
  const int lane = simt::lane(),
            head = detail::least(static_cast<int>(-reinterpret_cast<uintptr_t>(to) % 32) / each, count);
  const int words = (count - head) / per_word, tail = head + words * per_word + lane;
  if (lane < head) to[lane] = from[lane];
  if (tail < count) to[tail] = from[tail];
  const int early = static_cast<int>(reinterpret_cast<uintptr_t>(from + head) % 4);
  const auto* const source = reinterpret_cast<const uint32_t*>(from + head - early / each);
  IMPEL_UNROLL_BY(4)
  for (int i = lane; i < words; i += simt::warp_size) {
    uint32_t low, high;
    simt::load_words<1>(&low, source + i), simt::load_words<1>(&high, source + i + 1);
    const uint32_t word = simt::funnel(low, high, 8 * early);
    simt::store_words<1>(reinterpret_cast<uint32_t*>(to + head) + i, &word);
  }
}

}  // namespace impel::gpu
