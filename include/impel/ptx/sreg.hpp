// The special registers: `get_sreg_laneid()` reads %laneid, and `get_sreg_tid_x()` reads %tid.x.
#pragma once

#include <impel/ptx/detail/target.hpp>

namespace impel::ptx {

// A register that can change while a thread runs is `volatile`, so that no two reads are merged.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define IMPEL_PTX_READ(oldest, name, sreg, bits, constraint, changes)  \
  template <int = 0>                                                   \
  [[nodiscard]] IMPEL_DEVICE uint##bits##_t get_sreg_##name() {        \
    IMPEL_PTX_NEEDS(oldest, "%" sreg);                                 \
    uint##bits##_t value;                                              \
    asm changes("mov.u" #bits " %0, %%" sreg ";" : constraint(value)); \
    return value;                                                      \
  }
// NOLINTEND(bugprone-macro-parentheses)
#define IMPEL_PTX_SREG32(oldest, name, ...) IMPEL_PTX_READ(oldest, name, #name, 32, "=r", __VA_ARGS__)
#define IMPEL_PTX_SREG64(oldest, name, ...) IMPEL_PTX_READ(oldest, name, #name, 64, "=l", __VA_ARGS__)
#define IMPEL_PTX_SREG_XYZ(oldest, name)                   \
  IMPEL_PTX_READ(oldest, name##_x, #name ".x", 32, "=r", ) \
  IMPEL_PTX_READ(oldest, name##_y, #name ".y", 32, "=r", ) \
  IMPEL_PTX_READ(oldest, name##_z, #name ".z", 32, "=r", )

IMPEL_PTX_SREG_XYZ(75, tid)
IMPEL_PTX_SREG_XYZ(75, ntid)
IMPEL_PTX_SREG_XYZ(75, ctaid)
IMPEL_PTX_SREG_XYZ(75, nctaid)
IMPEL_PTX_SREG64(75, gridid)
IMPEL_PTX_SREG64(75, current_graph_exec)

IMPEL_PTX_SREG32(75, laneid)
IMPEL_PTX_SREG32(75, lanemask_eq)
IMPEL_PTX_SREG32(75, lanemask_le)
IMPEL_PTX_SREG32(75, lanemask_lt)
IMPEL_PTX_SREG32(75, lanemask_ge)
IMPEL_PTX_SREG32(75, lanemask_gt)
IMPEL_PTX_SREG32(75, warpid, volatile)
IMPEL_PTX_SREG32(75, nwarpid)
IMPEL_PTX_SREG32(75, smid, volatile)
IMPEL_PTX_SREG32(75, nsmid)

IMPEL_PTX_SREG32(75, clock, volatile)
IMPEL_PTX_SREG32(75, clock_hi, volatile)
IMPEL_PTX_SREG64(75, clock64, volatile)
IMPEL_PTX_SREG32(75, globaltimer_lo, volatile)
IMPEL_PTX_SREG32(75, globaltimer_hi, volatile)
IMPEL_PTX_SREG64(75, globaltimer, volatile)

IMPEL_PTX_SREG32(75, total_smem_size)
IMPEL_PTX_SREG32(75, dynamic_smem_size)
IMPEL_PTX_SREG32(90, aggr_smem_size)

IMPEL_PTX_SREG_XYZ(90, clusterid)
IMPEL_PTX_SREG_XYZ(90, nclusterid)
IMPEL_PTX_SREG_XYZ(90, cluster_ctaid)
IMPEL_PTX_SREG_XYZ(90, cluster_nctaid)
IMPEL_PTX_SREG32(90, cluster_ctarank)
IMPEL_PTX_SREG32(90, cluster_nctarank)

#undef IMPEL_PTX_SREG_XYZ
#undef IMPEL_PTX_SREG64
#undef IMPEL_PTX_SREG32
#undef IMPEL_PTX_READ

template <int = 0>
[[nodiscard]] IMPEL_DEVICE bool get_sreg_is_explicit_cluster() {
  IMPEL_PTX_NEEDS(90, "%is_explicit_cluster");
  uint32_t value;
  asm("{ .reg .pred p; mov.pred p, %%is_explicit_cluster; selp.b32 %0, 1, 0, p; }" : "=r"(value));
  return value != 0;
}

}  // namespace impel::ptx
