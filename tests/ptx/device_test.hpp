// Tests whose checks are made inside a kernel.
#pragma once

#include <cuda_runtime.h>
#include <gtest/gtest.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>

namespace device_test {

static __device__ int failures = 0;

static __device__ __noinline__ void fail(const char* file, int line, const char* condition) {
  if (atomicAdd(&failures, 1) < 8) {
    printf("%s:%d: block %u, thread %u: %s\n", file, line, blockIdx.x, threadIdx.x, condition);
  }
}

/// Polls until `done()`, giving up after about a second.
template <class Done>
__device__ bool eventually(Done done) {
  for (const long long start = clock64(); clock64() - start < 2'000'000'000;) {
    if (done()) return true;
  }
  return false;
}

/// Runs a kernel on `blocks` blocks, which form one cluster, and fails the test if any of its checks fail.
template <class... Parameters, class... Arguments>
static void run(void (*kernel)(Parameters...), unsigned blocks, dim3 threads, Arguments... arguments) {
  cudaLaunchAttribute cluster{};
  cluster.id = cudaLaunchAttributeClusterDimension;
  cluster.val.clusterDim = {blocks, 1, 1};
  const cudaLaunchConfig_t config{blocks, threads, 0, nullptr, &cluster, blocks > 1 ? 1U : 0U};

  int failed = 0;
  const cudaError_t loaded = cudaMemcpyToSymbol(failures, &failed, sizeof failed);
  if (loaded == cudaErrorNoKernelImageForDevice) GTEST_SKIP() << "built for another GPU";
  ASSERT_EQ(loaded, cudaSuccess);
  ASSERT_EQ(cudaLaunchKernelEx(&config, kernel, arguments...), cudaSuccess);

  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
  while (cudaStreamQuery(nullptr) == cudaErrorNotReady) {
    if (std::chrono::steady_clock::now() < deadline) continue;
    std::fputs("The kernel hangs.\n", stderr);
    std::_Exit(1);
  }
  ASSERT_EQ(cudaMemcpyFromSymbol(&failed, failures, sizeof failed), cudaSuccess);
  EXPECT_EQ(failed, 0) << "checks failed in the kernel";
}

}  // namespace device_test

#define DEVICE_CHECK(...) ((__VA_ARGS__) ? void() : device_test::fail(__FILE__, __LINE__, #__VA_ARGS__))

// A test whose body is a kernel.
#define DEVICE_TEST(suite, name, blocks, threads)                       \
  __global__ void suite##name();                                        \
  TEST(suite, name) { device_test::run(suite##name, blocks, threads); } \
  __global__ void suite##name()
