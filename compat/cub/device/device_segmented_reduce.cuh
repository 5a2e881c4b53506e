// One reduction for each segment.
#pragma once

#include <cub/detail/reductions.cuh>
#include <cub/iterator/arg_index_input_iterator.cuh>

CUB_NAMESPACE_BEGIN

/// For segments with listed bounds, and for those of one size.
#define IMPEL_CUB_SEGMENTED(name, function)                                                       \
  IMPEL_CUB_CALL(name,                                                                            \
                 (detail::any_iterator In, detail::any_iterator Out, detail::any_iterator Begins, \
                  detail::any_iterator Ends),                                                     \
                 (In in, Out out, int64_t count, Begins begins, Ends ends),                       \
                 detail::function(on, in, detail::segments_of(count, begins, ends), out))         \
  IMPEL_CUB_CALL(name, (detail::any_iterator In, detail::any_iterator Out),                       \
                 (In in, Out out, int64_t count, int size),                                       \
                 detail::function(on, in, detail::rows_of(on, count, size), out))

struct DeviceSegmentedReduce {
  IMPEL_CUB_CALL(Reduce,
                 (detail::any_iterator In, detail::any_iterator Out, detail::any_iterator Begins,
                  detail::any_iterator Ends, class Op, class Init),
                 (In in, Out out, int64_t count, Begins begins, Ends ends, Op op, Init init),
                 detail::reduce_segments(on, in, detail::segments_of(count, begins, ends), out, op, init))

  IMPEL_CUB_CALL(Reduce, (detail::any_iterator In, detail::any_iterator Out, class Op, class Init),
                 (In in, Out out, int64_t count, int size, Op op, Init init),
                 detail::reduce_segments(on, in, detail::rows_of(on, count, size), out, op, init))

  IMPEL_CUB_SEGMENTED(Sum, sum_segments)
  IMPEL_CUB_SEGMENTED(Min, extremum_of_segments<::cuda::minimum<>>)
  IMPEL_CUB_SEGMENTED(Max, extremum_of_segments<::cuda::maximum<>>)
  IMPEL_CUB_SEGMENTED(ArgMin, locate_as_pairs<::cuda::minimum<>>)
  IMPEL_CUB_SEGMENTED(ArgMax, locate_as_pairs<::cuda::maximum<>>)
};

#undef IMPEL_CUB_SEGMENTED
CUB_NAMESPACE_END
