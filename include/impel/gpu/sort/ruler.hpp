// Cuts a range of ranks into cells of equal width.
#pragma once

#include <impel/core/sort_order.hpp>

namespace impel::gpu {

template <class Bits>
struct rank_range {
  Bits low, high;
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
    const Bits width = range.high - range.low;
    ruler made{range.low, sizeof(Bits) > 8 ? detail::most(detail::bit_width(width) - 64, 0) : 0, 1,
               static_cast<float>(cells - 1)};
    made.scale = static_cast<float>(cells) / (made.measure(range.high) + 1);
    return made;
  }

  IMPEL_DEVICE uint32_t cell(Bits rank) const {
    return static_cast<uint32_t>(minimum{}(measure(detail::most(rank, low)), last));
  }

 private:
  IMPEL_DEVICE float measure(Bits rank) const {
    if constexpr (sizeof(Bits) > 8) {
      return static_cast<float>(static_cast<uint64_t>(detail::least((rank - low) >> shift, ~uint64_t{0}))) *
             scale;
    } else {
      return static_cast<float>(rank - low) * scale;
    }
  }
};

}  // namespace impel::gpu
