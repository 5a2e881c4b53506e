#include <thrust/iterator/transform_iterator.h>
#include <thrust/random.h>
#include <thrust/set_operations.h>
#include <thrust/shuffle.h>

#include <cub/device/device_find.cuh>
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_memcpy.cuh>
#include <cub/device/device_merge.cuh>

#include "../placing.hpp"
#include "prepared.cuh"

namespace bench::peer {
namespace {

/// Thrust's scratch memory, allocated beforehand.
struct reserved {
  using value_type = char;
  std::shared_ptr<char> memory = device_bytes(64 << 20);

  char* allocate(ptrdiff_t) const { return memory.get(); }
  static void deallocate(char*, size_t) {}
};

run by_thrust(const placing_problem& how, const problem& given) {
  return [=, scratch = reserved()](cudaStream_t stream) mutable {
    const auto policy = thrust::cuda::par_nosync(scratch).on(stream);
    const auto *in = static_cast<const uint32_t*>(given.in), *end = in + given.items;
    auto* const out = static_cast<uint32_t*>(given.out);
    if (how.algorithm == placing::shuffle)
      return thrust::shuffle_copy(policy, in, end, out, thrust::minstd_rand());
    how.algorithm == placing::set_union
        ? thrust::set_union(policy, in, end, how.others, how.others + how.count, out)
        : thrust::set_intersection(policy, in, end, how.others, how.others + how.count, out);
  };
}

cudaError_t by_cub(const placing_problem& how, const problem& given, void* scratch, size_t& bytes,
                   cudaStream_t stream) {
  const auto* const in = static_cast<const uint32_t*>(given.in);
  auto* const out = static_cast<uint32_t*>(given.out);
  const int items = static_cast<int>(given.items);
  const cuda::std::less<> less;
  switch (how.algorithm) {
    case placing::edges:
      return cub::DeviceHistogram::HistogramRange(scratch, bytes, in, out, how.count + 1, how.others, items,
                                                  stream);
    case placing::merge:
      return cub::DeviceMerge::MergeKeys(scratch, bytes, in, items, how.others, how.count, out, less, stream);
    case placing::merge_pairs:
      return cub::DeviceMerge::MergePairs(scratch, bytes, in, in + items, items, how.others,
                                          how.others + how.count, how.count, out, out + items + how.count,
                                          less, stream);
    case placing::search:
      if (how.sorted)
        return cub::DeviceFind::LowerBoundSortedValues(scratch, bytes, in, items, how.others, how.count, out,
                                                       less, stream);
      return cub::DeviceFind::LowerBound(scratch, bytes, in, items, how.others, how.count, out, less, stream);
    default:
      return cub::DeviceMemcpy::Batched(
          scratch, bytes, how.sources,
          thrust::make_transform_iterator(how.offsets, destination_at{static_cast<char*>(given.out)}),
          how.others, how.count, stream);
  }
}

}  // namespace

run place(const placing_problem& how, const problem& given) {
  if (how.algorithm == placing::intersection || how.algorithm == placing::set_union ||
      how.algorithm == placing::shuffle)
    return by_thrust(how, given);
  if (how.algorithm != placing::even_bins)
    return prepared([=](void* scratch, size_t& bytes, cudaStream_t stream) {
      return by_cub(how, given, scratch, bytes, stream);
    });
  return with_type<type::i8, type::i32, type::f32>(given.item, [&]<class T>(T) {
    using level = decltype(T{} + 0);
    return prepared([=](void* scratch, size_t& bytes, cudaStream_t stream) {
      return cub::DeviceHistogram::HistogramEven(scratch, bytes, static_cast<const T*>(given.in),
                                                 static_cast<uint32_t*>(given.out), how.count + 1, level(0),
                                                 level(how.count), static_cast<int>(given.items), stream);
    });
  });
}

}  // namespace bench::peer
