// cub::BlockLoad, and the loads that one thread makes of its share of a tile.
#pragma once

#include <cub/block/block_exchange.cuh>
#include <cub/block/tile_transfer.cuh>
#include <cub/iterator/cache_modified_input_iterator.cuh>

CUB_NAMESPACE_BEGIN

template <class T, int N, class Input>
IMPEL_DEVICE void LoadDirectBlocked(int rank, Input input, T (&items)[N]) {
  detail::move_direct<detail::arrangement::blocked, true>(rank, items, input);
}

template <class T, int N, class Input>
IMPEL_DEVICE void LoadDirectBlocked(int rank, Input input, T (&items)[N], int valid) {
  detail::move_direct<detail::arrangement::blocked, true>(rank, items, input, valid);
}

template <class T, class Default, int N, class Input>
IMPEL_DEVICE void LoadDirectBlocked(int rank, Input input, T (&items)[N], int valid, Default otherwise) {
  detail::fill_with(items, otherwise);
  detail::move_direct<detail::arrangement::blocked, true>(rank, items, input, valid);
}

template <class T, int N>
IMPEL_DEVICE void LoadDirectBlockedVectorized(int rank, const T* input, T (&items)[N]) {
  detail::move_direct<detail::arrangement::blocked, true>(rank, items, input);
}

template <int Threads, class T, int N, class Input>
IMPEL_DEVICE void LoadDirectStriped(int rank, Input input, T (&items)[N]) {
  detail::move_direct<detail::arrangement::striped, true, Threads>(rank, items, input);
}

template <int Threads, class T, int N, class Input>
IMPEL_DEVICE void LoadDirectStriped(int rank, Input input, T (&items)[N], int valid) {
  detail::move_direct<detail::arrangement::striped, true, Threads>(rank, items, input, valid);
}

template <int Threads, class T, class Default, int N, class Input>
IMPEL_DEVICE void LoadDirectStriped(int rank, Input input, T (&items)[N], int valid, Default otherwise) {
  detail::fill_with(items, otherwise);
  detail::move_direct<detail::arrangement::striped, true, Threads>(rank, items, input, valid);
}

template <class T, int N, class Input>
IMPEL_DEVICE void LoadDirectWarpStriped(int rank, Input input, T (&items)[N]) {
  detail::move_direct<detail::arrangement::warp_striped, true>(rank, items, detail::assignable_to<T>(input));
}

template <class T, int N, class Input>
IMPEL_DEVICE void LoadDirectWarpStriped(int rank, Input input, T (&items)[N], int valid) {
  detail::move_direct<detail::arrangement::warp_striped, true>(rank, items, detail::assignable_to<T>(input),
                                                               valid);
}

template <class T, class Default, int N, class Input>
IMPEL_DEVICE void LoadDirectWarpStriped(int rank, Input input, T (&items)[N], int valid, Default otherwise) {
  detail::fill_with(items, otherwise);
  detail::move_direct<detail::arrangement::warp_striped, true>(rank, items, detail::assignable_to<T>(input),
                                                               valid);
}

IMPEL_CUB_ENUM(BlockLoadAlgorithm, BLOCK_LOAD_DIRECT, BLOCK_LOAD_STRIPED, BLOCK_LOAD_VECTORIZE,
               BLOCK_LOAD_TRANSPOSE, BLOCK_LOAD_WARP_TRANSPOSE, BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED);

template <class T, int X, int N, BlockLoadAlgorithm Algorithm = BLOCK_LOAD_DIRECT, int Y = 1, int Z = 1>
class BlockLoad : public detail::tile_loader<T, detail::block_of<X, Y, Z>, N, Algorithm> {
 public:
  using detail::tile_loader<T, detail::block_of<X, Y, Z>, N, Algorithm>::tile_loader;
};

template <class Policy, class Iterator, class T = detail::it_value_t<Iterator>>
struct BlockLoadType {
  using type = BlockLoad<T, Policy::BLOCK_THREADS, Policy::ITEMS_PER_THREAD, Policy::LOAD_ALGORITHM>;
};

CUB_NAMESPACE_END
