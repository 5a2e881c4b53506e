// How segments are shared among threads.
#pragma once

#include <impel/gpu/fold/plan.hpp>

namespace impel::gpu {

/// A block takes a tile of whole rows. Each row is cut into pieces, one for each lane of a group.
struct short_rows_plan {
  int rows_per_tile;
  int log_lanes;  ///< of the lanes in a group
  int pieces;     ///< at most that many
  int piece;      ///< items in each but the last
  bool by_packs;  ///< every piece is whole aligned packs
  int64_t blocks;
};

/// `aligned` says that packs are 16 bytes and that the input starts with one.
inline short_rows_plan plan_short_rows(const device_facts& device, int64_t rows, int row_size,
                                       size_t item_bytes, bool aligned) {
  using detail::ceil_div;
  // A unit is what a lane reads at once: a pack, or else a word or one item.
  const int bytes = static_cast<int>(item_bytes);
  const int row_bytes = row_size * bytes;
  const bool by_packs = aligned && row_bytes % 16 == 0;
  const int unit = detail::most((by_packs ? 16 : 4) / bytes, 1);

  // Enough lanes that a tile occupies the block, and that rows which start in the same bank of shared memory
  // collide at most four ways. An odd number of units spreads a row's own lanes over the banks.
  const int to_occupy = ceil_div(row_bytes, tuning::tile_bytes / tuning::tile_threads);
  const int to_spread = detail::least(detail::pow2_factor(row_bytes) / (4 * unit * bytes), by_packs ? 2 : 8);
  const int log_lanes = detail::ceil_log2(detail::clamp(to_occupy, to_spread, 32));
  const int piece = log_lanes == 0 ? row_size : (ceil_div(row_size, unit << log_lanes) | 1) * unit;

  // A round number of rows keeps a tile's results to whole sectors. Small inputs get smaller tiles, so that
  // more multiprocessors share them.
  const int fit = detail::most(tuning::tile_bytes / row_bytes, 1);
  const int round = detail::floor_pow2(detail::least(fit / 4, 32));
  const int64_t spread =
      detail::round_up(ceil_div(rows, 8 * device.multiprocessors), tuning::tile_threads >> log_lanes);
  const int rows_per_tile = static_cast<int>(detail::least(spread, fit / round * round));
  return {rows_per_tile, log_lanes, ceil_div(row_size, piece),
          piece,         by_packs,  ceil_div(rows, rows_per_tile)};
}

/// A survey prices segments in groups of this many.
inline constexpr int group_size = 256;
/// The most groups that a block surveys for itself.
inline constexpr int max_own_groups = 32;

/// For listed segments. The grid is fixed, because only the device knows how many items there are.
struct balance_plan {
  bool all_short;     ///< the host knows that a team of warps for each segment will do
  bool few;           ///< every block looks at all segments, and may find the same
  int short_size;     ///< in items, the longest that is always worth leaving to one team
  int teams_at_once;  ///< that the device holds
  int segment_cost;   ///< in items
  int least_share;    ///< in items
  int sharing_blocks;
  int blocks;
};

/// `limit` is an upper bound on the number of items.
inline balance_plan plan_balance(const device_facts& device, const fold_plan& teams, int64_t segments,
                                 int64_t limit, size_t item_bytes, size_t accumulator_bytes) {
  const int bytes = static_cast<int>(item_bytes);
  const int resident = device.resident_blocks(tuning::threads, tuning::merge_blocks(accumulator_bytes));
  balance_plan plan{};
  plan.few =
      segments <= detail::least(tuning::few_segments * device.multiprocessors, max_own_groups * group_size);
  plan.all_short = plan.few && limit <= tuning::unbalanced_bytes / bytes;
  plan.short_size = tuning::balancing_cost_bytes / bytes << teams.log_warps;
  plan.teams_at_once = resident * tuning::warps >> teams.log_warps;
  plan.segment_cost = detail::ceil_div(tuning::segment_cost_bytes, bytes);
  plan.least_share = detail::ceil_div(16 * tuning::lane_bytes, bytes);

  const int block_share = plan.least_share * tuning::warps;
  const int64_t useful = limit / block_share + segments * plan.segment_cost / block_share + 1;
  plan.sharing_blocks = plan.all_short ? 0 : static_cast<int>(detail::least(useful, resident));
  plan.blocks = detail::most(plan.sharing_blocks, plan.few ? static_cast<int>(teams.blocks) : 0);
  return plan;
}

struct survey;

/// Where a survey is kept.
struct survey_table {
  survey* chunks = nullptr;        ///< one entry for each block's chunk of groups, then the total
  int64_t* group_costs = nullptr;  ///< one for each group
  int chunk_count = 0;
  int64_t groups_per_chunk = 0;
};

inline survey_table plan_survey(const device_facts& device, int64_t segments) {
  const int64_t groups = detail::ceil_div(segments, group_size);
  const int64_t each =
      detail::round_up(detail::ceil_div(groups, device.resident_blocks(tuning::threads, 4)), tuning::warps);
  return {nullptr, nullptr, static_cast<int>(detail::ceil_div(groups, each)), each};
}

}  // namespace impel::gpu
