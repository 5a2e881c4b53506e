// match.sync: compares the bits of one value from each lane in `mask`.
#pragma once

#include <impel/ptx/detail/operand.hpp>

namespace impel::ptx {

#define IMPEL_PTX_MATCH(mode)                                                                    \
  template <detail::sized<4, 8> T>                                                               \
  [[nodiscard]] IMPEL_DEVICE uint32_t match_##mode##_sync(T value, uint32_t mask) {              \
    const auto bits = detail::to_bits(value);                                                    \
    uint32_t lanes;                                                                              \
    if constexpr (sizeof(T) == 4) {                                                              \
      asm volatile("match." #mode ".sync.b32 %0, %1, %2;" : "=r"(lanes) : "r"(bits), "r"(mask)); \
    } else {                                                                                     \
      asm volatile("match." #mode ".sync.b64 %0, %1, %2;" : "=r"(lanes) : "l"(bits), "r"(mask)); \
    }                                                                                            \
    return lanes;                                                                                \
  }

/// The lanes whose value matches this lane's.
IMPEL_PTX_MATCH(any)

/// `mask` if all the values match, otherwise 0.
IMPEL_PTX_MATCH(all)

#undef IMPEL_PTX_MATCH

}  // namespace impel::ptx
