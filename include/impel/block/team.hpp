// A block of any shape as a team.
#pragma once

#include <impel/warp/team.hpp>

namespace impel::detail {

/// A `Flat` block has one dimension, which makes a thread's rank cheaper. Unless the team `Releases` its
/// shared memory, the caller must synchronise before using that again.
template <int Threads, bool Flat = false, bool Releases = true>
  requires(Threads >= 1 && Threads <= 1024)
struct block_team {
  using holding = block_team<Threads, Flat, false>;
  static constexpr int size = Threads;
  static constexpr int warps = ceil_div(Threads, simt::warp_size);

  IMPEL_DEVICE static bool takes_part() { return true; }
  IMPEL_DEVICE static int rank() { return Flat ? simt::thread_index() : simt::thread_rank(); }
  IMPEL_DEVICE static int warp_rank() { return static_cast<int>(uint32_t(rank()) / simt::warp_size); }

  IMPEL_DEVICE static void sync() { warps == 1 ? simt::sync_warp() : simt::sync_block(); }
  IMPEL_DEVICE static void release() {
    if (Releases) sync();
  }
};

}  // namespace impel::detail
