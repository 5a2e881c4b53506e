// Tells the GPU that some memory's contents no longer matter.
#pragma once

#include <impel/memory/address_space.hpp>
#include <impel/memory/align.hpp>

#ifdef __CUDACC__
#include <impel/ptx/cache.hpp>
#endif

namespace impel {

/// Lets L2 drop the 128-byte lines that lie wholly in the range, which saves writing them back. Their
/// contents become indeterminate. It does nothing on the host, before sm_80, or outside global memory.
IMPEL_HOST_DEVICE void discard_memory([[maybe_unused]] volatile void* pointer,
                                      [[maybe_unused]] size_t bytes) noexcept {
#if __CUDA_ARCH__ >= 800
  if (!device::is_address_from(pointer, device::address_space::global)) return;
  constexpr size_t line_bytes = 128;
  char* const first = static_cast<char*>(const_cast<void*>(pointer));
  char* const last = impel::align_down(first + bytes, line_bytes);
  for (char* line = impel::align_up(first, line_bytes); line < last; line += line_bytes)
    ptx::discard_L2(line);
#endif
}

}  // namespace impel
