#include <thrust/execution_policy.h>
#include <thrust/mr/allocator.h>
#include <thrust/mr/disjoint_pool.h>
#include <thrust/mr/new.h>
#include <thrust/reduce.h>
#include <thrust/system/cuda/memory_resource.h>

#include <cub/device/device_reduce.cuh>

#include "prepared.cuh"

namespace bench::peer {

struct add_floats {
  __device__ float operator()(float a, float b) const { return a + b; }
};

struct whole_side {
  template <class T, op Operation>
  static run make(const problem& given) {
    return prepared(
        [in = static_cast<const T*>(given.in), out = static_cast<result_t<T, Operation>*>(given.out),
         items = static_cast<int>(given.items)](void* scratch, size_t& bytes, cudaStream_t stream) {
          if constexpr (Operation == op::min) {
            return cub::DeviceReduce::Min(scratch, bytes, in, out, items, stream);
          } else if constexpr (is_half<T>) {
            return cub::DeviceReduce::Reduce(scratch, bytes, in, out, items, add_floats{}, 0.f, stream);
          } else {
            return cub::DeviceReduce::Sum(scratch, bytes, in, out, items, stream);
          }
        });
  }
};

run whole(const problem& given) {
  if (given.operation != op::argmax) return sum_or_min<whole_side>(given);
  return with_type<type::i8, type::f32>(given.item, [&]<class T>(T) -> run {
    return prepared([=](void* scratch, size_t& bytes, cudaStream_t stream) {
      return cub::DeviceReduce::ArgMax(scratch, bytes, static_cast<const T*>(given.in),
                                       static_cast<T*>(given.out), static_cast<int64_t*>(given.out) + 1,
                                       given.items, stream);
    });
  });
}

run blocking(const problem& given) {
  using pool = thrust::mr::disjoint_unsynchronized_pool_resource<thrust::cuda::memory_resource,
                                                                 thrust::mr::new_delete_resource>;
  return
      [=, in = static_cast<const float*>(given.in), cache = std::make_shared<pool>()](cudaStream_t stream) {
        *static_cast<float*>(given.out) =
            given.caching ? thrust::reduce(thrust::cuda::par(cache.get()).on(stream), in, in + given.items)
                          : thrust::reduce(thrust::cuda::par.on(stream), in, in + given.items);
      };
}

run enqueue(const problem& given) {
  return [=, in = static_cast<const float*>(given.in)](cudaStream_t stream) {
    thrust::reduce_into(thrust::cuda::par_nosync.on(stream), in, in + given.items,
                        static_cast<float*>(given.out));
  };
}

}  // namespace bench::peer
