// The sort of the items that one thread holds.
#pragma once

#include <cub/util_type.cuh>
#include <impel/warp/tile_sort.hpp>

CUB_NAMESPACE_BEGIN

template <class Key, class Value, class Less, int N>
IMPEL_DEVICE void StableOddEvenSort(Key (&keys)[N], [[maybe_unused]] Value (&values)[N], Less less) {
  const auto all = [](int) { return true; };
  if constexpr (::impel::same<Value, NullType>) {
    detail::native::sort_in_thread(all, less, keys);
  } else {
    detail::native::sort_in_thread(all, less, keys, values);
  }
}

CUB_NAMESPACE_END
