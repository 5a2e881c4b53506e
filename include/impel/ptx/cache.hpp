// Cache control: prefetch, discard and createpolicy.
#pragma once

#include <impel/ptx/detail/operand.hpp>

namespace impel::ptx {

// Each starts to fetch the line that holds `pointer`, which is in global memory.
#define IMPEL_PTX_PREFETCH(oldest, name, instruction)                                   \
  template <int = 0>                                                                    \
  IMPEL_DEVICE void name(const void* pointer) {                                         \
    IMPEL_PTX_NEEDS(oldest, instruction);                                               \
    asm volatile(instruction " [%0];" : : "l"(detail::address(space_global, pointer))); \
  }
IMPEL_PTX_PREFETCH(75, prefetch_L1, "prefetch.global.L1")
IMPEL_PTX_PREFETCH(75, prefetch_L2, "prefetch.global.L2")
IMPEL_PTX_PREFETCH(80, prefetch_L2_evict_last, "prefetch.global.L2::evict_last")
IMPEL_PTX_PREFETCH(80, prefetch_L2_evict_normal, "prefetch.global.L2::evict_normal")
#undef IMPEL_PTX_PREFETCH

/// Starts to fetch a `CUtensorMap`, which may be a kernel parameter or in constant or global memory.
template <int = 0>
IMPEL_DEVICE void prefetch_tensormap(const void* tensor_map) {
  IMPEL_PTX_NEEDS(90, "prefetch.tensormap");
  asm volatile("prefetch.tensormap [%0];" : : "l"(tensor_map));
}

/// Lets L2 drop an aligned 128-byte line of global memory without writing it back.
template <int = 0>
IMPEL_DEVICE void discard_L2(void* line) {
  IMPEL_PTX_NEEDS(80, "discard.L2");
  asm volatile("discard.global.L2 [%0], 128;" : : "l"(detail::address(space_global, line)) : "memory");
}

// Each returns a policy for the `L2_cache_hint` instructions, which gives its eviction priority to a
// `fraction`, in (0, 1], of their accesses.
#define IMPEL_PTX_POLICY(priority)                                                                \
  template <int = 0>                                                                              \
  [[nodiscard]] IMPEL_DEVICE uint64_t createpolicy_fractional_L2_##priority(float fraction = 1) { \
    IMPEL_PTX_NEEDS(80, "createpolicy");                                                          \
    uint64_t policy;                                                                              \
    asm("createpolicy.fractional.L2::" #priority ".b64 %0, %1;" : "=l"(policy) : "f"(fraction));  \
    return policy;                                                                                \
  }
IMPEL_PTX_POLICY(evict_first)
IMPEL_PTX_POLICY(evict_normal)
IMPEL_PTX_POLICY(evict_last)
IMPEL_PTX_POLICY(evict_unchanged)
#undef IMPEL_PTX_POLICY

}  // namespace impel::ptx
