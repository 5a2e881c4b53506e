// Scratch memory in stream order, from a private pool.
#pragma once

#include <impel/core/error.hpp>

namespace impel::gpu::inline IMPEL_MEMORY_NAMESPACE {

/// While this lives, the thread's calls cannot spoil a graph capture that they are no part of.
class beside_captures {
 public:
  beside_captures() { cudaThreadExchangeStreamCaptureMode(&mode_); }
  ~beside_captures() { cudaThreadExchangeStreamCaptureMode(&mode_); }
  beside_captures(const beside_captures&) = delete;
  beside_captures& operator=(const beside_captures&) = delete;

 private:
  cudaStreamCaptureMode mode_ = cudaStreamCaptureModeRelaxed;
};

/// For clean-up, which has nobody to report to. It leaves no error pending.
inline void ignore(cudaError_t code) noexcept {
  if (code != cudaSuccess) cudaGetLastError();
}

/// Where pools are in use, the driver (580, at least) can hang a thread that ends while its own stream has
/// work. So a thread that has left any there waits for that stream as it ends.
class thread_end {
 public:
  static void wait_for(cudaStream_t stream) noexcept {
    if (stream != cudaStreamPerThread) return;
    int device = 0;
    ignore(cudaGetDevice(&device));
    thread_local thread_end own;
    own.devices_ |= uint64_t{1} << device % 64;
  }

  ~thread_end() {
    const beside_captures guard;
    for (int device = 0; device < 64; ++device) {
      if (devices_ >> device & 1)
        ignore(cudaSetDevice(device)), ignore(cudaStreamSynchronize(cudaStreamPerThread));
    }
  }

 private:
  uint64_t devices_ = 0;
};

class pool {
 public:
  /// What stays mapped when a stream is synchronised, at first. CUDA's default pool keeps nothing, and
  /// remapping is slow.
  static constexpr uint64_t kept_bytes = uint64_t{256} << 20;

  /// Without `stream_ordered`, memory comes from `cudaMalloc`, and returning it waits for the device.
  pool(const char* call, int device, bool stream_ordered) {
    if (!stream_ordered) return;
    cudaMemPoolProps properties{};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    properties.location.id = device;
    detail::check(cudaMemPoolCreate(&handle_, &properties), call);
    keep(call, kept_bytes);
  }

  void keep(const char* call, uint64_t bytes) const {
    if (handle_)
      detail::check(cudaMemPoolSetAttribute(handle_, cudaMemPoolAttrReleaseThreshold, &bytes), call);
  }

  bool stream_ordered() const { return handle_ != nullptr; }

  cudaError_t allocate(void** memory, size_t bytes, cudaStream_t stream) const {
    if (handle_) thread_end::wait_for(stream);
    return handle_ ? cudaMallocFromPoolAsync(memory, bytes, handle_, stream) : cudaMalloc(memory, bytes);
  }

  void deallocate(void* memory, cudaStream_t stream) const noexcept {
    const beside_captures guard;
    if (handle_) thread_end::wait_for(stream);
    ignore(handle_ ? cudaFreeAsync(memory, stream) : cudaFree(memory));
  }

  void trim(const char* call) const {
    if (handle_) detail::check(cudaMemPoolTrimTo(handle_, 0), call);
  }

  size_t reserved_bytes(const char* call) const {
    uint64_t bytes = 0;
    if (handle_)
      detail::check(cudaMemPoolGetAttribute(handle_, cudaMemPoolAttrReservedMemCurrent, &bytes), call);
    return bytes;
  }

  /// The memory goes back to the system once all of it is freed.
  void destroy() const noexcept {
    if (handle_) ignore(cudaMemPoolDestroy(handle_));
  }

 private:
  cudaMemPool_t handle_ = nullptr;
};

}  // namespace impel::gpu::inline IMPEL_MEMORY_NAMESPACE
