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

inline fold_plan plan_fold(const device_facts& device, int64_t rows, int64_t row_size, size_t item_bytes,
                           size_t accumulator_bytes) {
  using detail::ceil_div;
  const auto bytes = static_cast<int64_t>(item_bytes);
  const int64_t resident = device.resident_blocks(tuning::threads, tuning::fold_blocks(accumulator_bytes));
  const int64_t most_warps = resident * tuning::fold_waves * tuning::warps;

  // Enough warps to fill the device several times, each with at least one round of loads.
  int64_t warps =
      detail::clamp(row_size / ceil_div(tuning::min_warp_bytes, bytes), 1, ceil_div(most_warps, rows));
  if (row_size <= tuning::single_block_bytes / bytes) warps = detail::least(warps, tuning::warps);
  const int log_warps = detail::ceil_log2(detail::least(warps, tuning::warps));
  warps = detail::round_up(warps, 1 << log_warps);

  const int64_t share = detail::round_up(ceil_div(detail::most(row_size, 1), warps), share_unit(item_bytes));
  const int64_t blocks_per_row = detail::most(ceil_div(row_size, share << log_warps), 1);
  return {log_warps, static_cast<int>(blocks_per_row), share,
          ceil_div(rows, tuning::warps >> log_warps) * blocks_per_row};
}

/// For a few rows of unknown lengths: as many warps each as the device has room for, up to a block.
inline fold_plan plan_uneven_fold(const device_facts& device, int64_t rows, size_t accumulator_bytes) {
  const int resident = device.resident_blocks(tuning::threads, tuning::fold_blocks(accumulator_bytes));
  const int log_warps =
      detail::ceil_log2(detail::clamp<int64_t>(resident * tuning::warps / rows, 1, tuning::warps));
  return {log_warps, 1, 0, detail::ceil_div(rows, tuning::warps >> log_warps)};
}

}  // namespace impel::gpu
