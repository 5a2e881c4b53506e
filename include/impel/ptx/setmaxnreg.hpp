// setmaxnreg: moves registers between the warpgroups of a block. All 128 threads of a warpgroup make the
// call.
#pragma once

#include <impel/ptx/tags.hpp>

namespace impel::ptx {

// dec lowers each thread's registers to `Count`. inc raises them to `Count`, waiting until enough are free.
#define IMPEL_PTX_SETMAXNREG(action)                                                       \
  template <int Count>                                                                     \
  IMPEL_DEVICE void setmaxnreg_##action(n32_t<Count> = {}) {                               \
    IMPEL_PTX_NEEDS_FAMILY_90("setmaxnreg");                                               \
    static_assert(Count >= 24 && Count <= 256 && Count % 8 == 0,                           \
                  "setmaxnreg takes a multiple of 8 from 24 to 256");                      \
    asm volatile("setmaxnreg." #action ".sync.aligned.u32 %0;" : : "n"(Count) : "memory"); \
  }
IMPEL_PTX_SETMAXNREG(inc)
IMPEL_PTX_SETMAXNREG(dec)
#undef IMPEL_PTX_SETMAXNREG

}  // namespace impel::ptx
