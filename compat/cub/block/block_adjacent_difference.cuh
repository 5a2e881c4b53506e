// cub::BlockAdjacentDifference.
#pragma once

#include <cub/block/collective.cuh>
#include <impel/block/adjacent.hpp>

CUB_NAMESPACE_BEGIN

/// An item with no neighbour, or past `valid`, is copied.
template <class T, int X, int Y = 1, int Z = 1>
class BlockAdjacentDifference : public detail::collective<BlockAdjacentDifference<T, X, Y, Z>,
                                                          ::impel::block::adjacent_storage<T, X * Y * Z>> {
  using team = detail::block_of<X, Y, Z>;
  using looking = detail::native::looking;
  using beside = ::impel::neighbour<T>;

 public:
  using BlockAdjacentDifference::collective::collective;

  template <int N, class Output, class Op>
  IMPEL_DEVICE void SubtractLeft(const T (&input)[N], Output (&output)[N], Op op) {
    subtract<looking::left>(input, output, op);
  }
  template <int N, class Output, class Op>
  IMPEL_DEVICE void SubtractLeft(const T (&input)[N], Output (&output)[N], Op op, T before) {
    subtract<looking::left>(input, output, op, beside{before});
  }
  template <int N, class Output, class Op>
  IMPEL_DEVICE void SubtractLeftPartialTile(const T (&input)[N], Output (&output)[N], Op op, int valid) {
    subtract<looking::left>(input, output, op, valid);
  }
  template <int N, class Output, class Op>
  IMPEL_DEVICE void SubtractLeftPartialTile(const T (&input)[N], Output (&output)[N], Op op, int valid,
                                            T before) {
    subtract<looking::left>(input, output, op, valid, beside{before});
  }

  template <int N, class Output, class Op>
  IMPEL_DEVICE void SubtractRight(const T (&input)[N], Output (&output)[N], Op op) {
    subtract<looking::right>(input, output, op);
  }
  template <int N, class Output, class Op>
  IMPEL_DEVICE void SubtractRight(const T (&input)[N], Output (&output)[N], Op op, T after) {
    subtract<looking::right>(input, output, op, beside{after});
  }
  template <int N, class Output, class Op>
  IMPEL_DEVICE void SubtractRightPartialTile(const T (&input)[N], Output (&output)[N], Op op, int valid) {
    subtract<looking::right>(input, output, op, valid);
  }

 private:
  template <looking Side, int N, class Output, class Op, class... Options>
  IMPEL_DEVICE void subtract(const T (&input)[N], Output (&output)[N], Op& op, const Options&... options) {
    const auto copy = [&](int i) { output[i] = input[i]; };
    const auto apply = [&](int i, T other) {
      T item = input[i];
      output[i] = op(item, other);
    };
    detail::native::visit_neighbours<Side>(
        detail::native::block_neighbours<T, team::size, team>{{}, this->room_}, input, apply, copy,
        options...);
    const auto fill = detail::native::fill_of<team::size * N>(options...);
    IMPEL_UNROLL
    for (int i = 0; i < N; ++i) {
      if (!fill.has(team::rank() * N + i)) copy(i);
    }
  }
};

CUB_NAMESPACE_END
