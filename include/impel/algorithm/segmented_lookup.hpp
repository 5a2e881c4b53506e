// Binary searches within each segment of an input. The needles are dealt to the segments in equal shares, in
// order, and indices count from the start of their segment.
#pragma once

#include <impel/algorithm/lookup.hpp>
#include <impel/algorithm/segments.hpp>

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

IMPEL_CALLS_ANYWHERE
template <lookup Wanted, class Policy, class Range, class Segments, class Needles, class Output, class Less>
IMPEL_HOST_DEVICE void look_up_in_segments(const char* name, const Policy& policy, Range& items,
                                           const Segments& given, Needles& needles, Output& output,
                                           const Less& compare) {
  const int64_t count = detail::room_in<Policy>(name, needles);
  auto all = detail::looking_up<Wanted, Policy>(name, items, detail::lower_input(needles), count, compare);
  auto found = detail::resolve<Policy>(name, given, all.size, true);
  const auto to = detail::lower_output_of<Policy>(name, output, count, needles);
  require(!detail::overlap(to, count, all.items, all.size) && !detail::overlaps_offsets(to, count, found),
          name, "the output overlaps the sorted items or their offsets");
  if (count == 0) return;
  require(found.count > 0 && count % found.count == 0, name,
          "each segment must have the same number of needles");
  detail::dispatch(name, policy,
                   segmented_lookup_job<decltype(all), decltype(found)>{all, found, count / found.count}, to);
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE

namespace impel::inline IMPEL_BUILD_NAMESPACE {

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, segments_for<Policy> Segments,
          range_for<Policy> Needles, items_for<Policy> Output, class Less = less<>>
IMPEL_HOST_DEVICE void segmented_lower_bound(const Policy& policy, Range&& items, const Segments& segments,
                                             Needles&& needles, Output&& output, Less compare = {}) {
  detail::look_up_in_segments<detail::lookup::lower_bound>("impel::segmented_lower_bound", policy, items,
                                                           segments, needles, output, compare);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, segments_for<Policy> Segments,
          range_for<Policy> Needles, items_for<Policy> Output, class Less = less<>>
IMPEL_HOST_DEVICE void segmented_upper_bound(const Policy& policy, Range&& items, const Segments& segments,
                                             Needles&& needles, Output&& output, Less compare = {}) {
  detail::look_up_in_segments<detail::lookup::upper_bound>("impel::segmented_upper_bound", policy, items,
                                                           segments, needles, output, compare);
}

IMPEL_ALSO_WITH_ITERATORS(segmented_lower_bound)
IMPEL_ALSO_WITH_ITERATORS(segmented_upper_bound)

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
