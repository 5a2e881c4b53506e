// Times a warp reduction alone: its values come from registers.
#pragma once

#include "types.cuh"

namespace bench {

inline constexpr int warp_block = 256;

/// `Reduce` gives the first lane of each group of `Width` its group's result.
template <class T, int Width, class Reduce>
__global__ void __launch_bounds__(warp_block) repeat_reduction(const T* in, T* out) {
  const int thread = blockIdx.x * warp_block + threadIdx.x;
  T value = in[thread];
  const T step = in[thread ^ 1];
  T total = step;
#pragma unroll 8
  for (int i = 0; i < warp_repeats; ++i) {
    total = total + Reduce{}(value);
    // Floats stay small, so that their sums are exact in any order.
    value = std::is_integral_v<T> || sizeof(T) == 16 ? T(value + step) : T(step - value);
  }
  if (thread % Width == 0) out[thread / Width] = total;
}

template <template <class, op, int> class Reduce>
struct warp_side {
  template <class T, op Operation>
  static run make(const problem& given) {
    auto* kernel = repeat_reduction<T, 32, Reduce<T, Operation, 32>>;
    if constexpr (Operation == op::sum) {
      if (given.segment_size == 8) kernel = repeat_reduction<T, 8, Reduce<T, Operation, 8>>;
    }
    return [=](cudaStream_t stream) {
      kernel<<<given.items / warp_repeats / warp_block, warp_block, 0, stream>>>(
          static_cast<const T*>(given.in), static_cast<T*>(given.out));
    };
  }
};

}  // namespace bench
