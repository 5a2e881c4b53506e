// Bit and byte operations: prmt, bfind and bmsk.
#pragma once

#include <impel/ptx/detail/operand.hpp>

namespace impel::ptx {

// Picks four of the eight bytes of `low` (0 to 3) and `high` (4 to 7). Plain prmt takes a nibble of
// `selector` for each; the other modes choose among four fixed patterns by its two lowest bits.
#define IMPEL_PTX_PRMT(name, mode)                                               \
  template <detail::sized<4> T>                                                  \
  [[nodiscard]] IMPEL_DEVICE uint32_t name(T low, T high, uint32_t selector) {   \
    uint32_t picked;                                                             \
    asm("prmt.b32" mode " %0, %1, %2, %3;"                                       \
        : "=r"(picked)                                                           \
        : "r"(detail::to_bits(low)), "r"(detail::to_bits(high)), "r"(selector)); \
    return picked;                                                               \
  }
IMPEL_PTX_PRMT(prmt, "")
IMPEL_PTX_PRMT(prmt_f4e, ".f4e")
IMPEL_PTX_PRMT(prmt_b4e, ".b4e")
IMPEL_PTX_PRMT(prmt_rc8, ".rc8")
IMPEL_PTX_PRMT(prmt_ecl, ".ecl")
IMPEL_PTX_PRMT(prmt_ecr, ".ecr")
IMPEL_PTX_PRMT(prmt_rc16, ".rc16")
#undef IMPEL_PTX_PRMT

// Finds the highest bit that is set, or that is clear in a negative value, and returns ~0u if there is none.
// bfind gives its position, and bfind_shiftamt its distance from the top.
#define IMPEL_PTX_BFIND(name, opcode)                                           \
  template <detail::integer<4, 8> T>                                            \
  [[nodiscard]] IMPEL_DEVICE uint32_t name(T value) {                           \
    uint32_t found;                                                             \
    if constexpr (sizeof(T) == 4) {                                             \
      asm(opcode "%1 %0, %2;"                                                   \
          : "=r"(found)                                                         \
          : IMPEL_PTX_TEXT(lib::is_signed_v<T> ? ".s32" : ".u32"), "r"(value)); \
    } else {                                                                    \
      asm(opcode "%1 %0, %2;"                                                   \
          : "=r"(found)                                                         \
          : IMPEL_PTX_TEXT(lib::is_signed_v<T> ? ".s64" : ".u64"), "l"(value)); \
    }                                                                           \
    return found;                                                               \
  }
IMPEL_PTX_BFIND(bfind, "bfind")
IMPEL_PTX_BFIND(bfind_shiftamt, "bfind.shiftamt")
#undef IMPEL_PTX_BFIND

// A mask of `width` bits that starts at bit `first`. Clamp limits both to 32, and wrap takes them modulo 32.
#define IMPEL_PTX_BMSK(mode)                                                        \
  [[nodiscard]] IMPEL_DEVICE uint32_t bmsk_##mode(uint32_t first, uint32_t width) { \
    uint32_t mask;                                                                  \
    asm("bmsk." #mode ".b32 %0, %1, %2;" : "=r"(mask) : "r"(first), "r"(width));    \
    return mask;                                                                    \
  }
IMPEL_PTX_BMSK(clamp)
IMPEL_PTX_BMSK(wrap)
#undef IMPEL_PTX_BMSK

}  // namespace impel::ptx
