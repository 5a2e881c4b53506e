// redux.sync: reduces one 32-bit value from each lane in `mask`, and gives the result to all of them.
#pragma once

#include <impel/ptx/detail/reduction.hpp>

namespace impel::ptx {

/// Sum, minimum or maximum of integers, or a bitwise operation.
template <class Op, class T>
  requires detail::warp_reduction<Op, T>
[[nodiscard]] IMPEL_DEVICE T redux_sync(Op, T value, uint32_t mask) {
  IMPEL_PTX_NEEDS(80, "redux.sync");
  uint32_t result;
  asm volatile("redux.sync%1 %0, %2, %3;"
               : "=r"(result)
               : IMPEL_PTX_TEXT(detail::reduction<Op, T>()), "r"(detail::to_bits(value)), "r"(mask));
  return detail::from_bits<T>(result);
}

// Minimum or maximum of floats. NaN is ignored unless every value is NaN; with `_NaN`, one NaN is enough to
// make the result NaN. `_abs` reduces the absolute values.
#define IMPEL_PTX_REDUX_F32(name, qualifiers)                                         \
  template <detail::extremum Op, detail::one_of<float> T>                             \
  [[nodiscard]] IMPEL_DEVICE T name(Op, T value, uint32_t mask) {                     \
    IMPEL_PTX_CHECK_TARGET(detail::family / 10 == 10,                                 \
                           "redux.sync.f32 needs sm_100f or a target in its family"); \
    asm volatile("redux.sync%1" qualifiers ".f32 %0, %0, %2;"                         \
                 : "+f"(value)                                                        \
                 : IMPEL_PTX_TEXT(Op{}), "r"(mask));                                  \
    return value;                                                                     \
  }
IMPEL_PTX_REDUX_F32(redux_sync, "")
IMPEL_PTX_REDUX_F32(redux_sync_abs, ".abs")
IMPEL_PTX_REDUX_F32(redux_sync_NaN, ".NaN")
IMPEL_PTX_REDUX_F32(redux_sync_abs_NaN, ".abs.NaN")
#undef IMPEL_PTX_REDUX_F32

}  // namespace impel::ptx
