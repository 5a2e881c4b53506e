// Shuffles and other single steps of a warp.
#pragma once

#include <cub/util_debug.cuh>
#include <cub/util_type.cuh>
#include <impel/simt/machine.hpp>

CUB_NAMESPACE_BEGIN
namespace detail {

/// The lane with index `index` in this lane's group of `Width`, which is a power of two.
template <int Width>
IMPEL_DEVICE int lane_of_group(int index) {
  return (::impel::simt::lane() & (32 - Width)) | (index & ~(32 - Width) & 31);
}

}  // namespace detail

template <class Bits>
IMPEL_DEVICE unsigned BFE(Bits source, unsigned first_bit, unsigned bits) {
  if (first_bit >= 8 * sizeof(Bits)) return 0;
  return static_cast<unsigned>(source >> first_bit) & ::impel::detail::low_bits(static_cast<int>(bits));
}

#ifdef __CUDACC__
IMPEL_DEVICE void ThreadExit() { asm volatile("exit;"); }

IMPEL_DEVICE int RowMajorTid(int x, int y, int z) {
  return static_cast<int>((z == 1 ? 0 : threadIdx.z * x * y) + (y == 1 ? 0 : threadIdx.y * x) + threadIdx.x);
}
#else
IMPEL_DEVICE int RowMajorTid(int, int, int) { return ::impel::simt::thread_rank(); }
#endif

/// The lanes of a logical warp. One whose width is not a power of two is alone in its warp.
template <int Width>
IMPEL_HOST_DEVICE unsigned WarpMask(unsigned group) {
  return ::impel::detail::low_bits(Width) << (PowerOfTwo<Width>::VALUE && Width < 32 ? group * Width : 0);
}

template <int Width, class T>
IMPEL_DEVICE T ShuffleUp(T input, int offset, int first_lane, unsigned mask) {
  const bool inside = ::impel::simt::lane() - offset >= detail::lane_of_group<Width>(first_lane);
  return ::impel::simt::shuffle<::impel::simt::route::up>(input, inside ? offset : 0, mask);
}

template <int Width, class T>
IMPEL_DEVICE T ShuffleDown(T input, int offset, int last_lane, unsigned mask) {
  const bool inside = ::impel::simt::lane() + offset <= detail::lane_of_group<Width>(last_lane);
  return ::impel::simt::shuffle<::impel::simt::route::down>(input, inside ? offset : 0, mask);
}

template <int Width, class T>
IMPEL_DEVICE T ShuffleIndex(T input, int lane, unsigned mask) {
  return ::impel::simt::shuffle(input, PowerOfTwo<Width>::VALUE ? detail::lane_of_group<Width>(lane) : lane,
                                mask);
}

/// The lanes, of the first `Lanes`, whose lowest `Bits` bits of `label` equal this lane's.
template <int Bits, int Lanes = 32>
IMPEL_DEVICE unsigned MatchAny(unsigned label) {
  constexpr unsigned callers = ::impel::detail::low_bits(Lanes);
  unsigned peers = callers;
  IMPEL_UNROLL
  for (int bit = 0; bit < Bits; ++bit) {
    const bool set = (label >> bit & 1) != 0;
    peers &= ::impel::simt::ballot(set, callers) ^ (set ? 0u : ~0u);
  }
  return peers;
}

CUB_NAMESPACE_END
