// Deals the tiles of an input evenly to the blocks of a grid.
#pragma once

#include <cub/grid/grid_mapping.cuh>
#include <cub/util_type.cuh>
#include <impel/simt/machine.hpp>

CUB_NAMESPACE_BEGIN

/// The host calls `DispatchInit`, and each block then calls `BlockInit` on its copy.
template <class Offset>
struct GridEvenShare {
  Offset num_items = 0;
  int grid_size = 0;
  Offset block_offset = 0;
  Offset block_end = 0;
  Offset block_stride = 0;

  IMPEL_HOST_DEVICE void DispatchInit(Offset size, int max_grid_size, int tile_items) {
    block_offset = block_end = num_items = size;
    tiles_ = size <= 0 ? 0 : static_cast<::impel::int64_t>((size - 1) / tile_items) + 1;
    grid_size = static_cast<int>(::impel::detail::least<::impel::int64_t>(tiles_, max_grid_size));
  }

  template <int TileItems, GridMappingStrategy Strategy>
  IMPEL_DEVICE void BlockInit() {
    const ::impel::int64_t block = ::impel::simt::block_index();
    if constexpr (Strategy == GRID_MAPPING_STRIP_MINE) {
      block_offset = static_cast<Offset>(block * TileItems);
      block_end = num_items;
      block_stride = static_cast<Offset>(grid_size) * TileItems;
    } else {
      BlockInit<TileItems>(start_of(block, TileItems), start_of(block + 1, TileItems));
    }
  }

  /// For a range that the block has found by itself.
  template <int TileItems, class Bound = Offset>
  IMPEL_DEVICE void BlockInit(Bound begin, Bound end) {
    block_offset = begin;
    block_end = end;
    block_stride = TileItems;
  }

 private:
  /// The first blocks take the tiles that are left over.
  IMPEL_DEVICE Offset start_of(::impel::int64_t block, int tile_items) const {
    if (block >= grid_size) return num_items;
    return static_cast<Offset>(
        (block * (tiles_ / grid_size) + ::impel::detail::least(block, tiles_ % grid_size)) * tile_items);
  }

  ::impel::int64_t tiles_ = 0;
};

CUB_NAMESPACE_END
