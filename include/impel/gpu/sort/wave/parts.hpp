// Finds the items of a block's bucket, of which each tile has a part.
#pragma once

#include <impel/block/rank.hpp>
#include <impel/core/steps.hpp>
#include <impel/gpu/sort/wave/control.hpp>
#include <impel/gpu/sort/wave/plan.hpp>

namespace impel::gpu {

/// In shared memory.
struct bucket_parts {
  static constexpr int most_tiles = tuning::most_wave_buckets;

  int starts[most_tiles];  ///< of each part, in the bucket
  int skips[most_tiles];   ///< from there to its place in the spare array
  uint64_t totals[tuning::wave_threads / simt::warp_size];
  detail::short_span places;  ///< of the bucket, in the output

  /// Waits for all tiles, which list the `ends` of their buckets. Returns false if any bucket is too long. It
  /// ends with a barrier.
  IMPEL_DEVICE bool find(const wave_plan& plan, const wave_control::attempt& counted, const uint16_t* ends) {
    const int thread = simt::thread_index(), bucket = detail::least(simt::block_index(), plan.buckets - 1);
    if (thread == 0)
      simt::wait_until([&] { return simt::acquire(&counted.done) == static_cast<uint32_t>(plan.tiles); });
    simt::sync_block();
    uint32_t begin = 0, end = 0, total = 0;
    if (thread < plan.buckets) total = counted.totals[thread];
    if (thread < plan.tiles) {
      if (bucket > 0) begin = ends[(bucket - 1) * plan.tiles + thread];
      end = ends[bucket * plan.tiles + thread];
    }
    const auto [before, all] =
        detail::sum_threads<tuning::wave_threads>(totals, uint64_t{begin} << 32 | (end - begin), most_tiles);
    if (thread < most_tiles) {
      const auto start = static_cast<int>(before), first = static_cast<int>(all >> 32);
      starts[thread] = start;
      skips[thread] = thread * plan.tile_size + static_cast<int>(begin) - start;
      if (thread == 0) places = {first, first + static_cast<int>(all)};
    }
    return !simt::sync_block_any(total > static_cast<uint32_t>(plan.capacity));
  }

  /// The index in the spare array of a position in the bucket.
  IMPEL_DEVICE int operator[](int position) const {
    int tile = 0;
    IMPEL_UNROLL
    for (int stride = most_tiles / 2; stride > 0; stride /= 2)
      tile += starts[tile + stride] <= position ? stride : 0;
    return position + skips[tile];
  }
};

}  // namespace impel::gpu
