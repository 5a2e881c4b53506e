// cub::WarpReduce.
#pragma once

#include <cub/block/collective.cuh>
#include <impel/warp/reduce.hpp>

CUB_NAMESPACE_BEGIN

template <class T, int Width = 32>
class WarpReduce : public detail::collective<WarpReduce<T, Width>> {
  using plus = ::cuda::std::plus<>;

 public:
  using detail::collective<WarpReduce>::collective;

  template <class Op>
  IMPEL_DEVICE T Reduce(T input, Op op) {
    return fold(input, op);
  }
  template <class Op>
  IMPEL_DEVICE T Reduce(T input, Op op, int valid) {
    return fold(input, op, valid);
  }
  template <detail::fixed_range Input, class Op>
  IMPEL_DEVICE T Reduce(const Input& items, Op op) {
    return fold(static_cast<T>(ThreadReduce(items, op)), op);
  }

#define IMPEL_CUB_REDUCTION(name, op)                                          \
  IMPEL_DEVICE T name(T input) { return Reduce(input, op); }                   \
  IMPEL_DEVICE T name(T input, int valid) { return Reduce(input, op, valid); } \
  template <detail::fixed_range Input>                                         \
  IMPEL_DEVICE T name(const Input& items) {                                    \
    return Reduce(items, op);                                                  \
  }
  IMPEL_CUB_REDUCTION(Sum, plus{})
  IMPEL_CUB_REDUCTION(Min, ::cuda::minimum<>{})
  IMPEL_CUB_REDUCTION(Max, ::cuda::maximum<>{})
#undef IMPEL_CUB_REDUCTION

  template <class Op, class Flag>
  IMPEL_DEVICE T HeadSegmentedReduce(T input, Flag head, Op op) {
    return fold(input, op, ::impel::warp::head_flag{static_cast<bool>(head)});
  }
  template <class Op, class Flag>
  IMPEL_DEVICE T TailSegmentedReduce(T input, Flag tail, Op op) {
    return fold(input, op, ::impel::warp::tail_flag{static_cast<bool>(tail)});
  }
  template <class Flag>
  IMPEL_DEVICE T HeadSegmentedSum(T input, Flag head) {
    return HeadSegmentedReduce(input, head, plus{});
  }
  template <class Flag>
  IMPEL_DEVICE T TailSegmentedSum(T input, Flag tail) {
    return TailSegmentedReduce(input, tail, plus{});
  }

 private:
  template <class Op, class... Extent>
  IMPEL_DEVICE static T fold(const T& input, const Op& op, Extent... extent) {
    return ::impel::warp::reduce_to_first<Width, ::impel::warp::independent>(input, detail::lane_op<T>(op),
                                                                             extent...);
  }
};

CUB_NAMESPACE_END
