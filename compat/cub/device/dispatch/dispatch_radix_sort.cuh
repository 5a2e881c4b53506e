// The radix sorts under the names of CUB's dispatch layer, which programs call for a choice of direction.
#pragma once

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_segmented_radix_sort.cuh>

CUB_NAMESPACE_BEGIN

enum class SortOrder { Ascending, Descending };

namespace detail {

/// Unless it may overwrite the current buffers, the result goes to the alternate ones, which become current.
template <class Sorts, SortOrder Order, class Key, class Value, class... Rest>
cudaError_t sort_buffers(void* scratch, size_t& bytes, DoubleBuffer<Key>& keys, DoubleBuffer<Value>& values,
                         bool may_overwrite, Rest... rest) {
  const auto sort = [&](auto&&... all) {
    if constexpr (Order == SortOrder::Ascending) {
      return Sorts::SortPairs(scratch, bytes, all...);
    } else {
      return Sorts::SortPairsDescending(scratch, bytes, all...);
    }
  };
  if (may_overwrite) return sort(keys, values, rest...);
  const cudaError_t code =
      sort(keys.Current(), keys.Alternate(), values.Current(), values.Alternate(), rest...);
  if (scratch && code == cudaSuccess) keys.selector ^= 1, values.selector ^= 1;
  return code;
}

}  // namespace detail

template <SortOrder Order, class Key, class Value, class Offset>
struct DispatchRadixSort {
  static cudaError_t Dispatch(void* scratch, size_t& bytes, DoubleBuffer<Key>& keys,
                              DoubleBuffer<Value>& values, Offset size, int begin_bit, int end_bit,
                              bool may_overwrite, cudaStream_t stream) {
    return detail::sort_buffers<DeviceRadixSort, Order>(scratch, bytes, keys, values, may_overwrite, size,
                                                        begin_bit, end_bit, stream);
  }
};

template <SortOrder Order, class Key, class Value, class Begins, class Ends, class Length>
struct DispatchSegmentedRadixSort {
  static cudaError_t Dispatch(void* scratch, size_t& bytes, DoubleBuffer<Key>& keys,
                              DoubleBuffer<Value>& values, int64_t size, int64_t count, Begins begins,
                              Ends ends, int begin_bit, int end_bit, bool may_overwrite,
                              cudaStream_t stream) {
    return detail::sort_buffers<DeviceSegmentedRadixSort, Order>(
        scratch, bytes, keys, values, may_overwrite, size, count, begins, ends, begin_bit, end_bit, stream);
  }
};

CUB_NAMESPACE_END
