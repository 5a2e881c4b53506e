// cub::BlockShuffle.
#pragma once

#include <cub/block/collective.cuh>
#include <impel/block/shuffle.hpp>

CUB_NAMESPACE_BEGIN

template <class T, int X, int Y = 1, int Z = 1>
class BlockShuffle
    : public detail::collective<BlockShuffle<T, X, Y, Z>, ::impel::block::shuffle_storage<T, X * Y * Z>> {
  using team = detail::block_of<X, Y, Z>;

 public:
  using BlockShuffle::collective::collective;

  IMPEL_DEVICE void Offset(T input, T& output, int distance = 1) {
    const auto source = static_cast<unsigned>(team::rank()) + distance;
    const T found = detail::native::team_shuffle<team>(this->room_, input, static_cast<int>(source));
    if (source < team::size) output = found;
  }

  IMPEL_DEVICE void Rotate(T input, T& output, unsigned distance = 1) {
    output = detail::native::team_shuffle<team>(this->room_, input,
                                                static_cast<int>((team::rank() + distance) % team::size));
  }

  template <int N>
  IMPEL_DEVICE void Up(const T (&input)[N], T (&previous)[N]) {
    const T last = input[N - 1];
    IMPEL_UNROLL
    for (int i = N - 1; i > 0; --i) previous[i] = input[i - 1];
    Offset(last, previous[0], -1);
  }
  template <int N>
  IMPEL_DEVICE void Up(const T (&input)[N], T (&previous)[N], T& last_of_block) {
    Up(input, previous);
    last_of_block = this->room_.values[team::size - 1];
  }

  template <int N>
  IMPEL_DEVICE void Down(const T (&input)[N], T (&next)[N]) {
    const T first = input[0];
    IMPEL_UNROLL
    for (int i = 0; i < N - 1; ++i) next[i] = input[i + 1];
    Offset(first, next[N - 1], 1);
  }
  template <int N>
  IMPEL_DEVICE void Down(const T (&input)[N], T (&next)[N], T& first_of_block) {
    Down(input, next);
    first_of_block = this->room_.values[0];
  }
};

CUB_NAMESPACE_END
