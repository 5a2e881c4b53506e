// Sorts that stop once some places have their keys. The other keys end up on the right side of those.
#pragma once

#include <impel/algorithm/sort.hpp>

namespace impel::inline IMPEL_BUILD_NAMESPACE {

/// Puts at place `n` the key that a sort would. At the end, it does nothing.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Keys, class Less = less<>>
IMPEL_HOST_DEVICE void nth_element(const Policy& policy, Keys&& keys, int64_t n, Less compare = {}) {
  constexpr const char* name = "impel::nth_element";
  detail::require(0 <= n && n <= detail::room_in<Policy>(name, keys), name, "the place is outside the range");
  if (n < detail::size_of(keys))
    detail::sort_keys(name, policy, keys, detail::unsegmented{}, compare,
                      {.wanted = {n, n + 1}, .stable = false});
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, indexable_iterator It, class Less = less<>>
  requires(!input_range<It>)
IMPEL_HOST_DEVICE void nth_element(const Policy& policy, const It& first, const It& nth, const It& last,
                                   Less compare = {}) {
  IMPEL_BUILD_NAMESPACE::nth_element(policy, detail::iterator_range<It>{first, last}, nth - first, compare);
}

/// Sorts the first `count` places.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Keys, class Less = less<>>
IMPEL_HOST_DEVICE void partial_sort(const Policy& policy, Keys&& keys, int64_t count, Less compare = {}) {
  constexpr const char* name = "impel::partial_sort";
  detail::require(0 <= count && count <= detail::room_in<Policy>(name, keys), name,
                  "the count is negative or longer than the range");
  if (count > 0)
    detail::sort_keys(name, policy, keys, detail::unsegmented{}, compare,
                      {.wanted = {0, count}, .stable = false});
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, indexable_iterator It, class Less = less<>>
  requires(!input_range<It>)
IMPEL_HOST_DEVICE void partial_sort(const Policy& policy, const It& first, const It& middle, const It& last,
                                    Less compare = {}) {
  IMPEL_BUILD_NAMESPACE::partial_sort(policy, detail::iterator_range<It>{first, last}, middle - first,
                                      compare);
}

IMPEL_NAME_MISTAKES(nth_element)
IMPEL_NAME_MISTAKES(partial_sort)

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
