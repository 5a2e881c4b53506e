// mbarrier: a barrier in shared memory whose phase ends when all expected arrivals and bytes have come.
#pragma once

#include <impel/ptx/detail/operand.hpp>
#include <impel/ptx/detail/shapes.hpp>

namespace impel::ptx {
namespace detail {

/// An arrival returns the barrier's state, except through the cluster's address space.
template <class Space>
using arrival = lib::conditional_t<one_of<Space, space_shared_t>, uint64_t, void>;

template <text Opcode>
IMPEL_DEVICE uint64_t arrive(space_shared_t space, uint64_t* barrier, uint32_t count) {
  uint64_t state;
  asm volatile("%1.shared::cta.b64 %0, [%2], %3;"
               : "=l"(state)
               : IMPEL_PTX_TEXT(Opcode), "r"(address(space, barrier)), "r"(count)
               : "memory");
  return state;
}

template <text Opcode>
IMPEL_DEVICE void arrive(space_cluster_t space, uint64_t* barrier, uint32_t count) {
  asm volatile("%0.shared::cluster.b64 _, [%1], %2;"
               :
               : IMPEL_PTX_TEXT(Opcode), "r"(address(space, barrier)), "r"(count)
               : "memory");
}

/// Every test_wait and try_wait. `Operands` names those that follow the address: state or parity, then hint.
template <text Opcode, text Operands>
IMPEL_DEVICE bool poll(uint64_t* barrier, uint64_t state_or_parity, uint32_t hint = 0) {
  uint32_t complete;
  asm volatile(
      "{ .reg .pred complete; .reg .b64 state; .reg .b32 parity, hint;\n"
      "  mov.b64 state, %4; cvt.u32.u64 parity, %4; mov.b32 hint, %5;\n"
      "  mbarrier.%1.shared::cta.b64 complete, [%2], %3;\n"
      "  selp.b32 %0, 1, 0, complete; }"
      : "=r"(complete)
      : IMPEL_PTX_TEXT(Opcode), "r"(address(space_shared, barrier)), IMPEL_PTX_TEXT(Operands),
        "l"(state_or_parity), "r"(hint)
      : "memory");
  return complete != 0;
}

}  // namespace detail

/// Starts phase 0 of a barrier that expects `count` arrivals, from 1 to 2^20 - 1, in each phase.
template <int = 0>
IMPEL_DEVICE void mbarrier_init(uint64_t* barrier, uint32_t count) {
  IMPEL_PTX_NEEDS(80, "mbarrier.init");
  asm volatile("mbarrier.init.shared.b64 [%0], %1;"
               :
               : "r"(detail::address(space_shared, barrier)), "r"(count)
               : "memory");
}

/// Ends a barrier's life, so that its memory can serve another purpose.
IMPEL_PTX_ON_BARRIER(80, mbarrier_inval, "mbarrier.inval")

// Arrivals. `_drop` also lowers the count that later phases expect. `_expect_tx` arrives once, after adding
// `bytes` to those that the phase waits for. A `_no_complete` arrival must not be the last of its phase.
#define IMPEL_PTX_ARRIVE(name, opcode)                                                                       \
  template <int = 0>                                                                                         \
  IMPEL_DEVICE uint64_t name(uint64_t* barrier) {                                                            \
    IMPEL_PTX_NEEDS(80, opcode);                                                                             \
    uint64_t state;                                                                                          \
    asm volatile(opcode ".shared.b64 %0, [%1];"                                                              \
                 : "=l"(state)                                                                               \
                 : "r"(detail::address(space_shared, barrier))                                               \
                 : "memory");                                                                                \
    return state;                                                                                            \
  }                                                                                                          \
  template <int = 0>                                                                                         \
  IMPEL_DEVICE uint64_t name(uint64_t* barrier, uint32_t count) {                                            \
    IMPEL_PTX_NEEDS(90, opcode " with a count");                                                             \
    return detail::arrive<opcode>(space_shared, barrier, count);                                             \
  }                                                                                                          \
  template <detail::release_or_relaxed Sem, detail::cta_or_cluster Scope, detail::shared_or_cluster Space>   \
  IMPEL_DEVICE detail::arrival<Space> name(Sem, Scope, Space space, uint64_t* barrier, uint32_t count = 1) { \
    IMPEL_PTX_NEEDS(90, opcode " with qualifiers");                                                          \
    return detail::arrive<detail::join(opcode, Sem{}, Scope{})>(space, barrier, count);                      \
  }                                                                                                          \
  template <detail::release_or_relaxed Sem, detail::cta_or_cluster Scope, detail::shared_or_cluster Space>   \
  IMPEL_DEVICE detail::arrival<Space> name##_expect_tx(Sem, Scope, Space space, uint64_t* barrier,           \
                                                       uint32_t bytes) {                                     \
    IMPEL_PTX_NEEDS(90, opcode ".expect_tx");                                                                \
    return detail::arrive<detail::join(opcode ".expect_tx", Sem{}, Scope{})>(space, barrier, bytes);         \
  }                                                                                                          \
  template <int = 0>                                                                                         \
  IMPEL_DEVICE uint64_t name##_no_complete(uint64_t* barrier, uint32_t count) {                              \
    IMPEL_PTX_NEEDS(80, opcode ".noComplete");                                                               \
    return detail::arrive<opcode ".noComplete">(space_shared, barrier, count);                               \
  }
