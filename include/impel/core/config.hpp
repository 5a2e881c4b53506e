// The macros that let one source compile under nvcc, NVRTC and a plain C++ compiler.
#pragma once

#if __cplusplus < 202002L
#error "Impel needs C++20: compile with -std=c++20"
#endif

#define IMPEL_VERSION_MAJOR 0
#define IMPEL_VERSION_MINOR 1
#define IMPEL_VERSION_PATCH 9

#ifdef __CUDACC__
#define IMPEL_DEVICE __device__ __forceinline__
#define IMPEL_HOST_DEVICE __host__ __device__ __forceinline__
#define IMPEL_OUT_OF_LINE __host__ __device__ __attribute__((noinline))
#else
#define IMPEL_DEVICE inline
#define IMPEL_HOST_DEVICE inline
#define IMPEL_OUT_OF_LINE
#endif

#ifdef __CUDA_ARCH__
#define IMPEL_DEVICE_PASS 1
#define IMPEL_UNROLL _Pragma("unroll")
#define IMPEL_NO_UNROLL _Pragma("unroll 1")
#define IMPEL_PRAGMA(text) _Pragma(#text)
#define IMPEL_UNROLL_BY(times) IMPEL_PRAGMA(unroll times)
#else
#define IMPEL_DEVICE_PASS 0
#define IMPEL_UNROLL
#define IMPEL_NO_UNROLL
#define IMPEL_UNROLL_BY(times)
#endif

// Goes before an IMPEL_HOST_DEVICE template whose arguments may work on only one of the two sides. In a
// class, nvcc drops a pragma that directly follows a friend class, or a function with `auto` parameters.
#if defined(__NVCC__) && !defined(__CUDACC_RTC__)
#define IMPEL_CALLS_ANYWHERE \
  static_assert(true);       \
  _Pragma("nv_exec_check_disable")
#else
#define IMPEL_CALLS_ANYWHERE
#endif
