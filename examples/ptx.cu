// Sums an array with PTX instructions: a bulk copy brings each block's tile, an mbarrier says when it has
// landed, and redux.sync adds across each warp.
#include <cstdint>
#include <cstdio>
#include <impel/ptx.hpp>
#include <numeric>

constexpr int blocks = 64;
constexpr int threads = 256;

__global__ void sum([[maybe_unused]] const int* numbers, [[maybe_unused]] int* total) {
#if __CUDA_ARCH__ >= 900  // Without this guard, a build for an older GPU stops and asks for sm_90.
  namespace ptx = impel::ptx;
  __shared__ __align__(16) int tile[threads];
  __shared__ uint64_t landed;

  if (threadIdx.x == 0) {
    ptx::mbarrier_init(&landed, 1);
    ptx::fence_proxy_async(ptx::space_shared);  // shows the new barrier to the copy unit
    ptx::mbarrier_arrive_expect_tx(ptx::sem_release, ptx::scope_cta, ptx::space_shared, &landed, sizeof tile);
    ptx::cp_async_bulk(ptx::space_shared, ptx::space_global, tile, numbers + blockIdx.x * threads,
                       sizeof tile, &landed);
  }
  __syncthreads();
  while (!ptx::mbarrier_try_wait_parity(ptx::sem_acquire, ptx::scope_cta, &landed, 0)) {
  }

  const int warp_sum = ptx::redux_sync(ptx::op_add, tile[threadIdx.x], ~0U);
  if (ptx::elect_sync(~0U)) atomicAdd(total, warp_sum);
#endif
}

int main() {
  cudaFuncAttributes kernel{};
  if (cudaFuncGetAttributes(&kernel, sum) != cudaSuccess || kernel.ptxVersion < 90) {
    std::puts("This example needs a GPU with sm_90 or later, and a build for it.");
    return 77;
  }

  constexpr int count = blocks * threads;
  int* numbers = nullptr;
  cudaError_t error = cudaMallocManaged(&numbers, (count + 1) * sizeof(int));
  if (error == cudaSuccess) {
    std::iota(numbers, numbers + count, 1);
    numbers[count] = 0;
    sum<<<blocks, threads>>>(numbers, &numbers[count]);
    error = cudaDeviceSynchronize();
  }
  if (error != cudaSuccess) {
    std::puts(cudaGetErrorString(error));
    return 1;
  }

  const int total = numbers[count];
  cudaFree(numbers);
  std::printf("1 + 2 + ... + %d = %d\n", count, total);
  return total == count * (count + 1) / 2 ? 0 : 1;
}