IMPEL_PTX_ARRIVE(mbarrier_arrive, "mbarrier.arrive")
IMPEL_PTX_ARRIVE(mbarrier_arrive_drop, "mbarrier.arrive_drop")
#undef IMPEL_PTX_ARRIVE

/// The arrivals that were missing just before the `_no_complete` arrival that returned `state`.
template <int = 0>
[[nodiscard]] IMPEL_DEVICE uint32_t mbarrier_pending_count(uint64_t state) {
  IMPEL_PTX_NEEDS(80, "mbarrier.pending_count");
  uint32_t count;
  asm("mbarrier.pending_count.b64 %0, %1;" : "=r"(count) : "l"(state));
  return count;
}

// Add to, or take from, the bytes that the phase waits for.
#define IMPEL_PTX_TX(name)                                                                                  \
  template <detail::cta_or_cluster Scope, detail::shared_or_cluster Space>                                  \
  IMPEL_DEVICE void mbarrier_##name(sem_relaxed_t, Scope, Space space, uint64_t* barrier, uint32_t bytes) { \
    IMPEL_PTX_NEEDS(90, "mbarrier." #name);                                                                 \
    asm volatile("mbarrier." #name ".relaxed%0.b64 [%1], %2;"                                               \
                 :                                                                                          \
                 : IMPEL_PTX_TEXT(Scope{}, Space{}), "r"(detail::address(space, barrier)), "r"(bytes)       \
                 : "memory");                                                                               \
  }
IMPEL_PTX_TX(expect_tx)
IMPEL_PTX_TX(complete_tx)
#undef IMPEL_PTX_TX

// Each returns whether a phase is complete: the one in which `state` was returned, or the one with the given
// parity. It must be the current phase or the one before. test_wait answers at once, and try_wait may first
// sleep for a while, which `hint` suggests in nanoseconds.
#define IMPEL_PTX_WAIT(oldest, name, opcode, operands, ...)                                     \
  template <int = 0>                                                                            \
  [[nodiscard]] IMPEL_DEVICE bool mbarrier_##name(uint64_t* barrier, __VA_ARGS__) {             \
    IMPEL_PTX_NEEDS(oldest, "mbarrier." opcode);                                                \
    return detail::poll<opcode, IMPEL_PTX_QUOTE operands>(barrier, IMPEL_PTX_LIST operands);    \
  }                                                                                             \
  template <detail::acquire_or_relaxed Sem, detail::cta_or_cluster Scope>                       \
  [[nodiscard]] IMPEL_DEVICE bool mbarrier_##name(Sem, Scope, uint64_t* barrier, __VA_ARGS__) { \
    IMPEL_PTX_NEEDS(90, "mbarrier." opcode " with qualifiers");                                 \
    return detail::poll<detail::join(opcode, Sem{}, Scope{}), IMPEL_PTX_QUOTE operands>(        \
        barrier, IMPEL_PTX_LIST operands);                                                      \
  }
#define IMPEL_PTX_QUOTE(...) #__VA_ARGS__
#define IMPEL_PTX_LIST(...) __VA_ARGS__
IMPEL_PTX_WAIT(80, test_wait, "test_wait", (state), uint64_t state)
IMPEL_PTX_WAIT(80, test_wait_parity, "test_wait.parity", (parity), uint32_t parity)
IMPEL_PTX_WAIT(90, try_wait, "try_wait", (state), uint64_t state)
IMPEL_PTX_WAIT(90, try_wait, "try_wait", (state, hint), uint64_t state, uint32_t hint)
IMPEL_PTX_WAIT(90, try_wait_parity, "try_wait.parity", (parity), uint32_t parity)
IMPEL_PTX_WAIT(90, try_wait_parity, "try_wait.parity", (parity, hint), uint32_t parity, uint32_t hint)
#undef IMPEL_PTX_LIST
#undef IMPEL_PTX_QUOTE
#undef IMPEL_PTX_WAIT

}  // namespace impel::ptx
