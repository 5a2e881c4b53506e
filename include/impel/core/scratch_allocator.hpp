// A caller's source of scratch memory.
#pragma once

#include <impel/core/std.hpp>

struct CUstream_st;

namespace impel {

/// The same type as `cudaStream_t`.
using stream_handle = CUstream_st*;

template <class A>
concept stream_ordered_allocator = requires(A& allocator, size_t bytes, stream_handle stream) {
  allocator.deallocate(allocator.allocate(bytes, stream), bytes, stream);
};

/// Hands out bytes of device memory. One that takes a stream is given the call's.
template <class A>
concept scratch_allocator = stream_ordered_allocator<A> || requires(A& allocator, size_t bytes) {
  allocator.deallocate(allocator.allocate(bytes), bytes);
};

namespace detail {

/// One block that holds all the scratch memory of a call. With no memory, the call only finds its size.
struct scratch_loan {
  char* memory = nullptr;
  size_t bytes = 0;
  size_t used = 0;
};

/// Refers to any such allocator, so that the code which launches kernels is compiled once for all of them.
struct allocator_ref {
  void* allocator = nullptr;
  void* (*allocate)(void*, size_t, stream_handle) = nullptr;
  void (*deallocate)(void*, void*, size_t, stream_handle) = nullptr;
  scratch_loan* loan = nullptr;  ///< in place of an allocator
  bool portable = false;         ///< plans ignore the size of the GPU, so that all GPUs group sums alike

  static allocator_ref to(const allocator_ref& given) { return given; }

  template <scratch_allocator A>
  static allocator_ref to(A& given) {
    constexpr auto take = [](void* self, size_t bytes, [[maybe_unused]] stream_handle stream) {
      if constexpr (stream_ordered_allocator<A>) {
        return static_cast<A*>(self)->allocate(bytes, stream);
      } else {
        return static_cast<A*>(self)->allocate(bytes);
      }
    };
    using pointer = decltype(take(nullptr, 0, nullptr));
    return {const_cast<lib::remove_const_t<A>*>(&given),
            [](void* self, size_t bytes, stream_handle stream) -> void* {
              return decltype(take){}(self, bytes, stream);
            },
            [](void* self, void* memory, size_t bytes, [[maybe_unused]] stream_handle stream) {
              if constexpr (stream_ordered_allocator<A>) {
                static_cast<A*>(self)->deallocate(static_cast<pointer>(memory), bytes, stream);
              } else {
                static_cast<A*>(self)->deallocate(static_cast<pointer>(memory), bytes);
              }
            }};
  }
};

}  // namespace detail
}  // namespace impel
