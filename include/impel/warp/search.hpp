// A search in which the lanes of a warp probe side by side.
#pragma once

#include <impel/simt/machine.hpp>

namespace impel::detail {

/// `first_where` for a whole warp, five bits at a time. Any `holds` gives an index from `low` to `high`.
struct search_by_lanes {
  template <class Holds>
  IMPEL_DEVICE int64_t operator()(int64_t low, int64_t high, Holds holds) const {
    int shift = 0;
    while (((high - low) >> shift) >= simt::warp_size) shift += 5;
    for (; shift >= 0; shift -= 5) {
      const int64_t probe = low + (int64_t{simt::lane() + 1} << shift) - 1;
      const bool behind = probe < high && simt::lane() < simt::warp_size - 1 && !holds(probe);
      low += int64_t{simt::count_bits(simt::ballot(behind))} << shift;
    }
    return low;
  }
};

}  // namespace impel::detail
