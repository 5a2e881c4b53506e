// A sort of each segment. All of these are stable.
#pragma once

#include <cub/detail/sorts.cuh>

CUB_NAMESPACE_BEGIN

struct DeviceSegmentedSort {
  IMPEL_CUB_ARRAY_SORTS(, sort_segments, (detail::any_iterator Begins, detail::any_iterator Ends),
                        (int64_t size, int64_t count, Begins begins, Ends ends), size, count, begins, ends)
  IMPEL_CUB_ARRAY_SORTS(Stable, sort_segments, (detail::any_iterator Begins, detail::any_iterator Ends),
                        (int64_t size, int64_t count, Begins begins, Ends ends), size, count, begins, ends)
};

CUB_NAMESPACE_END
