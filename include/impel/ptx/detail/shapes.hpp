// Macros that define the wrappers whose shape recurs in several families.
#pragma once

#include <impel/ptx/detail/operand.hpp>

// An instruction that has neither operands nor variants.
#define IMPEL_PTX_PLAIN(oldest, name, instruction) \
  template <int = 0>                               \
  IMPEL_DEVICE void name() {                       \
    IMPEL_PTX_NEEDS(oldest, instruction);          \
    asm volatile(instruction ";" : : : "memory");  \
  }

// An instruction that waits for all groups of copies but the latest `Pending`.
#define IMPEL_PTX_WAIT_GROUP(oldest, name, instruction)                             \
  template <int Pending>                                                            \
  IMPEL_DEVICE void name(n32_t<Pending> = {}) {                                     \
    IMPEL_PTX_NEEDS(oldest, instruction);                                           \
    static_assert(Pending >= 0, "the number of pending groups cannot be negative"); \
    asm volatile(instruction " %0;" : : "n"(Pending) : "memory");                   \
  }

// An instruction whose only operand is an mbarrier in this block's shared memory.
#define IMPEL_PTX_ON_BARRIER(oldest, name, instruction)        \
  template <int = 0>                                           \
  IMPEL_DEVICE void name(uint64_t* barrier) {                  \
    IMPEL_PTX_NEEDS(oldest, instruction);                      \
    asm volatile(instruction ".shared.b64 [%0];"               \
                 :                                             \
                 : "r"(detail::address(space_shared, barrier)) \
                 : "memory");                                  \
  }
