// Allocates and fills the DEVICE system's memory. Nothing here launches a kernel, so libraries built for
// different architectures can share it.
#pragma once

#include <impel/core/bits.hpp>
#include <impel/iterator/device_ptr.hpp>

#if IMPEL_DEVICE_IS_CUDA
#include <impel/gpu/runtime/context.hpp>
#endif

#include <memory>
#include <vector>

namespace impel::detail::inline IMPEL_MEMORY_NAMESPACE {

inline constexpr const char* vector_call = "impel::device_vector";

#if IMPEL_DEVICE_IS_CUDA

struct free_device_memory {
  // At exit the runtime may be gone already, and the memory with it.
  void operator()(void* memory) const { gpu::ignore(cudaFree(memory)); }
};

inline void* allocate_device_memory(size_t bytes) {
  return gpu::context::current(vector_call).with_room(vector_call, bytes, [&](void** memory) {
    return cudaMalloc(memory, bytes);
  });
}

#else

inline constexpr std::align_val_t device_alignment{256};

struct free_device_memory {
  void operator()(void* memory) const { operator delete(memory, device_alignment); }
};

inline void* allocate_device_memory(size_t bytes) { return operator new(bytes, device_alignment); }

#endif

/// Sends a few copies of `value`, then doubles them in place.
template <class T>
void fill_device_memory(T* items, size_t count, const T& value) {
  size_t done = least(count, ceil_div<size_t>(1 << 16, sizeof(T)));
  const std::vector<slots<T>> first(done, bits_as<slots<T>>(value));
  copy_device_bytes(vector_call, items, first.data(), done * sizeof(T));
  for (; done < count; done *= 2)
    copy_device_bytes(vector_call, items + done, items, least(done, count - done) * sizeof(T));
}

}  // namespace impel::detail::inline IMPEL_MEMORY_NAMESPACE
