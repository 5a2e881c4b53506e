// Waiting for asynchronous calls, and the memory that Impel keeps between calls.
#pragma once

#include <impel/algorithm/policy.hpp>

#if IMPEL_DEVICE_IS_CUDA
#include <impel/gpu/runtime/context.hpp>
#endif

namespace impel {

/// What asynchronous calls found wrong with arguments that only the device could read.
enum class status { ok, bad_segments };

}  // namespace impel

namespace impel::inline IMPEL_BUILD_NAMESPACE {

/// Waits for the policy's stream. Returns, and clears, the status of the asynchronous calls made on it,
/// and of those in the graphs that the device has replayed.
template <class Allocator>
  requires execution_policy<device_policy<Allocator>>
[[nodiscard]] status synchronize([[maybe_unused]] const device_policy<Allocator>& policy) {
#if IMPEL_HAS_GPU_ENGINES
  gpu::call call("impel::synchronize", policy.stream, true);
  call.finish();
  if (call.take_faults()) return status::bad_segments;
#endif
  return status::ok;
}

/// The bytes of device memory that the current device's scratch pool holds, in use or not.
inline size_t pool_bytes() {
#if IMPEL_DEVICE_IS_CUDA
  return gpu::context::current("impel::pool_bytes").pool.reserved_bytes("impel::pool_bytes");
#else
  return 0;
#endif
}

/// Sets how much the current device's pool may keep when the host waits for a stream.
inline void set_pool_limit([[maybe_unused]] size_t bytes) {
#if IMPEL_DEVICE_IS_CUDA
  gpu::context::current("impel::set_pool_limit").pool.keep("impel::set_pool_limit", bytes);
#endif
}

/// Gives back to the system the scratch memory of the current device that no unfinished call needs.
inline void trim() {
#if IMPEL_DEVICE_IS_CUDA
  gpu::context::current("impel::trim").trim("impel::trim");
#endif
}

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
