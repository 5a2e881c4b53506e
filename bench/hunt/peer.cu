// CCCL's side of the hunt, for the item type HUNT_ITEM.
#define THRUST_FORCE_32_BIT_OFFSET_TYPE  // the hunt's sizes fit, and it halves Thrust's kernels
#include "ported.cuh"

namespace bench::hunt {

run peer_cub(const arguments<item>& a) { return by_cub(a); }

run peer_thrust(const arguments<item>& a) {
  return [a, scratch = recycled()](cudaStream_t stream) mutable {
    thrust_call(thrust::cuda::par(scratch).on(stream), a);
  };
}

}  // namespace bench::hunt
