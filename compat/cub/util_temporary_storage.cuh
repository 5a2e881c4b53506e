// Cuts one block of scratch memory into several, for code that follows CUB's two-call form.
#pragma once

#include <cub/util_debug.cuh>
#include <impel/core/bits.hpp>

#ifndef __CUDACC_RTC__
CUB_NAMESPACE_BEGIN
namespace detail {

/// With no `scratch`, it only finds `bytes`.
template <int Count>
IMPEL_HOST_DEVICE cudaError_t alias_temporaries(void* scratch, size_t& bytes, void* (&parts)[Count],
                                                const size_t (&sizes)[Count]) {
  constexpr size_t alignment = 256;
  size_t needed = alignment - 1;
  for (const size_t size : sizes) needed += ::impel::detail::round_up(size, alignment);
  if (scratch == nullptr) return bytes = needed, cudaSuccess;
  if (bytes < needed) return cudaErrorInvalidValue;

  char* next = static_cast<char*>(scratch) + -reinterpret_cast<::impel::uintptr_t>(scratch) % alignment;
  for (int i = 0; i < Count; next += ::impel::detail::round_up(sizes[i++], alignment)) parts[i] = next;
  return cudaSuccess;
}

}  // namespace detail
CUB_NAMESPACE_END
#endif
