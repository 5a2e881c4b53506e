// shfl.sync: each lane in `mask` reads a 32-bit value from another.
#pragma once

#include <impel/ptx/detail/operand.hpp>

namespace impel::ptx {

// `lane` is the source lane (idx), the distance to it (up, down) or the bits to flip (bfly). For groups of
// `width` lanes, `clamp_and_segment` is `(32 - width) << 8`, plus 31 in every mode but up. A lane whose
// source is out of range keeps its own value, and gets `in_range == false`.
#define IMPEL_PTX_SHFL(mode)                                                                             \
  template <detail::sized<4> T>                                                                          \
  [[nodiscard]] IMPEL_DEVICE T shfl_sync_##mode(T value, bool& in_range, uint32_t lane,                  \
                                                uint32_t clamp_and_segment, uint32_t mask) {             \
    uint32_t result, found;                                                                              \
    asm volatile("{ .reg .pred p; shfl.sync." #mode ".b32 %0|p, %2, %3, %4, %5; selp.b32 %1, 1, 0, p; }" \
                 : "=r"(result), "=r"(found)                                                             \
                 : "r"(detail::to_bits(value)), "r"(lane), "r"(clamp_and_segment), "r"(mask));           \
    in_range = found != 0;                                                                               \
    return detail::from_bits<T>(result);                                                                 \
  }                                                                                                      \
  template <detail::sized<4> T>                                                                          \
  [[nodiscard]] IMPEL_DEVICE T shfl_sync_##mode(T value, uint32_t lane, uint32_t clamp_and_segment,      \
                                                uint32_t mask) {                                         \
    bool in_range;                                                                                       \
    return ptx::shfl_sync_##mode(value, in_range, lane, clamp_and_segment, mask);                        \
  }
IMPEL_PTX_SHFL(idx)
IMPEL_PTX_SHFL(up)
IMPEL_PTX_SHFL(down)
IMPEL_PTX_SHFL(bfly)
#undef IMPEL_PTX_SHFL

}  // namespace impel::ptx
