// A warp reduction for each special path, and the kernels of each engine. instructions.cpp reads their PTX.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <impel/reduce.hpp>
#include <impel/warp.hpp>

using namespace impel;

/// Shaped like `std::complex<float>`.
struct complex {
  using value_type = float;
  float parts[2];

  __device__ float real() const { return parts[0]; }
  __device__ float imag() const { return parts[1]; }
};

struct large {
  int words[80];

  __device__ large operator+(large other) const { return other.words[7] += words[3], other; }
};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WARP(name, type, width, op)                                       \
  extern "C" __global__ void warp_##name(type* values) {                  \
    values[threadIdx.x] = warp::reduce<width>(values[threadIdx.x], op{}); \
  }
// NOLINTEND(bugprone-macro-parentheses)

WARP(sum_i16, int16_t, 32, plus)
WARP(sum_i32, int32_t, 32, plus)
WARP(min_i32, int32_t, 32, minimum)
WARP(max_u32, uint32_t, 32, maximum)
WARP(and_u8, uint8_t, 32, bit_and)
WARP(or_u32, uint32_t, 32, bit_or)
WARP(xor_u64, uint64_t, 32, bit_xor)
WARP(sum_i64, int64_t, 32, plus)
WARP(min_i64, int64_t, 32, minimum)
WARP(sum_i128, __int128_t, 32, plus)
WARP(max_i128, __int128_t, 32, maximum)
WARP(min_f32, float, 32, minimum)
WARP(max_f32, float, 32, maximum)
WARP(max_f64, double, 32, maximum)
WARP(sum_f64, double, 32, plus)
WARP(sum_f16, __half, 32, plus<__half>)
WARP(min_f16, __half, 8, minimum)
WARP(sum_f16x2, __half2, 32, plus<__half2>)
WARP(max_f16x2, __half2, 32, maximum)
WARP(sum_bf16, __nv_bfloat16, 32, plus<__nv_bfloat16>)
WARP(sum_bf16x2, __nv_bfloat162, 32, plus<__nv_bfloat162>)
WARP(min_bf16x2, __nv_bfloat162, 32, minimum)
WARP(sum_i16x2, short2, 32, plus)
WARP(min_i16x2, short2, 32, minimum)
WARP(max_u16x2, ushort2, 32, maximum)
WARP(sum_f32x2, float2, 32, plus)
WARP(sum_complex, complex, 32, plus)
WARP(sum_f32, float, 7, plus)
WARP(sum_large, large, 32, plus)

extern "C" __global__ void warp_min_f128([[maybe_unused]] void* values) {
#if __CUDA_ARCH__ >= 1000
  __float128& value = static_cast<__float128*>(values)[threadIdx.x];
  value = warp::reduce(value, minimum{});
#endif
}

void launch_each_engine(const int* items, const int (&begins)[9], const int (&ends)[9], int* out) {
  reduce_into(par, items, items + 1, out);
  segmented_reduce(par, items, segments::fixed(1, 1), out);
  segmented_reduce(par, items, segments::bounds(begins, ends), out);
}

void launch_with_special_arithmetic(const int8_t* bytes, const __half* halves, const float* floats,
                                    float* out) {
  reduce_into(par, bytes, bytes + 1, reinterpret_cast<int*>(out));
  min_into(par, halves, halves + 1, out);
  max_into(par, floats, floats + 1, out);
}
