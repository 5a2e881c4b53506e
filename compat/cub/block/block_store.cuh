// cub::BlockStore, and the stores that one thread makes of its share of a tile.
#pragma once

#include <cub/block/block_exchange.cuh>
#include <cub/block/tile_transfer.cuh>

CUB_NAMESPACE_BEGIN

template <class T, int N, class Output>
IMPEL_DEVICE void StoreDirectBlocked(int rank, Output output, T (&items)[N]) {
  detail::move_direct<detail::arrangement::blocked, false>(rank, items, output);
}

template <class T, int N, class Output>
IMPEL_DEVICE void StoreDirectBlocked(int rank, Output output, T (&items)[N], int valid) {
  detail::move_direct<detail::arrangement::blocked, false>(rank, items, output, valid);
}

template <class T, int N>
IMPEL_DEVICE void StoreDirectBlockedVectorized(int rank, T* output, T (&items)[N]) {
  detail::move_direct<detail::arrangement::blocked, false>(rank, items, output);
}

template <int Threads, class T, int N, class Output>
IMPEL_DEVICE void StoreDirectStriped(int rank, Output output, T (&items)[N]) {
  detail::move_direct<detail::arrangement::striped, false, Threads>(rank, items, output);
}

template <int Threads, class T, int N, class Output>
IMPEL_DEVICE void StoreDirectStriped(int rank, Output output, T (&items)[N], int valid) {
  detail::move_direct<detail::arrangement::striped, false, Threads>(rank, items, output, valid);
}

template <class T, int N, class Output>
IMPEL_DEVICE void StoreDirectWarpStriped(int rank, Output output, T (&items)[N]) {
  detail::move_direct<detail::arrangement::warp_striped, false>(rank, items, output);
}

template <class T, int N, class Output>
IMPEL_DEVICE void StoreDirectWarpStriped(int rank, Output output, T (&items)[N], int valid) {
  detail::move_direct<detail::arrangement::warp_striped, false>(rank, items, output, valid);
}

IMPEL_CUB_ENUM(BlockStoreAlgorithm, BLOCK_STORE_DIRECT, BLOCK_STORE_STRIPED, BLOCK_STORE_VECTORIZE,
               BLOCK_STORE_TRANSPOSE, BLOCK_STORE_WARP_TRANSPOSE, BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED);

template <class T, int X, int N, BlockStoreAlgorithm Algorithm = BLOCK_STORE_DIRECT, int Y = 1, int Z = 1>
class BlockStore : public detail::tile_storer<T, detail::block_of<X, Y, Z>, N, Algorithm> {
 public:
  using detail::tile_storer<T, detail::block_of<X, Y, Z>, N, Algorithm>::tile_storer;
};

template <class Policy, class Iterator, class T = detail::it_value_t<Iterator>>
struct BlockStoreType {
  using type = BlockStore<T, Policy::BLOCK_THREADS, Policy::ITEMS_PER_THREAD, Policy::STORE_ALGORITHM>;
};

CUB_NAMESPACE_END
