// Copies many buffers. Warps take pieces of equal cost, wherever the buffers' ends fall. A whole warp moves
// each long stretch, and the short ones are dealt to its lanes unit by unit.
#pragma once

#include <impel/core/jobs.hpp>
#include <impel/gpu/batch/stretch.hpp>
#include <impel/gpu/fault.hpp>
#include <impel/warp/fold.hpp>
#include <impel/warp/search.hpp>

namespace impel::gpu {

template <class Job>
struct batch_kernel {
  using stretch =
      gpu::stretch<detail::value_t<decltype(Job::sources)>, detail::value_t<decltype(Job::destinations)>>;
  struct shared {};
  static constexpr int threads = tuning::threads;
  static constexpr int resident_blocks = 4;
  static constexpr int buffer_cost = detail::ceil_div(tuning::buffer_cost_bytes, stretch::item_bytes);
  static constexpr int long_size =
      detail::most(tuning::long_buffer_bytes / stretch::item_bytes, simt::warp_size);

  Job job;
  const int64_t* ends;  ///< of each buffer's cost: `buffer_cost`, and then 1 for each item
  fault_flag fault;

  IMPEL_DEVICE void operator()(shared&) const {
    const int64_t total = ends[job.count - 1], warps = simt::block_count() * tuning::warps;
    if (total > Job::most_items) return fault.raise();
    constexpr int longest = tuning::most_piece_bytes / tuning::long_buffer_bytes * long_size;
    const int64_t piece = detail::clamp(detail::ceil_div(total, warps), long_size, longest);
    for (int64_t from = (simt::warp_index() * simt::block_count() + simt::block_index()) * piece;
         from < total; from += warps * piece) {
      const auto reaches = [&](int64_t buffer) { return ends[buffer] > from; };
      int64_t first = detail::search_by_lanes{}(0, job.count, reaches);
      while (copy_buffers(first, from, from + piece)) first += simt::warp_size;
    }
  }

 private:
  /// Copies what a buffer for each lane has between two costs. Returns whether later ones have more.
  IMPEL_DEVICE bool copy_buffers(int64_t first, int64_t from, int64_t to) const {
    const int64_t buffer = detail::least(first + simt::lane(), job.count - 1);
    const int64_t end = ends[buffer], size = job.sizes[buffer];
    stretch mine{job.sources[buffer], job.destinations[buffer], 0};
    const auto offset_at = [&](int64_t cost) {
      return cost >= end ? size : mine.cut_near(detail::most<int64_t>(cost - (end - size), 0));
    };
    const int64_t skipped = offset_at(from);
    mine = {mine.from + skipped, mine.to + skipped,
            first + simt::lane() < job.count ? static_cast<int>(offset_at(to) - skipped) : 0};

    for (uint32_t left = simt::ballot(mine.size >= long_size); left != 0; left &= left - 1)
      simt::shuffle(mine, simt::lowest_bit(left)).copy_together();
    copy_short(mine, mine.size > 0 && mine.size < long_size ? mine.units() : 0);
    return first + simt::warp_size < job.count && simt::ballot(end >= to) == 0;
  }

  IMPEL_DEVICE static void copy_short(const stretch& mine, int units) {
    constexpr int rows = 4;
    const plus<> add;
    const int before = detail::scan_lanes(add, units, 0) - units;
    const int total = simt::shuffle(before + units, simt::warp_size - 1);
    for (int first = 0; first < total; first += rows * simt::warp_size) {
      // All loads start before any store.
      detail::slots<typename stretch::parcel, rows> taken;
      IMPEL_UNROLL
      for (int row = 0; row < rows; ++row) {
        const int unit = detail::least(first + row * simt::warp_size + simt::lane(), total - 1);
        int owner = 0;
        IMPEL_UNROLL
        for (int step = simt::warp_size / 2; step > 0; step /= 2)
          owner += simt::shuffle(before, owner + step) <= unit ? step : 0;
        ::new (&taken[row])
            typename stretch::parcel(simt::shuffle(mine, owner).take(unit - simt::shuffle(before, owner)));
      }
      IMPEL_UNROLL
      for (int row = 0; row < rows; ++row) {
        if (first + row * simt::warp_size + simt::lane() < total) taken[row].put();
      }
    }
  }
};

}  // namespace impel::gpu
