#pragma once

#include <thrust/detail/system_memory.h>
#include <thrust/host_vector.h>

IMPEL_THRUST_BEGIN

IMPEL_THRUST_VECTOR(device_vector, device_allocator)

// NOLINTBEGIN(bugprone-macro-parentheses)
#define IMPEL_THRUST_SYSTEM_VECTORS(name)                                                                  \
  namespace system::name {                                                                                 \
  template <class T, class Allocator = allocator<T>>                                                       \
  using vector = thrust::detail::vector_base<T, Allocator>;                                                \
  template <class T, class Allocator = universal_allocator<T>>                                             \
  using universal_vector = thrust::detail::vector_base<T, Allocator>;                                      \
  template <class T>                                                                                       \
  using universal_host_pinned_vector = thrust::detail::vector_base<T, universal_host_pinned_allocator<T>>; \
  }
// NOLINTEND(bugprone-macro-parentheses)
IMPEL_THRUST_SYSTEM_VECTORS(cpp)
IMPEL_THRUST_SYSTEM_VECTORS(omp)
IMPEL_THRUST_SYSTEM_VECTORS(tbb)
#if IMPEL_DEVICE_IS_CUDA
IMPEL_THRUST_SYSTEM_VECTORS(cuda)
#endif
#undef IMPEL_THRUST_SYSTEM_VECTORS

using system::IMPEL_THRUST_DEVICE::universal_host_pinned_vector;
using system::IMPEL_THRUST_DEVICE::universal_vector;

IMPEL_THRUST_END
