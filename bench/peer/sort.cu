#include <cub/device/device_batched_topk.cuh>
#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_segmented_radix_sort.cuh>
#include <cub/device/device_segmented_sort.cuh>
#include <cub/device/device_topk.cuh>
#include <cuda/execution>
#include <cuda/iterator>
#include <cuda/stream>

#include "../sorts.hpp"
#include "prepared.cuh"

namespace bench::peer {
namespace {

template <int... Lengths>
cudaError_t top_k_of_rows(std::integer_sequence<int, Lengths...>, int k, const problem& given, void* scratch,
                          size_t& bytes, cudaStream_t stream) {
  namespace execution = cuda::execution;
  const cuda::std::execution::env loosest{
      cuda::stream_ref(stream),
      execution::require(execution::determinism::not_guaranteed, execution::tie_break::unspecified,
                         execution::output_ordering::unsorted)};
  const sort_arrays<float> a(given);
  const auto rows = [](auto* first, int length) {
    return cuda::strided_iterator(cuda::counting_iterator(first), length);
  };
  cudaError_t code = cudaErrorNotSupported;
  ((code = Lengths != given.segment_size
               ? code
               : cub::DeviceBatchedTopK::MaxKeys(scratch, bytes, rows(a.keys, Lengths), rows(a.keys_out, k),
                                                 cuda::args::constant<Lengths>{},
                                                 cuda::args::immediate{k, cuda::args::bounds<1, 64>()},
                                                 a.items / Lengths, loosest)),
   ...);
  return code;
}

template <class Key>
cudaError_t sort_with(const sort_problem& how, const problem& given, void* scratch, size_t& bytes,
                      cudaStream_t stream) {
  const sort_arrays<Key> a(given);
  if (how.algorithm == sorting::keys)
    return cub::DeviceRadixSort::SortKeys(scratch, bytes, a.keys, a.keys_out, a.items, 0, how.bits, stream);
  if constexpr (std::is_same_v<Key, float>) {
    if (how.algorithm == sorting::top_k_of_rows)
      return top_k_of_rows(row_lengths{}, how.k, given, scratch, bytes, stream);
    namespace execution = cuda::execution;
    const cuda::std::execution::env loosest{
        cuda::stream_ref(stream),
        execution::require(execution::determinism::not_guaranteed, execution::output_ordering::unsorted)};
    return cub::DeviceTopK::MaxKeys(scratch, bytes, a.keys, a.keys_out, a.items, how.k, loosest);
  } else if constexpr (sizeof(Key) >= 4) {
    if (how.algorithm == sorting::pairs)
      return cub::DeviceRadixSort::SortPairs(scratch, bytes, a.keys, a.keys_out, how.values, a.values_out,
                                             a.items, 0, how.bits, stream);
    if (how.algorithm == sorting::by_comparison)
      return cub::DeviceMergeSort::SortKeysCopy(scratch, bytes, a.keys, a.keys_out, a.items, opaque_less{},
                                                stream);
    if constexpr (sizeof(Key) == 4) {
      if (how.algorithm == sorting::segmented)
        return cub::DeviceSegmentedSort::StableSortPairs(scratch, bytes, a.keys, a.keys_out, how.values,
                                                         a.values_out, a.items, given.segments, given.begins,
                                                         given.begins + 1, stream);
      return cub::DeviceSegmentedRadixSort::SortPairs(scratch, bytes, a.keys, a.keys_out, how.values,
                                                      a.values_out, a.items, given.segments, given.begins,
                                                      given.begins + 1, 0, how.bits, stream);
    }
  }
  return cudaErrorNotSupported;
}

}  // namespace

run sort(const sort_problem& how, const problem& given) {
  return with_type<type::i8, type::i16, type::i32, type::i64, type::f32>(given.item, [&]<class T>(T) {
    return prepared([=](void* scratch, size_t& bytes, cudaStream_t stream) {
      return sort_with<sort_key_t<T>>(how, given, scratch, bytes, stream);
    });
  });
}

}  // namespace bench::peer
