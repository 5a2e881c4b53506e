// How segments are shared among threads.
#pragma once

#include <impel/gpu/tuning.hpp>

namespace impel::gpu {

/// A block takes a tile of whole rows. Each row is cut into pieces, one for each lane of a group.
struct short_rows_plan {
  int rows_per_tile;
  int log_lanes;  ///< of the lanes in a group
  int pieces;     ///< at most that many
  int piece;      ///< items in each but the last
  int64_t blocks;
};

inline short_rows_plan plan_short_rows(const device_facts& device, int64_t rows, int row_size,
                                       size_t item_bytes) {
  using detail::ceil_div;
  // A unit is what a lane reads at once: a word, or one item if that is larger.
  const int bytes = static_cast<int>(item_bytes);
  const int unit = detail::most(4 / bytes, 1);
  const int units = ceil_div(row_size, unit);

  // Enough lanes that a tile occupies the block, and that rows which start in the same bank of shared memory
  // collide at most four ways. An odd number of units spreads a row's own lanes over the banks.
  const int to_occupy = ceil_div(row_size * bytes, tuning::tile_bytes / tuning::tile_threads);
  const int to_spread = detail::pow2_factor(row_size * bytes) / detail::most(16, 4 * bytes);
  const int log_lanes =
      detail::ceil_log2(detail::least(detail::most(to_occupy, detail::least(to_spread, 8)), 32));
  const int piece = log_lanes == 0 ? row_size : (ceil_div(units, 1 << log_lanes) | 1) * unit;

  // Small inputs get smaller tiles, so that more multiprocessors share them.
  const int fit = detail::most(tuning::tile_bytes / (row_size * bytes), 1);
  const int64_t spread =
      detail::round_up(ceil_div(rows, 8 * device.multiprocessors), tuning::tile_threads >> log_lanes);
  const int rows_per_tile = static_cast<int>(detail::least(spread, fit));
  return {rows_per_tile, log_lanes, ceil_div(row_size, piece), piece, ceil_div(rows, rows_per_tile)};
}

/// The grid is fixed, because only the device knows how many items there are.
struct balance_plan {
  int blocks;
  int segment_cost;  ///< in items
  int least_share;   ///< in items
  int prefetch;
};

/// `limit` is an upper bound on the number of items.
inline balance_plan plan_balance(const device_facts& device, int64_t segments, int64_t limit,
                                 size_t item_bytes, size_t accumulator_bytes) {
  const int bytes = static_cast<int>(item_bytes);
  const int segment_cost = detail::ceil_div(tuning::segment_cost_bytes, bytes);
  const int least_share = detail::ceil_div(16 * tuning::lane_bytes, bytes);
  const int resident =
      device.resident_blocks(tuning::threads, tuning::merge_blocks(accumulator_bytes)) * tuning::merge_waves;
  const int64_t useful =
      limit / (least_share * tuning::warps) + segments * segment_cost / (least_share * tuning::warps) + 1;
  return {static_cast<int>(detail::least(useful, resident)), segment_cost, least_share,
          tuning::prefetch_windows};
}

/// Whether the job is so small that a team of warps for each segment ends before shares could be worked out.
inline bool needs_no_balance(const device_facts& device, int64_t segments, int64_t limit, size_t item_bytes,
                             size_t accumulator_bytes) {
  return limit <= static_cast<int64_t>(tuning::unbalanced_bytes / item_bytes) &&
         segments <=
             device.resident_blocks(tuning::threads, tuning::fold_blocks(accumulator_bytes)) * tuning::warps;
}

struct survey;

/// Where the survey is kept: one entry for each chunk of segments, then the total.
struct survey_table {
  survey* entries = nullptr;
  int chunks = 0;
  int64_t chunk_size = 0;
};

inline survey_table plan_survey(const device_facts& device, int64_t segments) {
  const int resident = device.resident_blocks(tuning::threads, 8);
  const int64_t chunk_size = detail::round_up(detail::ceil_div(segments, resident), 8 * tuning::threads);
  return {nullptr, static_cast<int>(detail::ceil_div(segments, chunk_size)), chunk_size};
}

}  // namespace impel::gpu
