// The counters through which the blocks of a sort in one wave meet.
#pragma once

#include <impel/gpu/tuning.hpp>
#include <impel/simt/machine.hpp>

namespace impel::gpu {

/// Zero before and after a sort. A sample that leaves a bucket too long is followed by one that no input can
/// foresee. Only a faulty comparator gets to the last attempt, which deals the items by their indices.
struct wave_control {
  static constexpr int most_attempts = 14;

  uint32_t leavers;
  struct attempt {
    uint32_t claimed, done;  ///< tiles
    uint32_t next_seed;
    uint32_t totals[tuning::most_wave_buckets];
  } attempts[most_attempts];

  /// A warp of each block calls, once that is done with the counters. The last clears them.
  IMPEL_DEVICE void leave(int last_attempt) {
    if (!simt::ballot(simt::lane() == 0 && simt::arrives_last(&leavers, simt::block_count()))) return;
    simt::sync_warp();
    constexpr int words = sizeof(attempt) / sizeof(uint32_t);
    IMPEL_NO_UNROLL
    for (int i = simt::lane(); i < (last_attempt + 1) * words; i += simt::warp_size)
      reinterpret_cast<uint32_t*>(attempts)[i] = 0;
  }
};

}  // namespace impel::gpu
