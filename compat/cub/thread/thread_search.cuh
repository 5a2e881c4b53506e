// Binary searches by one thread.
#pragma once

#include <cub/util_type.cuh>
#include <impel/core/operators.hpp>
#include <impel/core/steps.hpp>

CUB_NAMESPACE_BEGIN
namespace detail {

/// The sum of two offsets fits in this.
template <class Offset>
using search_index_t =
    lib::conditional_t<lib::is_signed_v<Offset> && sizeof(Offset) <= 4, ::impel::uint32_t, ::impel::uint64_t>;

template <class Offset, class Holds>
IMPEL_DEVICE Offset first_where(Offset count, Holds holds) {
  using index = search_index_t<Offset>;
  return static_cast<Offset>(native::first_where(index{0}, static_cast<index>(native::most(count, 0)),
                                                 [&](index i) { return holds(static_cast<Offset>(i)); }));
}

}  // namespace detail

template <class Iterator, class Offset, class T>
IMPEL_DEVICE Offset LowerBound(Iterator items, Offset count, T value) {
  return detail::first_where(count, [&](Offset i) { return !(items[i] < value); });
}

template <class Iterator, class Offset, class T>
IMPEL_DEVICE Offset UpperBound(Iterator items, Offset count, T value) {
  return detail::first_where(count, [&](Offset i) { return value < items[i]; });
}

/// How many of the first `diagonal` items of a stable merge come from `left`.
template <class Left, class Right, class Offset, class Less>
IMPEL_DEVICE Offset MergePath(Left left, Right right, Offset left_count, Offset right_count, Offset diagonal,
                              Less less) {
  const Offset fewest = diagonal < right_count ? 0 : diagonal - right_count;
  return fewest +
         detail::first_where<Offset>(detail::native::least(diagonal, left_count) - fewest, [&](Offset i) {
           const detail::it_value_t<Left> from_left = left[fewest + i];
           const detail::it_value_t<Right> from_right = right[diagonal - 1 - fewest - i];
           return less(from_right, from_left);
         });
}

template <class Left, class Right, class Offset, class Point>
IMPEL_DEVICE void MergePathSearch(Offset diagonal, Left left, Right right, Offset left_count,
                                  Offset right_count, Point& point) {
  const Offset taken = MergePath(left, right, left_count, right_count, diagonal, ::impel::less{});
  point.x = detail::native::least(taken, left_count);
  point.y = diagonal - taken;
}

CUB_NAMESPACE_END
