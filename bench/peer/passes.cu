#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/execution_policy.h>
#include <thrust/find.h>

#include <cub/device/device_adjacent_difference.cuh>
#include <cub/device/device_find.cuh>
#include <cub/device/device_partition.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_scan.cuh>
#include <cub/device/device_select.cuh>
#include <cub/device/device_transform.cuh>
#include <cuda/iterator>

#include "../passes.hpp"
#include "prepared.cuh"

namespace bench::peer {
namespace {

template <class T>
cudaError_t any_type(pass algorithm, const arrays<T>& a, void* scratch, size_t& bytes, cudaStream_t stream) {
  using map = cub::DeviceTransform;
  switch (algorithm) {
    case pass::scan: return cub::DeviceScan::InclusiveSum(scratch, bytes, a.in, a.out, a.items, stream);
    case pass::select:
      return cub::DeviceSelect::If(scratch, bytes, a.in, a.out, a.count, a.items, positive{}, stream);
    case pass::partition:
      return cub::DevicePartition::If(scratch, bytes, a.in, a.out, a.count, a.items, positive{}, stream);
    case pass::transform: return bytes = 1, map::Transform(a.in, a.out, a.items, twice{}, stream);
    case pass::fill: return bytes = 1, map::Fill(a.out, a.items, T{3}, stream);
    case pass::reverse:
      return bytes = 1, map::Transform(cuda::std::reverse_iterator(a.in + a.items), a.out, a.items,
                                       cuda::std::identity{}, stream);
    default:
      return cub::DeviceAdjacentDifference::SubtractLeftCopy(scratch, bytes, a.in, a.out, a.items,
                                                             cuda::std::minus{}, stream);
  }
}

cudaError_t floats(pass algorithm, const problem& given, void* scratch, size_t& bytes, cudaStream_t stream) {
  using map = cub::DeviceTransform;
  const arrays<float> a(given);
  const auto blocking = thrust::cuda::par.on(stream);
  const cuda::std::plus<> add;
  switch (algorithm) {
    case pass::find: return cub::DeviceFind::FindIf(scratch, bytes, a.in, a.count, huge{}, a.items, stream);
    case pass::add:
      return bytes = 1, map::Transform(cuda::std::tuple{a.in, a.in + a.items}, a.out, a.items, add, stream);
    case pass::add_zipped:
      return bytes = 1, map::Transform(cuda::zip_iterator(a.in, a.in + a.items), a.out, a.items,
                                       cuda::zip_function(add), stream);
    case pass::scan_mapped:
      return cub::DeviceScan::InclusiveSum(scratch, bytes, cuda::transform_iterator(a.in, twice{}), a.out,
                                           a.items, stream);
    case pass::scan_by_key:
      return cub::DeviceScan::InclusiveSumByKey(scratch, bytes, a.keys, a.in, a.out, a.items,
                                                cuda::std::equal_to{}, stream);
    case pass::reduce_by_key:
      return cub::DeviceReduce::ReduceByKey(scratch, bytes, a.keys, a.other, a.in, a.out, a.count, add,
                                            a.items, stream);
    case pass::unique:
      return cub::DeviceSelect::Unique(scratch, bytes, a.keys, a.other, a.count, a.items, stream);
    case pass::encode:
      return cub::DeviceRunLengthEncode::Encode(scratch, bytes, a.keys, a.other,
                                                reinterpret_cast<int*>(a.out), a.count, a.items, stream);
    case pass::scan_segments:
      return cub::DeviceSegmentedScan::InclusiveSegmentedSum(scratch, bytes, a.in, a.out, a.keys, a.keys + 1,
                                                             given.segments, stream);
    case pass::blocking_select: thrust::copy_if(blocking, a.in, a.in + a.items, a.out, positive{}); break;
    case pass::blocking_find: thrust::find_if(blocking, a.in, a.in + a.items, huge{}); break;
    default: thrust::count_if(blocking, a.in, a.in + a.items, positive{});
  }
  return bytes = 1, cudaSuccess;
}

}  // namespace

run one_pass(pass algorithm, const problem& given) {
  if (algorithm >= pass::find)
    return prepared([=](auto&&... call) { return floats(algorithm, given, call...); });
  return with_type<type::i8, type::i16, type::f32, type::f64>(given.item, [&]<class T>(T) -> run {
    return prepared([=, a = arrays<T>(given)](auto&&... call) { return any_type(algorithm, a, call...); });
  });
}

}  // namespace bench::peer
