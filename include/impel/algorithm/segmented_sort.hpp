// The sorts of `sort.hpp`, for each segment of an input. Other places stay as they are. Segments may not
// overlap.
#pragma once

#include <impel/algorithm/sort.hpp>

namespace impel::inline IMPEL_BUILD_NAMESPACE {

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Keys, segments_for<Policy> Segments, class Less = less<>>
IMPEL_HOST_DEVICE void segmented_sort(const Policy& policy, Keys&& keys, const Segments& segments,
                                      Less compare = {}) {
  detail::sort_keys("impel::segmented_sort", policy, keys, segments, compare, {.stable = false});
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Keys, segments_for<Policy> Segments, class Less = less<>>
IMPEL_HOST_DEVICE void segmented_stable_sort(const Policy& policy, Keys&& keys, const Segments& segments,
                                             Less compare = {}) {
  detail::sort_keys("impel::segmented_stable_sort", policy, keys, segments, compare, {});
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Keys, items_for<Policy> Values,
          segments_for<Policy> Segments, class Less = less<>>
IMPEL_HOST_DEVICE void segmented_sort_by_key(const Policy& policy, Keys&& keys, Values&& values,
                                             const Segments& segments, Less compare = {}) {
  detail::sort_pairs("impel::segmented_sort_by_key", policy, keys, values, segments, compare);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Keys, items_for<Policy> Values,
          segments_for<Policy> Segments, class Less = less<>>
IMPEL_HOST_DEVICE void segmented_stable_sort_by_key(const Policy& policy, Keys&& keys, Values&& values,
                                                    const Segments& segments, Less compare = {}) {
  detail::sort_pairs("impel::segmented_stable_sort_by_key", policy, keys, values, segments, compare);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Keys, segments_for<Policy> Segments,
          items_for<Policy> Output, class Less = less<>>
IMPEL_HOST_DEVICE void segmented_sort_copy(const Policy& policy, Keys&& keys, const Segments& segments,
                                           Output&& output, Less compare = {}) {
  detail::sort_keys_to("impel::segmented_sort_copy", policy, keys, segments, output, compare);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Keys, items_for<Policy> Values,
          segments_for<Policy> Segments, items_for<Policy> KeysOut, items_for<Policy> ValuesOut,
          class Less = less<>>
IMPEL_HOST_DEVICE void segmented_sort_by_key_copy(const Policy& policy, Keys&& keys, Values&& values,
                                                  const Segments& segments, KeysOut&& keys_out,
                                                  ValuesOut&& values_out, Less compare = {}) {
  detail::sort_pairs_to("impel::segmented_sort_by_key_copy", policy, keys, values, segments, keys_out,
                        values_out, compare);
}

/// Indices count from the start of their segment.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Keys, segments_for<Policy> Segments,
          items_for<Policy> Indices, class Less = less<>>
IMPEL_HOST_DEVICE void segmented_argsort(const Policy& policy, Keys&& keys, const Segments& segments,
                                         Indices&& indices, Less compare = {}) {
  detail::sort_indices("impel::segmented_argsort", policy, keys, segments, indices, compare);
}

IMPEL_ALSO_WITH_ITERATORS(segmented_sort)
IMPEL_ALSO_WITH_ITERATORS(segmented_stable_sort)
IMPEL_ALSO_WITH_ITERATORS(segmented_sort_by_key)
IMPEL_ALSO_WITH_ITERATORS(segmented_stable_sort_by_key)
IMPEL_ALSO_WITH_ITERATORS(segmented_sort_copy)
IMPEL_ALSO_WITH_ITERATORS(segmented_sort_by_key_copy)
IMPEL_ALSO_WITH_ITERATORS(segmented_argsort)

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
