// How the count engine shares out samples and cells.
#pragma once

#include <impel/gpu/tuning.hpp>

namespace impel::gpu {

struct count_plan {
  int capacity;     ///< the cells that a block's shared memory holds
  bool cached;      ///< they are too few, and only cache some of those in global memory
  int slices;       ///< blocks that read the same samples
  int slice_cells;  ///< that each of them counts
  int copies;       ///< of each cell, which keep lanes in different banks
  int tile_size;
  int64_t blocks;
};

/// `fixed_bytes` is what a block needs besides its cells. The rest of the on-chip memory holds loads in
/// flight.
inline count_plan plan_count(const device_facts& device, int64_t size, int whole_tile, int64_t cells,
                             size_t fixed_bytes, size_t cell_bytes) {
  const int capacity =
      detail::floor_pow2(static_cast<int>((device.shared_bytes - fixed_bytes) / cell_bytes) - 32);
  // Clearing and handing on a block's cells must cost less than counting.
  const bool cached = cells > int64_t{tuning::most_slices} * capacity || (cells > capacity && cells > size);
  const int slices = cached ? 1 : static_cast<int>(detail::ceil_div(cells, capacity));
  const int cache_cells = capacity / (size > int64_t{capacity} * device.multiprocessors ? 2 : 4);
  const int slice_cells = cached ? cache_cells : static_cast<int>(detail::ceil_div(cells, slices));
  // Few samples are spread over more blocks, which read them one by one.
  const int tile_size = size <= tuning::small_count_tile * device.multiprocessors / 2
                            ? detail::least(whole_tile, tuning::small_count_tile)
                            : whole_tile;
  // No block may see 2^32 samples.
  const int64_t readers =
      detail::clamp<int64_t>(detail::ceil_div(size, detail::most(tile_size, slice_cells)), 1,
                             detail::most<int64_t>(device.multiprocessors / slices, (size >> 31) + 1));
  const auto room = static_cast<int>(detail::least<int64_t>(size / readers / 16, capacity));
  const int copies = cached ? 1 : detail::least(detail::floor_pow2(room / slice_cells), 32);
  return {capacity, cached, slices, slice_cells, copies, tile_size, readers * slices};
}

}  // namespace impel::gpu
