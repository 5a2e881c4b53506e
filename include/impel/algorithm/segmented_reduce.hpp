// One reduction for each segment of an input.
#pragma once

#include <impel/algorithm/fold.hpp>
#include <impel/algorithm/segments.hpp>

namespace impel::inline IMPEL_BUILD_NAMESPACE {

/// Writes to `output[i]` the fold of `init` and the items of segment `i`. By default, their sum.
/// `items` is a range, or an iterator where only the segments know how many there are.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, items_for<Policy> Items, segments_for<Policy> Segments,
          items_for<Policy> Output, class Init = detail::no_init, class Op = plus<>>
IMPEL_HOST_DEVICE void segmented_reduce(const Policy& policy, Items&& items, const Segments& segments,
                                        Output&& output, Init init = {}, Op op = {}) {
  constexpr const char* name = "impel::segmented_reduce";
  detail::fold<detail::item_t<Items>>(name, policy, items,
                                      detail::resolve_segments<Policy>(name, items, segments, output), output,
                                      init, op, identity{});
}

IMPEL_ALSO_WITH_ITERATORS(segmented_reduce)

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
