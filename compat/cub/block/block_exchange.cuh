// cub::BlockExchange.
#pragma once

#include <cub/block/tile_transfer.cuh>
#include <cub/warp/warp_exchange.cuh>

CUB_NAMESPACE_BEGIN

template <class T, int X, int N, bool Sliced = false, int Y = 1, int Z = 1>
class BlockExchange
    : public detail::collective<BlockExchange<T, X, N, Sliced, Y, Z>,
                                detail::exchange_room<T, detail::block_of<X, Y, Z>, N, Sliced>> {
  using arrangement = detail::arrangement;

 public:
  using BlockExchange::collective::collective;

#define IMPEL_CUB_EXCHANGE(name, from, to)                                                          \
  template <class Output>                                                                           \
  IMPEL_DEVICE void name(const T(&input)[N], Output(&output)[N]) {                                  \
    detail::native::team_rearrange<arrangement::from, arrangement::to>(this->room_, input, output); \
  }                                                                                                 \
  IMPEL_DEVICE void name(T(&items)[N]) { name(items, items); }
  IMPEL_CUB_EXCHANGE(StripedToBlocked, striped, blocked)
  IMPEL_CUB_EXCHANGE(BlockedToStriped, blocked, striped)
  IMPEL_CUB_EXCHANGE(WarpStripedToBlocked, warp_striped, blocked)
  IMPEL_CUB_EXCHANGE(BlockedToWarpStriped, blocked, warp_striped)
#undef IMPEL_CUB_EXCHANGE

// Every scatter drops the items whose rank is outside the tile.
#define IMPEL_CUB_SCATTER(name, to)                                                   \
  template <class Output, class Rank>                                                 \
  IMPEL_DEVICE void name(const T(&input)[N], Output(&output)[N], Rank(&ranks)[N]) {   \
    detail::native::team_scatter<arrangement::to>(this->room_, input, output, ranks); \
  }                                                                                   \
  template <class Rank>                                                               \
  IMPEL_DEVICE void name(T(&items)[N], Rank(&ranks)[N]) {                             \
    name(items, items, ranks);                                                        \
  }
  IMPEL_CUB_SCATTER(ScatterToBlocked, blocked)
  IMPEL_CUB_SCATTER(ScatterToStriped, striped)
  IMPEL_CUB_SCATTER(ScatterToStripedGuarded, striped)
#undef IMPEL_CUB_SCATTER

  template <class Output, class Rank, class Flag>
  IMPEL_DEVICE void ScatterToStripedFlagged(const T (&input)[N], Output (&output)[N], Rank (&ranks)[N],
                                            Flag (&valid)[N]) {
    int kept[N];
    IMPEL_UNROLL
    for (int i = 0; i < N; ++i) kept[i] = valid[i] ? static_cast<int>(ranks[i]) : -1;
    ScatterToStriped(input, output, kept);
  }
  template <class Rank, class Flag>
  IMPEL_DEVICE void ScatterToStripedFlagged(T (&items)[N], Rank (&ranks)[N], Flag (&valid)[N]) {
    ScatterToStripedFlagged(items, items, ranks, valid);
  }
};

CUB_NAMESPACE_END
