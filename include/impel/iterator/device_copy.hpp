// Copies to, from and within device memory that the host waits for.
#pragma once

#include <impel/core/error.hpp>
#include <impel/core/scratch_allocator.hpp>

#include <cstring>

#if IMPEL_DEVICE_IS_CUDA
namespace impel::detail {

inline bool is_captured(const char* call, cudaStream_t stream) {
  cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  check(cudaStreamIsCapturing(stream, &status), call);
  return status != cudaStreamCaptureStatusNone;
}

/// Null is the legacy stream in every build. A wait would spoil a capture, so it is refused.
inline cudaStream_t stream_to_wait_for(const char* call, cudaStream_t stream) {
  if (stream == nullptr) return cudaStreamLegacy;
  if (is_captured(call, stream)) refuse(call, "a transfer waits, so it cannot be captured in a graph");
  return stream;
}

}  // namespace impel::detail
#endif

namespace impel::inline IMPEL_MEMORY_NAMESPACE {

/// Copies bytes to, from or within device memory, and returns when they have arrived.
inline void copy_device_bytes([[maybe_unused]] const char* call, void* to, const void* from, size_t bytes,
                              [[maybe_unused]] stream_handle stream = nullptr) {
  if (bytes == 0) return;
#if IMPEL_DEVICE_IS_CUDA
  stream = detail::stream_to_wait_for(call, stream);
  detail::check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream), call);
  detail::check(cudaStreamSynchronize(stream), call);
#else
  std::memcpy(to, from, bytes);
#endif
}

}  // namespace impel::inline IMPEL_MEMORY_NAMESPACE
