// A stable sort of each segment, by some of the bits of the keys.
#pragma once

#include <cub/detail/sorts.cuh>

CUB_NAMESPACE_BEGIN

struct DeviceSegmentedRadixSort {
  IMPEL_CUB_ARRAY_SORTS(, sort_segments, (detail::any_iterator Begins, detail::any_iterator Ends),
                        (int64_t size, int64_t count, Begins begins, Ends ends, int begin_bit = 0,
                         int end_bit = 8 * sizeof(Key)),
                        size, count, begins, ends, begin_bit, end_bit)
};

CUB_NAMESPACE_END
