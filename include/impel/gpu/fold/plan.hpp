// How rows of about equal length are shared among warps and blocks.
#pragma once

#include <impel/gpu/tuning.hpp>

namespace impel::gpu {

/// Either a block takes several rows, or a row takes several blocks.
struct fold_plan {
  int log_warps;       ///< of the warps that share a row inside one block
  int blocks_per_row;  ///< every one of them gets items
  int64_t share;       ///< items for each warp, or 0 where that follows from each row's length
  int64_t blocks;

  /// The results that wait in scratch memory for their row's last block.
  constexpr int64_t waiting_results() const { return blocks_per_row > 1 ? blocks : 0; }
};

/// Shares are whole multiples of this many items, which keeps every warp's loads as aligned as the row is.
IMPEL_HOST_DEVICE constexpr int share_unit(size_t item_bytes) {
  return detail::most(512 / detail::pow2_factor(static_cast<int>(item_bytes)), 32);
}

/// The fewest blocks for each row that leave the device no long time with too few to keep its memory busy.
inline int64_t blocks_to_fill(int64_t resident, int64_t rows, int64_t row_bytes) {
  const auto straggles = [&](int64_t blocks) {
    return blocks < tuning::even_waves * resident && blocks % resident > 0 &&
           blocks % resident < resident / 2;
  };
  int64_t each = detail::most(resident / rows, 1);
  while (straggles(rows * each) && row_bytes / (each + 1) >= tuning::min_extra_block_bytes) ++each;
  return each;
}

inline fold_plan plan_fold(const device_facts& device, int64_t rows, int64_t row_size, size_t item_bytes,
                           size_t accumulator_bytes) {
  using detail::ceil_div;
  const auto bytes = static_cast<int64_t>(item_bytes);
  const int64_t resident = device.resident_blocks(tuning::threads, tuning::fold_blocks(accumulator_bytes));
  const int64_t row_bytes = detail::least(row_size, detail::max_int64 / bytes) * bytes;

  // Each warp gets a round of loads or more, unless warps are to spare. Many rows share fewer warps.
  int64_t warps = ceil_div(resident * tuning::fold_waves * tuning::warps, rows);
  if (warps >= tuning::warps) {
    warps = tuning::warps *
            (row_bytes <= tuning::single_block_bytes ? 1 : blocks_to_fill(resident, rows, row_bytes));
  }
  const bool has_spare_warps = rows <= resident && row_bytes <= tuning::single_block_bytes;
  warps = detail::clamp(
      (row_bytes + (has_spare_warps ? tuning::min_warp_bytes - 1 : 0)) / tuning::min_warp_bytes, 1, warps);
  const int log_warps = detail::ceil_log2(detail::least(warps, tuning::warps));
  warps = detail::round_up(warps, 1 << log_warps);

  // Warps that move in step a large power of two apart would crowd the same memory channels.
  int64_t units = ceil_div(ceil_div(detail::most(row_size, 1), warps), share_unit(item_bytes));
  if (units >= 128 && units % 16 == 0) units += detail::least(units / 128, 8) | 1;
  const int64_t share = units * share_unit(item_bytes);
  const int64_t blocks_per_row = detail::most(ceil_div(row_size, share << log_warps), 1);
  return {log_warps, static_cast<int>(blocks_per_row), share,
          ceil_div(rows, tuning::warps >> log_warps) * blocks_per_row};
}

/// For a few rows of unknown lengths: as many warps each as one wave of blocks has, up to a block. Rows that
/// `are_long` fill that wave, and spill into a second.
inline fold_plan plan_uneven_fold(int resident_blocks, int64_t rows, bool are_long) {
  const auto room =
      static_cast<int>(detail::clamp<int64_t>(resident_blocks * tuning::warps / rows, 1, tuning::warps));
  const int log_warps = detail::ceil_log2(are_long ? room : detail::floor_pow2(room));
  return {log_warps, 1, 0, detail::ceil_div(rows, tuning::warps >> log_warps)};
}

}  // namespace impel::gpu
