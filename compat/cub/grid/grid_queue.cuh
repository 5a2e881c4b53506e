// Two counters in device memory, by which one kernel fills a queue and the next drains it.
#pragma once

#include <cub/util_debug.cuh>
#include <impel/simt/machine.hpp>

CUB_NAMESPACE_BEGIN

template <class Offset>
class GridQueue {
 public:
  IMPEL_HOST_DEVICE static size_t AllocationSize() { return 2 * sizeof(Offset); }

  IMPEL_HOST_DEVICE GridQueue(void* storage = nullptr) : counters_(static_cast<Offset*>(storage)) {}

  IMPEL_HOST_DEVICE cudaError_t FillAndResetDrain(Offset size, cudaStream_t stream = nullptr) {
    const cudaError_t code = set(counters_ + filled, size, stream);
    return code != cudaSuccess ? code : ResetDrain(stream);
  }
  IMPEL_HOST_DEVICE cudaError_t ResetFill(cudaStream_t stream = nullptr) {
    return set(counters_ + filled, 0, stream);
  }
  IMPEL_HOST_DEVICE cudaError_t ResetDrain(cudaStream_t stream = nullptr) {
    return set(counters_ + drained, 0, stream);
  }

  IMPEL_HOST_DEVICE cudaError_t FillSize(Offset& size, [[maybe_unused]] cudaStream_t stream = nullptr) {
#if IMPEL_DEVICE_PASS
    return size = counters_[filled], cudaSuccess;
#else
    return CubDebug(cudaMemcpyAsync(&size, counters_ + filled, sizeof size, cudaMemcpyDeviceToHost, stream));
#endif
  }

  /// Each returns where the caller's `count` items begin.
  IMPEL_DEVICE Offset Fill(Offset count) { return ::impel::simt::add(counters_ + filled, count); }
  IMPEL_DEVICE Offset Drain(Offset count) { return ::impel::simt::add(counters_ + drained, count); }

 private:
  static constexpr int filled = 0, drained = 1;

  IMPEL_HOST_DEVICE static cudaError_t set(Offset* counter, Offset value,
                                           [[maybe_unused]] cudaStream_t stream) {
#if IMPEL_DEVICE_PASS
    return *counter = value, cudaSuccess;
#else
    // Byte by byte, because a graph would make a copy from the stack long after this call.
    cudaError_t code = cudaMemsetAsync(counter, 0, sizeof value, stream);
    for (size_t i = 0; i < sizeof value && code == cudaSuccess; ++i) {
      if (const int byte = value >> 8 * i & 0xff)
        code = cudaMemsetAsync(reinterpret_cast<char*>(counter) + i, byte, 1, stream);
    }
    return CubDebug(code);
#endif
  }

  Offset* counters_;
};

CUB_NAMESPACE_END
