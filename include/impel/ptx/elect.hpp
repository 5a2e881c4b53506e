// elect.sync: picks one of the lanes in `mask`.
#pragma once

#include <impel/ptx/detail/target.hpp>

namespace impel::ptx {

/// True in exactly one lane, which is always the same one for a given mask.
template <int = 0>
[[nodiscard]] IMPEL_DEVICE bool elect_sync(uint32_t mask) {
  IMPEL_PTX_NEEDS(90, "elect.sync");
  uint32_t elected;
  asm volatile("{ .reg .pred p; elect.sync _|p, %1; selp.b32 %0, 1, 0, p; }" : "=r"(elected) : "r"(mask));
  return elected != 0;
}

}  // namespace impel::ptx
