// The calls in Thrust's and CUB's names. This file is compiled twice: against CCCL, and against compat/.
#pragma once

#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/find.h>
#include <thrust/iterator/reverse_iterator.h>
#include <thrust/merge.h>
#include <thrust/partition.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/set_operations.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/unique.h>

#include <cub/device/device_find.cuh>
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_merge.cuh>
#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_partition.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <cub/device/device_segmented_scan.cuh>
#include <cub/device/device_segmented_sort.cuh>
#include <cub/device/device_select.cuh>
#include <cub/device/device_topk.cuh>
#include <cub/device/device_transform.cuh>
#include <cuda/execution>
#include <cuda/stream>

#include "../peer/prepared.cuh"
#include "items.cuh"

namespace bench::hunt {

using item = HUNT_ITEM;

run peer_cub(const arguments<item>& a);
run peer_thrust(const arguments<item>& a);

namespace {  // the two compilations must not share these

template <class T>
cudaError_t cub_on_numbers(const arguments<T>& a, void* scratch, size_t& bytes, cudaStream_t stream) {
  using enum algorithm;
  if (a.what == min_element)
    return cub::DeviceReduce::ArgMin(scratch, bytes, a.in, a.unchecked(), a.answer, a.size, stream);
  if (a.what == sort)
    return cub::DeviceRadixSort::SortKeys(scratch, bytes, a.in, a.out, a.size, 0, 8 * sizeof(T), stream);
  if (a.what == sort_segments)
    return cub::DeviceSegmentedSort::SortKeys(scratch, bytes, a.in, a.out, a.size, a.other_size, a.offsets,
                                              a.offsets + 1, stream);
  if constexpr (is_sample<T>) {
    if (a.what == histogram)
      return cub::DeviceHistogram::HistogramEven(scratch, bytes, a.in, a.words_out, a.amount + 1,
                                                 decltype(top_level<T>()){}, top_level<T>(), a.size, stream);
  }
  namespace execution = cuda::execution;
  const cuda::std::execution::env loosest{
      cuda::stream_ref(stream),
      execution::require(execution::determinism::not_guaranteed, execution::output_ordering::unsorted)};
  return cub::DeviceTopK::MaxKeys(scratch, bytes, a.in, a.out, a.size, a.amount, loosest);
}

template <class T>
cudaError_t cub_call(const arguments<T>& a, void* scratch, size_t& bytes, cudaStream_t stream) {
  const cuda::std::plus<T> plus;
  const cuda::std::less<> less;
  switch (a.what) {
    using enum algorithm;
    case transform:
      return scratch ? cub::DeviceTransform::Transform(a.in, a.out, a.size, doubled<T>{}, stream)
                     : (bytes = 1, cudaSuccess);
    case reduce: return cub::DeviceReduce::Reduce(scratch, bytes, a.in, a.total(), a.size, plus, T{}, stream);
    case find: return cub::DeviceFind::FindIf(scratch, bytes, a.in, a.answer, a.test, a.size, stream);
    case scan: return cub::DeviceScan::InclusiveScan(scratch, bytes, a.in, a.out, plus, a.size, stream);
    case select: return cub::DeviceSelect::If(scratch, bytes, a.in, a.out, a.answer, a.size, a.test, stream);
    case partition:
      return cub::DevicePartition::If(scratch, bytes, a.in, a.out, a.answer, a.size, a.test, stream);
    case unique: return cub::DeviceSelect::Unique(scratch, bytes, a.in, a.out, a.answer, a.size, stream);
    case reduce_by_key:
      return cub::DeviceReduce::ReduceByKey(scratch, bytes, a.words, a.words_out, a.in, a.out, a.answer, plus,
                                            a.size, stream);
    case scan_by_key:
      return cub::DeviceScan::InclusiveScanByKey(scratch, bytes, a.words, a.in, a.out, plus, a.size,
                                                 cuda::std::equal_to{}, stream);
    case reduce_segments:
      return cub::DeviceSegmentedReduce::Reduce(scratch, bytes, a.in, a.out, a.other_size, a.offsets,
                                                a.offsets + 1, plus, T{}, stream);
    case scan_segments:
      return cub::DeviceSegmentedScan::InclusiveSegmentedScan(scratch, bytes, a.in, a.out, a.offsets,
                                                              a.offsets + 1, a.other_size, plus, stream);
    case sort_pairs:
      return a.with_pairs([&](auto* keys, auto* values, auto* keys_out, auto* values_out) {
        return cub::DeviceRadixSort::SortPairs(scratch, bytes, keys, keys_out, values, values_out, a.size, 0,
                                               8 * sizeof(*keys), stream);
      });
    case sort_compared:
      return cub::DeviceMergeSort::SortKeysCopy(scratch, bytes, a.in, a.out, a.size, before<T>{}, stream);
    case merge:
      return cub::DeviceMerge::MergeKeys(scratch, bytes, a.in, a.size, a.other, a.other_size, a.out, less,
                                         stream);
    case search:
      return cub::DeviceFind::LowerBound(scratch, bytes, a.in, a.size, a.other, a.other_size, a.words_out,
                                         less, stream);
    default:
      if constexpr (is_number<T>) return cub_on_numbers(a, scratch, bytes, stream);
  }
  return cudaErrorNotSupported;
}

template <class T>
run by_cub(const arguments<T>& a) {
  return peer::prepared(
      [a](void* scratch, size_t& bytes, cudaStream_t stream) { return cub_call(a, scratch, bytes, stream); });
}

template <class T>
void thrust_call(const auto& policy, const arguments<T>& a) {
  const T *const end = a.in + a.size, *const other_end = a.other ? a.other + a.other_size : nullptr;
  int64_t& answer = *a.answer;
  switch (a.what) {
    using enum algorithm;
    case transform: thrust::transform(policy, a.in, end, a.out, doubled<T>{}); break;
    case reduce: *a.total() = thrust::reduce(policy, a.in, end, T{}); break;
    case find: answer = thrust::find_if(policy, a.in, end, a.test) - a.in; break;
    case scan: thrust::inclusive_scan(policy, a.in, end, a.out); break;
    case select: answer = thrust::copy_if(policy, a.in, end, a.out, a.test) - a.out; break;
    case partition:
      answer = thrust::stable_partition_copy(policy, a.in, end, a.out,
                                             thrust::make_reverse_iterator(a.out + a.size), a.test)
                   .first -
               a.out;
      break;
    case unique: answer = thrust::unique_copy(policy, a.in, end, a.out) - a.out; break;
    case reduce_by_key:
      answer =
          thrust::reduce_by_key(policy, a.words, a.words + a.size, a.in, a.words_out, a.out).second - a.out;
      break;
    case scan_by_key: thrust::inclusive_scan_by_key(policy, a.words, a.words + a.size, a.in, a.out); break;
    case sort_pairs:
      a.with_pairs([&](auto*, auto*, auto* keys, auto* values) {
        thrust::stable_sort_by_key(policy, keys, keys + a.size, values);
      });
      break;
    case sort_compared: thrust::sort(policy, a.out, a.out + a.size, before<T>{}); break;
    case merge: thrust::merge(policy, a.in, end, a.other, other_end, a.out); break;
    case intersection:
      answer = thrust::set_intersection(policy, a.in, end, a.other, other_end, a.out) - a.out;
      break;
    case search: thrust::lower_bound(policy, a.in, end, a.other, other_end, a.words_out); break;
    default:
      if constexpr (is_number<T>) {
        if (a.what == sort) thrust::sort(policy, a.out, a.out + a.size);
        if (a.what == min_element) answer = thrust::min_element(policy, a.in, end) - a.in;
      }
  }
}

}  // namespace
}  // namespace bench::hunt
