// Reports of CUDA errors, which CUB_STDERR and the CUB_DEBUG_ macros turn on.
#pragma once

#include <cub/config.cuh>

#ifndef __CUDACC_RTC__
#include <cuda_runtime_api.h>

#include <cstdio>
#include <cstdlib>

#if defined(CUB_DEBUG_ALL) && !defined(CUB_DEBUG_SYNC)
#define CUB_DEBUG_SYNC
#endif
#if defined(CUB_DEBUG_SYNC) && !defined(CUB_DEBUG_LOG)
#define CUB_DEBUG_LOG
#endif
#if (defined(DEBUG) || defined(_DEBUG) || defined(CUB_DEBUG_LOG)) && !defined(CUB_STDERR)
#define CUB_STDERR
#endif

CUB_NAMESPACE_BEGIN

/// Returns `error`, or else the one that is pending. None is pending afterwards.
IMPEL_HOST_DEVICE cudaError_t Debug(cudaError_t error, [[maybe_unused]] const char* file,
                                    [[maybe_unused]] int line) {
#if !IMPEL_DEVICE_PASS
  const cudaError_t pending = cudaGetLastError();
  if (error == cudaSuccess) error = pending;
#endif
#ifdef CUB_STDERR
  if (error == cudaSuccess) return error;
#if IMPEL_DEVICE_PASS
  printf("CUDA error %d [%s, %d]\n", error, file, line);
#else
  std::fprintf(stderr, "CUDA error %d [%s, %d]: %s\n", error, file, line, cudaGetErrorString(error));
#endif
#endif
  return error;
}

CUB_NAMESPACE_END

#ifndef CubDebug
#define CubDebug(e) CUB_NS_QUALIFIER::Debug((cudaError_t)(e), __FILE__, __LINE__)
#endif
#ifndef CubDebugExit
#define CubDebugExit(e) \
  if (CubDebug(e)) {    \
    ::std::exit(1);     \
  }
#endif
#endif

#ifndef _CubLog
#define _CubLog(...) printf(__VA_ARGS__)  // NOLINT(bugprone-reserved-identifier)
#endif
