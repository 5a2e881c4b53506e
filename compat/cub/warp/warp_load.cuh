// cub::WarpLoad.
#pragma once

#include <cub/block/block_load.cuh>
#include <cub/warp/warp_exchange.cuh>

CUB_NAMESPACE_BEGIN

IMPEL_CUB_ENUM(WarpLoadAlgorithm, WARP_LOAD_DIRECT, WARP_LOAD_STRIPED, WARP_LOAD_VECTORIZE,
               WARP_LOAD_TRANSPOSE);

template <class T, int N, WarpLoadAlgorithm Algorithm = WARP_LOAD_DIRECT, int Width = 32>
class WarpLoad : public detail::tile_loader<T, detail::logical_warp<Width>, N, Algorithm> {
 public:
  using detail::tile_loader<T, detail::logical_warp<Width>, N, Algorithm>::tile_loader;
};

CUB_NAMESPACE_END
