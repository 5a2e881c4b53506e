// Arithmetic for sizing tiles.
#pragma once

#include <cub/util_namespace.cuh>
#include <impel/core/bits.hpp>

CUB_NAMESPACE_BEGIN

IMPEL_HOST_DEVICE constexpr int Nominal4BItemsToItemsCombined(int items, int combined_bytes) {
  return ::impel::detail::least(items, ::impel::detail::most(items * 8 / combined_bytes, 1));
}

template <class T>
IMPEL_HOST_DEVICE constexpr int Nominal4BItemsToItems(int items) {
  return Nominal4BItemsToItemsCombined(items, 2 * static_cast<int>(sizeof(T)));
}

template <class T>
IMPEL_HOST_DEVICE constexpr int Nominal8BItemsToItems(int items) {
  return ::impel::detail::least(items,
                                ::impel::detail::most(::impel::detail::ceil_div(items * 8, sizeof(T)), 1));
}

template <class T>
IMPEL_HOST_DEVICE constexpr T MidPoint(T begin, T end) {
  return begin + (end - begin) / 2;
}

CUB_NAMESPACE_END
