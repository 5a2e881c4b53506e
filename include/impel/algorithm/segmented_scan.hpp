// One scan for each segment of an input. Each result goes to its item's index, and other places stay as they
// are. Segments may not overlap.
#pragma once

#include <impel/algorithm/scan.hpp>
#include <impel/algorithm/segments.hpp>

#if IMPEL_HAS_GPU_ENGINES
#include <impel/gpu/chain/launch_segments.hpp>
#endif

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

IMPEL_CALLS_ANYWHERE
template <template <class> class Mode, class Policy, class Range, class Segments, class Output, class Init,
          class Op>
IMPEL_HOST_DEVICE void scan_segments(const char* name, const Policy& policy, Range& items,
                                     const Segments& given, Output& output, const Init& init, const Op& op) {
  const int64_t size = detail::room_in<Policy>(name, items);
  auto found = detail::resolve<Policy>(name, given, size, true);
  const auto to = detail::lower_output_of<Policy>(name, output, size, items);
  require(!detail::overlaps_offsets(to, size, found), name, "the output overlaps the offsets");
  auto scan =
      detail::scanning<Mode, item_t<Range>, Output>(detail::lower_input(items), no_tails{}, {size}, init, op);
  detail::dispatch(name, policy, segmented_scan_job<decltype(scan), decltype(found)>{scan, found}, to);
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE

namespace impel::inline IMPEL_BUILD_NAMESPACE {

/// `inclusive_scan` of each segment.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, segments_for<Policy> Segments,
          items_for<Policy> Output, class Op = plus<>, class Init = detail::no_init>
IMPEL_HOST_DEVICE void segmented_scan(const Policy& policy, Range&& items, const Segments& segments,
                                      Output&& output, Op op = {}, Init init = {}) {
  detail::scan_segments<detail::inclusive_from>("impel::segmented_scan", policy, items, segments, output,
                                                init, op);
}

/// `exclusive_scan` of each segment.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, segments_for<Policy> Segments,
          items_for<Policy> Output, class Init = detail::no_init, class Op = plus<>>
IMPEL_HOST_DEVICE void segmented_exclusive_scan(const Policy& policy, Range&& items, const Segments& segments,
                                                Output&& output, Init init = {}, Op op = {}) {
  detail::scan_segments<detail::exclusive_from>("impel::segmented_exclusive_scan", policy, items, segments,
                                                output, init, op);
}

IMPEL_ALSO_WITH_ITERATORS(segmented_scan)
IMPEL_ALSO_WITH_ITERATORS(segmented_exclusive_scan)

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
