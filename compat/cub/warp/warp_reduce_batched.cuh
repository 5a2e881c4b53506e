// cub::WarpReduceBatched.
#pragma once

#include <cub/block/collective.cuh>
#include <impel/warp/transpose.hpp>

CUB_NAMESPACE_BEGIN

template <class T, int Batches, int Width = 32, bool SyncPhysicalWarp = false>
class WarpReduceBatched : public detail::collective<WarpReduceBatched<T, Batches, Width, SyncPhysicalWarp>> {
  using plus = ::cuda::std::plus<>;

 public:
  using detail::collective<WarpReduceBatched>::collective;

  template <class Input, class Op>
  IMPEL_DEVICE T Reduce(const Input& inputs, Op op) {
    static_assert(Batches >= 1 && Batches <= Width,
                  "each lane returns one batch: call ReduceToStriped for more");
    T result[] = {inputs[0]};
    ReduceToStriped(inputs, result, op);
    return result[0];
  }
  template <class Input, class Output, class Op>
  IMPEL_DEVICE void ReduceToStriped(const Input& inputs, Output& outputs, Op op) {
    fold<false>(inputs, outputs, op);
  }
  template <class Input, class Output, class Op>
  IMPEL_DEVICE void ReduceToBlocked(const Input& inputs, Output& outputs, Op op) {
    fold<true>(inputs, outputs, op);
  }

  template <class Input>
  IMPEL_DEVICE T Sum(const Input& inputs) {
    return Reduce(inputs, plus{});
  }
  template <class Input, class Output>
  IMPEL_DEVICE void SumToStriped(const Input& inputs, Output& outputs) {
    fold<false>(inputs, outputs, plus{});
  }
  template <class Input, class Output>
  IMPEL_DEVICE void SumToBlocked(const Input& inputs, Output& outputs) {
    fold<true>(inputs, outputs, plus{});
  }

 private:
  template <bool Blocked, class Input, class Output, class Op>
  IMPEL_DEVICE static void fold([[maybe_unused]] const Input& inputs, [[maybe_unused]] Output& outputs,
                                [[maybe_unused]] const Op& op) {
    if constexpr (Batches > 0) {
      // Columns come out striped, so for a blocked result the batches go in transposed.
      constexpr int each = detail::native::ceil_div(Batches, Width);
      constexpr int columns = Blocked && each > 1 ? each * Width : Batches;
      detail::staging<T, columns> batches;
      detail::staging<T, each> results;
      IMPEL_UNROLL
      for (int i = 0; i < columns; ++i) {
        batches.items()[i] =
            inputs[detail::native::least(Blocked ? i % Width * each + i / Width : i, Batches - 1)];
      }
      constexpr int groups = SyncPhysicalWarp ? 32 / Width : ::impel::warp::independent;
      ::impel::warp::reduce_columns<Width, groups>(results.items(), batches.items(), detail::lane_op<T>(op));
      IMPEL_UNROLL
      for (int i = 0; i < each; ++i) outputs[i] = results.items()[i];
    }
  }
};

CUB_NAMESPACE_END
