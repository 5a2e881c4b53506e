// cub::BlockReduce.
#pragma once

#include <cub/block/collective.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <impel/block/reduce.hpp>

CUB_NAMESPACE_BEGIN

IMPEL_CUB_ENUM(BlockReduceAlgorithm, BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY, BLOCK_REDUCE_RAKING,
               BLOCK_REDUCE_WARP_REDUCTIONS, BLOCK_REDUCE_WARP_REDUCTIONS_NONDETERMINISTIC);

namespace detail {

template <class T, int Threads>
struct reduce_room {
  native::slots<carrier_t<T>, native::ceil_div(Threads, 32)> totals;
};

}  // namespace detail

/// Every algorithm takes the same route, which is repeatable and in order.
template <class T, int X, BlockReduceAlgorithm Algorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int Y = 1, int Z = 1>
class BlockReduce
    : public detail::collective<BlockReduce<T, X, Algorithm, Y, Z>, detail::reduce_room<T, X * Y * Z>> {
  using plus = ::cuda::std::plus<>;

 public:
  using BlockReduce::collective::collective;

  template <class Op>
  IMPEL_DEVICE T Reduce(T input, Op op) {
    return fold(input, op);
  }
  template <int N, class Op>
  IMPEL_DEVICE T Reduce(const T (&items)[N], Op op) {
    return fold(items, op);
  }
  template <class Op>
  IMPEL_DEVICE T Reduce(T input, Op op, int valid) {
    return fold(input, op, valid);
  }

  IMPEL_DEVICE T Sum(T input) { return fold(input, plus{}); }
  template <int N>
  IMPEL_DEVICE T Sum(const T (&items)[N]) {
    return fold(items, plus{});
  }
  IMPEL_DEVICE T Sum(T input, int valid) { return fold(input, plus{}, valid); }

 private:
  template <class Items, class Op, class Count = ::impel::warp::whole_group>
  IMPEL_DEVICE T fold(const Items& items, const Op& op, Count valid = {}) {
    return detail::native::block_reduce<detail::block_of<X, Y, Z>, false>(this->room_, items,
                                                                          detail::lane_op<T>(op), valid);
  }
};

CUB_NAMESPACE_END
