// Copies many buffers. Warps take pieces of equal cost, wherever the buffers' ends fall. A whole warp moves
// each long stretch, and the short ones are dealt to its lanes unit by unit.
#pragma once

#include <impel/core/jobs.hpp>
#include <impel/gpu/batch/stretch.hpp>
#include <impel/gpu/fault.hpp>
#include <impel/gpu/run.hpp>
#include <impel/warp/fold.hpp>
#include <impel/warp/search.hpp>

namespace impel::gpu {

template <class Job>
struct batch_kernel {
  using stretch =
      gpu::stretch<detail::value_t<decltype(Job::sources)>, detail::value_t<decltype(Job::destinations)>>;
  static constexpr int threads = tuning::threads;
  static constexpr int resident_blocks = 4;
  static constexpr int rows = 4;  ///< of units, that a warp has in flight
  static constexpr int buffer_cost = detail::ceil_div(tuning::buffer_cost_bytes, stretch::item_bytes);
  static constexpr int long_size =
      detail::most(tuning::long_buffer_bytes / stretch::item_bytes, simt::warp_size);

  /// A warp's short stretches.
  struct table {
    detail::slots<typename stretch::dealt, simt::warp_size> stretches;
    uint32_t starts[long_size / stretch::unit_items + rows];  // a bit at the first unit of each
  };
  struct shared {
    table tables[tuning::warps];
    uint32_t drawn;
  };

  Job job;
  const int64_t* ends;  ///< of each buffer's cost: `buffer_cost`, and then 1 for each item
  uint32_t* ticket;
  fault_flag fault;

  IMPEL_DEVICE void operator()(shared& room) const {
    table& own = room.tables[simt::warp_index()];
    const int64_t total = ends[job.count - 1], warps = simt::block_count() * tuning::warps;
    if (total > Job::most_items) return fault.raise();
    constexpr int longest = tuning::most_piece_bytes / tuning::long_buffer_bytes * long_size;
    const int64_t piece = detail::clamp(detail::ceil_div(total, warps), long_size, longest);
    // Blocks take lots in turn, which keeps all of them in one region of memory.
    const int64_t lot_size = tuning::warps * piece;
    for (int64_t lot = simt::block_index(); lot * lot_size < total;) {
      const bool draws = simt::block_count() * lot_size < total;
      const uint32_t drawn = draws && simt::thread_index() == 0 ? simt::add(ticket, 1) : 0;
      if (const int64_t from = lot * lot_size + simt::warp_index() * piece; from < total) {
        const auto reaches = [&](int64_t buffer) { return ends[buffer] > from; };
        int64_t first = detail::search_by_lanes{}(0, job.count, reaches);
        while (copy_buffers(own, first, from, from + piece)) first += simt::warp_size;
      }
      if (!draws) return;
      lot = next_lot(room, drawn, (drawn + 1) * lot_size >= total);
    }
  }

 private:
  /// Tells all threads what thread 0 has drawn. There is a draw for each lot, and the `last` resets the
  /// ticket.
  IMPEL_DEVICE int64_t next_lot(shared& room, uint32_t drawn, bool last) const {
    simt::sync_block();
    if (simt::thread_index() == 0) room.drawn = drawn;
    if (simt::thread_index() == 0 && last) *ticket = 0;
    simt::sync_block();
    return int64_t{simt::block_count()} + simt::shuffle(room.drawn, 0);
  }

  /// Copies what a buffer for each lane has between two costs. Returns whether later ones have more.
  IMPEL_DEVICE bool copy_buffers(table& own, int64_t first, int64_t from, int64_t to) const {
    const int64_t buffer = detail::least(first + simt::lane(), job.count - 1);
    const int64_t end = ends[buffer], size = job.sizes[buffer];
    stretch mine{job.sources[buffer], job.destinations[buffer], 0};
    const auto offset_at = [&](int64_t cost) {
      return cost >= end ? size : mine.cut_near(detail::most<int64_t>(cost - (end - size), 0));
    };
    const int64_t skipped = offset_at(from);
    mine = {mine.from + skipped, mine.to + skipped,
            first + simt::lane() < job.count ? static_cast<int>(offset_at(to) - skipped) : 0};

    const bool more = first + simt::warp_size < job.count && simt::ballot(end >= to) == 0;
    if (more) prefetch(buffer + simt::warp_size);

    for (uint32_t left = simt::ballot(mine.size >= long_size); left != 0; left &= left - 1)
      simt::shuffle(mine, simt::lowest_bit(left)).copy_together();
    if (mine.size >= long_size) mine.size = 0;
    if (simt::ballot(mine.size > 0) != 0) mine.around_units([&](int units) { copy_units(own, mine, units); });
    return more;
  }

  /// Brings the lists' entries for a warp's buffers into the cache.
  IMPEL_DEVICE void prefetch(int64_t buffer) const {
    buffer = detail::least(buffer, job.count - 1);
    simt::prefetch(ends + buffer);
    run<decltype(job.sources), 1>::prefetch(job.sources, buffer);
    run<decltype(job.destinations), 1>::prefetch(job.destinations, buffer);
    run<decltype(job.sizes), 1>::prefetch(job.sizes, buffer);
  }

  IMPEL_DEVICE static void copy_units(table& own, const stretch& mine, int units) {
    constexpr int row_size = simt::warp_size;
    const plus<> add;
    const int lane = simt::lane(), before = detail::scan_lanes(add, units, 0) - units;
    const int total = simt::shuffle(before + units, simt::warp_size - 1);
    if (total == 0) return;
    IMPEL_NO_UNROLL
    for (int i = lane; i < total / row_size + rows; i += simt::warp_size) own.starts[i] = 0;
    simt::sync_warp();
    const int rank = simt::count_bits(simt::ballot(units > 0) & detail::low_bits(lane));
    if (units > 0) {
      ::new (&own.stretches[rank]) typename stretch::dealt(mine.deal(before));
      simt::set_bits(own.starts + before / row_size, 1u << before % row_size);
    }
    simt::sync_warp();

    IMPEL_NO_UNROLL
    for (int first = 0, started = 0; first < total; first += rows * row_size) {
      // All loads start before any store.
      detail::slots<typename stretch::parcel, rows> taken;
      IMPEL_UNROLL
      for (int row = 0; row < rows; ++row) {
        const uint32_t starts = own.starts[uint32_t(first) / row_size + row];
        const int owner = started + simt::count_bits(starts << (row_size - 1 - lane)) - 1;
        started += simt::count_bits(starts);
        ::new (&taken[row]) typename stretch::parcel(
            own.stretches[owner].take(detail::least(first + row * row_size + lane, total - 1)));
      }
      IMPEL_UNROLL
      for (int row = 0; row < rows; ++row) {
        if (row * row_size < total - first - lane) taken[row].put();
      }
    }
    simt::sync_warp();
  }
};

}  // namespace impel::gpu
