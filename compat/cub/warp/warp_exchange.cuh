// cub::WarpExchange.
#pragma once

#include <cub/block/tile_transfer.cuh>
#include <impel/warp/transpose.hpp>

CUB_NAMESPACE_BEGIN

enum WarpExchangeAlgorithm { WARP_EXCHANGE_SMEM, WARP_EXCHANGE_SHUFFLE };

template <class T, int N, int Width = 32, WarpExchangeAlgorithm Algorithm = WARP_EXCHANGE_SMEM>
class WarpExchange
    : public detail::collective<
          WarpExchange<T, N, Width, Algorithm>,
          detail::lib::conditional_t<Algorithm == WARP_EXCHANGE_SHUFFLE, NullType,
                                     detail::native::exchange_slots<T, detail::logical_warp<Width>, N>>> {
  using arrangement = detail::arrangement;
  static_assert(Algorithm == WARP_EXCHANGE_SMEM || N == Width,
                "WARP_EXCHANGE_SHUFFLE needs as many items a thread as there are lanes");

 public:
  using WarpExchange::collective::collective;
  WarpExchange() = delete;

  template <class Output>
  IMPEL_DEVICE void BlockedToStriped(const T (&input)[N], Output (&output)[N]) {
    rearrange<arrangement::blocked, arrangement::striped>(input, output);
  }
  template <class Output>
  IMPEL_DEVICE void StripedToBlocked(const T (&input)[N], Output (&output)[N]) {
    rearrange<arrangement::striped, arrangement::blocked>(input, output);
  }

  template <class Output, class Rank>
  IMPEL_DEVICE void ScatterToStriped(const T (&input)[N], Output (&output)[N], Rank (&ranks)[N]) {
    static_assert(Algorithm == WARP_EXCHANGE_SMEM, "a scatter needs WARP_EXCHANGE_SMEM");
    detail::native::team_scatter<arrangement::striped>(this->room_, input, output, ranks);
  }
  template <class Rank>
  IMPEL_DEVICE void ScatterToStriped(T (&items)[N], Rank (&ranks)[N]) {
    ScatterToStriped(items, items, ranks);
  }

 private:
  template <arrangement From, arrangement To, class Output>
  IMPEL_DEVICE void rearrange(const T (&input)[N], Output (&output)[N]) {
    if constexpr (Algorithm == WARP_EXCHANGE_SHUFFLE) {
      detail::assign(output, input);
      ::impel::warp::transpose<Width, ::impel::warp::independent>(output);
    } else {
      detail::native::team_rearrange<From, To>(this->room_, input, output);
    }
  }
};

CUB_NAMESPACE_END
