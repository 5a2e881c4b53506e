// cub::WarpStore.
#pragma once

#include <cub/block/block_store.cuh>
#include <cub/warp/warp_exchange.cuh>

CUB_NAMESPACE_BEGIN

IMPEL_CUB_ENUM(WarpStoreAlgorithm, WARP_STORE_DIRECT, WARP_STORE_STRIPED, WARP_STORE_VECTORIZE,
               WARP_STORE_TRANSPOSE);

template <class T, int N, WarpStoreAlgorithm Algorithm = WARP_STORE_DIRECT, int Width = 32>
class WarpStore : public detail::tile_storer<T, detail::logical_warp<Width>, N, Algorithm> {
 public:
  using detail::tile_storer<T, detail::logical_warp<Width>, N, Algorithm>::tile_storer;
};

CUB_NAMESPACE_END
