// Cuts a range of ranks into cells of equal width.
#pragma once

#include <impel/core/sort_order.hpp>
#include <impel/warp/fold.hpp>

namespace impel::gpu {

template <class Bits>
struct rank_range {
  Bits low, high;

  /// Of the difference.
  IMPEL_DEVICE int bits() const {
    int count = 0;
    IMPEL_UNROLL
    for (int first = 0; first < 8 * int{sizeof(Bits)}; first += 32) {
      if (const auto word = static_cast<uint32_t>((high - low) >> first))
        count = first + simt::highest_bit(word) + 1;
    }
    return count;
  }

  /// The range of all threads' ranges. It holds a barrier.
  template <int Warps>
  IMPEL_DEVICE rank_range across_block(rank_range (&of_warps)[Warps]) const {
    const rank_range of_warp = across_lanes();
    if (simt::lane() == 0) of_warps[simt::thread_index() / simt::warp_size] = of_warp;
    simt::sync_block();
    return rank_range{of_warps[simt::lane() % Warps]}.across_lanes();
  }

  IMPEL_DEVICE rank_range across_lanes() const {
    const minimum<> lowest;
    const maximum<> highest;
    return {detail::fold_lanes<warp::full_warp, true>(lowest, low),
            detail::fold_lanes<warp::full_warp, true>(highest, high)};
  }
};

/// A higher rank never gets a lower cell. Ranks outside the range go to the first or the last.
template <class Bits>
struct ruler {
  Bits low;
  int shift;    ///< brings the width into 64 bits
  float scale;  ///< 1 where each cell is one rank
  float last;

  /// With a cell for each rank from `low` on.
  IMPEL_DEVICE static ruler exact(Bits low, int cells) { return {low, 0, 1, static_cast<float>(cells - 1)}; }

  IMPEL_DEVICE static ruler over(rank_range<Bits> range, int cells) {
    ruler made{range.low, sizeof(Bits) > 8 ? detail::most(range.bits() - 64, 0) : 0, 1,
               static_cast<float>(cells - 1)};
    made.scale = static_cast<float>(cells) / (made.measure(range.high) + 1);
    return made;
  }

  IMPEL_DEVICE uint32_t cell(Bits rank) const {
    return static_cast<uint32_t>(minimum{}(measure(detail::most(rank, low)), last));
  }

 private:
  IMPEL_DEVICE float measure(Bits rank) const {
    const Bits steps =
        sizeof(Bits) > 8 ? detail::least<Bits>((rank - low) >> shift, ~uint64_t{0}) : rank - low;
    return static_cast<float>(static_cast<uint64_t>(steps)) * scale;
  }
};

/// One word is quicker in fixed point.
template <>
struct ruler<uint32_t> {
  uint32_t low, width;
  uint64_t scale;  ///< with 32 bits of fraction
  uint32_t mask = ~0u;

  /// The exception: a cell is `bits` bits of a rank, from bit `first` on.
  IMPEL_DEVICE static ruler digit(int first, int bits) {
    return {0, ~0u, uint64_t{1} << (32 - first), detail::low_bits(bits) << first};
  }

  IMPEL_DEVICE static ruler exact(uint32_t low, int cells) { return {low, cells - 1u, uint64_t{1} << 32}; }

  IMPEL_DEVICE static ruler over(rank_range<uint32_t> range, int cells) {
    const uint32_t width = range.high - range.low;
    // It errs on the low side, so that no cell lies beyond the last.
    const float each = static_cast<float>(cells) / (static_cast<float>(width) + 1);
    return {range.low, width, static_cast<uint64_t>(each * 0x1.ffffp31f)};
  }

  IMPEL_DEVICE uint32_t cell(uint32_t rank) const {
    const uint32_t steps = detail::least(detail::most(rank & mask, low) - low, width);
    return steps * static_cast<uint32_t>(scale >> 32) +
           simt::high_product(steps, static_cast<uint32_t>(scale));
  }
};

}  // namespace impel::gpu
