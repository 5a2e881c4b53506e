#include <cub/warp/warp_reduce.cuh>
#include <cuda/functional>

#include "../warp_kernel.cuh"

namespace bench::peer {

template <class T, op Operation, int Width>
struct reduce_lanes {
  __device__ T operator()(T value) const {
    using collective = cub::WarpReduce<T, Width>;
    __shared__ typename collective::TempStorage storage[warp_block / Width];
    if constexpr (Operation == op::sum) {
      return collective(storage[threadIdx.x / Width]).Sum(value);
    } else {
      return collective(storage[threadIdx.x / Width]).Reduce(value, cuda::minimum<>{});
    }
  }
};

run warp(const problem& given) { return sum_or_min<warp_side<reduce_lanes>>(given); }

}  // namespace bench::peer
