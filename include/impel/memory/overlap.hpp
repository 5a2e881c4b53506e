// Whether a pointer lies in a range, and whether two ranges overlap.
#pragma once

#include <impel/core/std.hpp>

namespace impel {
namespace detail {

/// `<`, also for pointers into different objects.
IMPEL_CALLS_ANYWHERE
template <class Iterator>
IMPEL_HOST_DEVICE constexpr bool precedes(const Iterator& left, const Iterator& right) {
  if constexpr (lib::is_pointer_v<Iterator>) {
    if (!__builtin_is_constant_evaluated()) {
      return reinterpret_cast<uintptr_t>(left) < reinterpret_cast<uintptr_t>(right);
    }
  }
  return left < right;
}

/// Whether `position` is in [first, last). Iterators without `<` are compared one by one.
IMPEL_CALLS_ANYWHERE
template <class Iterator>
IMPEL_HOST_DEVICE constexpr bool lies_in(const Iterator& position, Iterator first, const Iterator& last) {
  if constexpr (requires { first < last; }) {
    return !detail::precedes(position, first) && detail::precedes(position, last);
  } else {
    while (first != last && first != position) ++first;
    return first != last;
  }
}

}  // namespace detail

/// Whether `pointer` is in [first, last).
template <class T>
[[nodiscard]] IMPEL_HOST_DEVICE constexpr bool ptr_in_range(T* pointer, T* first, T* last) noexcept {
  return detail::lies_in(pointer, first, last);
}

/// Whether the two ranges have an item in common. An empty range overlaps nothing.
IMPEL_CALLS_ANYWHERE
template <class Iterator>
[[nodiscard]] IMPEL_HOST_DEVICE constexpr bool ranges_overlap(Iterator first1, Iterator last1,
                                                              Iterator first2, Iterator last2) {
  if (first1 == last1 || first2 == last2) return false;
  return detail::lies_in(first1, first2, last2) || detail::lies_in(first2, first1, last1);
}

}  // namespace impel
