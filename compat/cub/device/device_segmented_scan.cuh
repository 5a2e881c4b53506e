// One scan for each segment.
#pragma once

#include <cub/detail/scans.cuh>
#include <impel/gpu/chain/launch_unbounded.hpp>

CUB_NAMESPACE_BEGIN
namespace detail {

template <template <class> class Mode, class In, class Out, class Begins, class Ends, class Starts, class Op,
          class Init>
void scan_segments(const call_policy& on, const In& in, const Out& out, int64_t count, const Begins& begins,
                   const Ends& ends, const Starts& starts, const Op& op, const Init& init) {
  using Segments = native::listed_segments<decltype(native::lower_input(begins)),
                                           decltype(native::lower_input(ends)), false>;
  const Segments segments{native::checked_count(call_name, count), native::lower_input(begins),
                          native::lower_input(ends), native::max_items};
  auto scan = detail::scan_job_of<Mode, Out>(in, 0, op, init);
  using job = ::impel::gpu::each_segment_job<decltype(scan), Segments, Starts>;
  native::dispatch(call_name, on, job{scan, segments, starts}, native::lower(out));
}

}  // namespace detail

/// With results at their items' indices, and from `starts` on. The rest is the operator and the start value.
#define IMPEL_CUB_SEGMENTED_SCAN(name, Mode, types, parameters, ...)                                     \
  IMPEL_CUB_CALL(                                                                                        \
      name,                                                                                              \
      (detail::any_iterator In, detail::any_iterator Out, class Begins, class Ends IMPEL_CUB_AND types), \
      (In in, Out out, Begins begins, Ends ends, int64_t count IMPEL_CUB_AND parameters),                \
      detail::scan_segments<detail::Mode>(on, in, out, count, begins, ends, detail::native::absent{},    \
                                          __VA_ARGS__))                                                  \
  IMPEL_CUB_CALL(                                                                                        \
      name,                                                                                              \
      (detail::any_iterator In, detail::any_iterator Out, class Begins, class Ends,                      \
       detail::any_iterator Starts IMPEL_CUB_AND types),                                                 \
      (In in, Out out, Begins begins, Ends ends, Starts starts, int64_t count IMPEL_CUB_AND parameters), \
      detail::scan_segments<detail::Mode>(on, in, out, count, begins, ends,                              \
                                          detail::native::lower_input(starts), __VA_ARGS__))
#define IMPEL_CUB_AND(...) __VA_OPT__(, __VA_ARGS__)

struct DeviceSegmentedScan {
  IMPEL_CUB_SEGMENTED_SCAN(InclusiveSegmentedSum, inclusive_from, (), (), ::cuda::std::plus<>{}, NullType{})
  IMPEL_CUB_SEGMENTED_SCAN(ExclusiveSegmentedSum, exclusive_from, (), (), ::cuda::std::plus<>{},
                           detail::it_value_t<In>{})
  IMPEL_CUB_SEGMENTED_SCAN(InclusiveSegmentedScan, inclusive_from, (class Op), (Op op), op, NullType{})
  IMPEL_CUB_SEGMENTED_SCAN(InclusiveSegmentedScanInit, inclusive_from, (class Op, class Init),
                           (Op op, Init init), op, init)
  IMPEL_CUB_SEGMENTED_SCAN(ExclusiveSegmentedScan, exclusive_from, (class Op, class Init), (Op op, Init init),
                           op, init)
};

#undef IMPEL_CUB_AND
#undef IMPEL_CUB_SEGMENTED_SCAN
CUB_NAMESPACE_END
