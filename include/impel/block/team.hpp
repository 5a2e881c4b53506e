// A block of any shape as a team.
#pragma once

#include <impel/warp/team.hpp>

namespace impel::detail {

template <int Threads>
  requires(Threads >= 1 && Threads <= 1024)
struct block_team {
  static constexpr int size = Threads;
  static constexpr int warps = ceil_div(Threads, simt::warp_size);

  IMPEL_DEVICE static bool takes_part() { return true; }
  IMPEL_DEVICE static int rank() { return simt::thread_rank(); }
  IMPEL_DEVICE static int warp_rank() { return static_cast<int>(uint32_t(rank()) / simt::warp_size); }
};

}  // namespace impel::detail
