// The kinds of memory that a vector can live in, and the allocators of those that a GPU can reach.
#pragma once

#include <impel/iterator/device_ptr.hpp>

#if IMPEL_DEVICE_IS_CUDA
#include <impel/gpu/runtime/context.hpp>
#endif

namespace impel {

enum class memory_kind { host, device, universal };

}  // namespace impel

namespace impel::detail::inline IMPEL_MEMORY_NAMESPACE {

constexpr const char* vector_name(memory_kind memory) {
  if (memory == memory_kind::host) return "impel::host_vector";
  return memory == memory_kind::device ? "impel::device_vector" : "impel::universal_vector";
}

/// The stream that orders the work of an allocator's vector.
template <class Allocator>
stream_handle stream_of([[maybe_unused]] const Allocator& allocator) {
  if constexpr (requires { stream_handle{allocator.stream()}; }) {
    return allocator.stream();
  } else {
    return nullptr;
  }
}

inline constexpr size_t device_alignment = 256;

#if IMPEL_DEVICE_IS_CUDA

inline void* allocate_memory(memory_kind memory, size_t bytes, cudaStream_t stream) {
  const char* call = vector_name(memory);
  gpu::context& context = gpu::context::current(call);
  if (memory == memory_kind::universal)
    return context.with_room(call, bytes,
                             [&](void** to) { return cudaMallocManaged(to, bytes, cudaMemAttachGlobal); });
  if (stream == nullptr)
    return context.with_room(call, bytes, [&](void** to) { return cudaMalloc(to, bytes); });

  int device = context.device;
  if (is_captured(call, stream)) {
    require(context.pool.stream_ordered(), call, "on a device without memory pools, it cannot be captured");
  } else {
    check(cudaStreamGetDevice(stream, &device), call);
  }
  require(device == context.device, call, "the stream does not belong to the current device");
  return context.allocate(call, bytes, stream);
}

/// Errors are dropped: at exit the runtime may be gone already, and the memory with it.
inline void free_memory(memory_kind memory, void* address, cudaStream_t stream) noexcept {
  const gpu::beside_captures guard;
  if (memory == memory_kind::device && stream != nullptr) {
    gpu::thread_end::wait_for(stream);
    const cudaError_t code = cudaFreeAsync(address, stream);
    gpu::ignore(code);
    if (code != cudaErrorNotSupported) return;  // which is the answer of a device without pools
  }
  gpu::ignore(cudaFree(address));
}

#else

inline void* allocate_memory(memory_kind, size_t bytes, stream_handle) {
  return operator new(bytes, std::align_val_t{device_alignment});
}

inline void free_memory(memory_kind, void* address, stream_handle) noexcept {
  operator delete(address, std::align_val_t{device_alignment});
}

#endif

}  // namespace impel::detail::inline IMPEL_MEMORY_NAMESPACE

namespace impel::inline IMPEL_MEMORY_NAMESPACE {

/// A standard allocator that also names a stream. With one, device memory comes from Impel's pool.
template <class T, memory_kind Memory>
class basic_allocator {
 public:
  using value_type = T;
  using pointer = std::conditional_t<Memory == memory_kind::device, device_ptr<T>, T*>;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;
  template <class U>
  struct rebind {
    using other = basic_allocator<U, Memory>;
  };

  basic_allocator() = default;
  /// Implicit, so that a vector takes a stream wherever it takes an allocator.
  template <class Stream>
    requires std::is_convertible_v<const Stream&, stream_handle>
  basic_allocator(const Stream& stream) : stream_(stream) {}
  template <class U>
  basic_allocator(const basic_allocator<U, Memory>& other) noexcept : stream_(other.stream()) {}

  stream_handle stream() const noexcept { return stream_; }

  pointer allocate(size_t count) const {
    static_assert(alignof(T) <= detail::device_alignment, "Device memory is aligned to 256 bytes");
    if (count > PTRDIFF_MAX / sizeof(T)) throw std::bad_array_new_length();
    return pointer(
        static_cast<T*>(detail::allocate_memory(Memory, detail::most(count * sizeof(T), 1), stream_)));
  }

  void deallocate(pointer items, size_t) const noexcept {
    detail::free_memory(Memory, impel::raw_pointer_cast(items), stream_);
  }

  friend bool operator==(const basic_allocator& a, const basic_allocator& b) {
    return a.stream_ == b.stream_;
  }

 private:
  stream_handle stream_ = nullptr;
};

template <class T>
using device_allocator = basic_allocator<T, memory_kind::device>;
template <class T>
using universal_allocator = basic_allocator<T, memory_kind::universal>;

}  // namespace impel::inline IMPEL_MEMORY_NAMESPACE
