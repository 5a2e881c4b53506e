// Highway's vectorised quicksort, in builds that have it, for the keys on which it beats the radix sort.
#pragma once

#include <impel/core/sort_order.hpp>
#include <impel/core/systems.hpp>

#if defined(IMPEL_USE_HIGHWAY) && !defined(__CUDACC__)
#include <hwy/contrib/sort/vqsort.h>
#endif

namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE {

/// Sorts in place, or returns false.
template <class Order, class Records>
bool sort_with_highway(const Order&, Records, int64_t) {
  return false;
}

#if defined(IMPEL_USE_HIGHWAY) && !defined(__CUDACC__)
/// It is not stable, but equal integers cannot be told apart.
template <one_of<int32_t, uint32_t> Key>
bool sort_with_highway(const detail::radix_order<Key>& order, Key* keys, int64_t size) {
  if (size < 128 || order.highest != ~uint32_t{0}) return false;
  thread_local const hwy::Sorter sorter;
  order.flip ? sorter(keys, size, hwy::SortDescending()) : sorter(keys, size, hwy::SortAscending());
  return true;
}
#endif

}  // namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE
