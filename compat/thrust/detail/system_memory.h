// Each system's pointers, memory resources and allocators.
#pragma once

#include <thrust/detail/temporary_buffer.h>
#include <thrust/mr/allocator.h>

IMPEL_THRUST_BEGIN

namespace detail {

template <class Pointer>
using heap_resource = mr::fancy_pointer_resource<mr::new_delete_resource, Pointer>;

#if IMPEL_DEVICE_IS_CUDA
/// Its host memory is pinned.
template <impel::memory_kind Memory, class Pointer>
class cuda_resource final : public mr::memory_resource<Pointer> {
 public:
  Pointer do_allocate(size_t bytes, size_t alignment = THRUST_MR_DEFAULT_ALIGNMENT) override {
    constexpr const char* name = "thrust::cuda::memory_resource";
    impel::detail::require(alignment <= impel::detail::device_alignment, name,
                           "CUDA's memory is aligned to 256 bytes");
    return Pointer(detail::with_thrust_errors([&] {
      if (Memory != impel::memory_kind::host)
        return impel::detail::allocate_memory(Memory, impel::detail::most(bytes, 1), nullptr);
      void* memory = nullptr;
      impel::detail::check_allocation(cudaHostAlloc(&memory, bytes, cudaHostAllocDefault), name, bytes);
      return memory;
    }));
  }

  void do_deallocate(Pointer memory, size_t, size_t) override {
    if (Memory == impel::memory_kind::host) return impel::gpu::ignore(cudaFreeHost(memory.get()));
    impel::detail::free_memory(Memory, memory.get(), nullptr);
  }
};

template <class Pointer>
using gpu_resource = cuda_resource<impel::memory_kind::device, Pointer>;
template <class Pointer>
using managed_resource = cuda_resource<impel::memory_kind::universal, Pointer>;
template <class Pointer>
using pinned_resource = cuda_resource<impel::memory_kind::host, Pointer>;
#endif

}  // namespace detail

// NOLINTBEGIN(bugprone-macro-parentheses)
#define IMPEL_THRUST_SYSTEM_MEMORY(name, own, universal, pinned)                                 \
  namespace system::name {                                                                       \
  template <class T>                                                                             \
  using pointer = thrust::pointer<T, tag>;                                                       \
  template <class T>                                                                             \
  using reference = typename pointer<T>::reference;                                              \
  template <class T>                                                                             \
  using universal_pointer = thrust::pointer<T, tag, std::add_lvalue_reference_t<T>>;             \
  template <class T>                                                                             \
  using universal_host_pinned_pointer = universal_pointer<T>;                                    \
                                                                                                 \
  using memory_resource = thrust::detail::own<pointer<void>>;                                    \
  using universal_memory_resource = thrust::detail::universal<universal_pointer<void>>;          \
  using universal_host_pinned_memory_resource = thrust::detail::pinned<universal_pointer<void>>; \
                                                                                                 \
  template <class T>                                                                             \
  using allocator = mr::stateless_resource_allocator<T, memory_resource>;                        \
  template <class T>                                                                             \
  using universal_allocator = mr::stateless_resource_allocator<T, universal_memory_resource>;    \
  template <class T>                                                                             \
  using universal_host_pinned_allocator =                                                        \
      mr::stateless_resource_allocator<T, universal_host_pinned_memory_resource>;                \
                                                                                                 \
  template <class T = void>                                                                      \
  IMPEL_HOST_DEVICE pointer<T> malloc(size_t count) {                                            \
    return thrust::malloc<T>(tag{}, count);                                                      \
  }                                                                                              \
  template <class T>                                                                             \
  IMPEL_HOST_DEVICE void free(pointer<T> memory) {                                               \
    thrust::free(tag{}, memory);                                                                 \
  }                                                                                              \
  }
// NOLINTEND(bugprone-macro-parentheses)
IMPEL_THRUST_SYSTEM_MEMORY(cpp, heap_resource, heap_resource, heap_resource)
IMPEL_THRUST_SYSTEM_MEMORY(omp, heap_resource, heap_resource, heap_resource)
IMPEL_THRUST_SYSTEM_MEMORY(tbb, heap_resource, heap_resource, heap_resource)
#if IMPEL_DEVICE_IS_CUDA
IMPEL_THRUST_SYSTEM_MEMORY(cuda, gpu_resource, managed_resource, pinned_resource)
#endif
#undef IMPEL_THRUST_SYSTEM_MEMORY

#if IMPEL_DEVICE_IS_CUDA
namespace system::cuda::detail {

/// A resource over the caller's own pair of functions, as in Thrust's example of a global vector.
template <cudaError_t (*Allocate)(void**, size_t), cudaError_t (*Free)(void*), class Pointer>
class cuda_memory_resource final : public mr::memory_resource<Pointer> {
 public:
  Pointer do_allocate(size_t bytes, size_t = THRUST_MR_DEFAULT_ALIGNMENT) override {
    void* memory = nullptr;
    thrust::detail::with_thrust_errors([&] {
      impel::detail::check_allocation(Allocate(&memory, bytes), "thrust::cuda_memory_resource", bytes);
    });
    return Pointer(memory);
  }

  void do_deallocate(Pointer memory, size_t, size_t) override {
    impel::gpu::ignore(Free(thrust::raw_pointer_cast(memory)));
  }
};

}  // namespace system::cuda::detail
#endif

using host_memory_resource = system::IMPEL_THRUST_HOST::memory_resource;
using device_memory_resource = system::IMPEL_THRUST_DEVICE::memory_resource;
using system::IMPEL_THRUST_DEVICE::universal_allocator;
using system::IMPEL_THRUST_DEVICE::universal_host_pinned_allocator;
using system::IMPEL_THRUST_DEVICE::universal_host_pinned_memory_resource;
using system::IMPEL_THRUST_DEVICE::universal_memory_resource;

template <class T>
using universal_ptr = system::IMPEL_THRUST_DEVICE::universal_pointer<T>;
template <class T>
using universal_host_pinned_ptr = universal_ptr<T>;

template <class Upstream>
using device_ptr_memory_resource = mr::fancy_pointer_resource<Upstream, device_ptr<void>>;

template <class T>
class device_allocator
    : public mr::stateless_resource_allocator<T, device_ptr_memory_resource<device_memory_resource>> {
 public:
  template <class Other>
  struct rebind {
    using other = device_allocator<Other>;
  };

  device_allocator() = default;
  template <class Other>
  IMPEL_HOST_DEVICE device_allocator(const device_allocator<Other>& other)
      : device_allocator::stateless_resource_allocator(other) {}
};

IMPEL_THRUST_END
