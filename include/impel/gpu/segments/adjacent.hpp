// Cuts segments that lie back to back into shares of equal cost, by searching their ends.
#pragma once

#include <impel/core/segments.hpp>
#include <impel/gpu/fault.hpp>
#include <impel/gpu/segments/share.hpp>

namespace impel::gpu {

/// The share between two costs. An item costs 1 and the end of a segment `segment_cost`; `all` spans the
/// items. Whatever the ends hold, cuts stay inside `all`, never go back a segment, and lie about as far apart
/// as asked.
template <class Segments>
IMPEL_DEVICE share find_adjacent_share(const Segments& segments, detail::span all, int segment_cost,
                                       const int64_t (&costs)[2], fault_flag fault) {
  // The lanes probe 32 evenly spaced ends in each round, for both cuts at once.
  int64_t passed[2] = {0, 0};
  int shift = 0;
  while ((segments.count >> shift) >= simt::warp_size) shift += 5;
  for (; shift >= 0; shift -= 5) {
    bool behind[2];
    IMPEL_UNROLL
    for (int i = 0; i < 2; ++i) {
      const int64_t probe = passed[i] + (int64_t{simt::lane() + 1} << shift) - 1;
      const int64_t end =
          detail::clamp(segments.end(detail::least(probe, segments.count - 1)), all.begin, all.end);
      // No short cut, which would make the second load wait for the first.
      behind[i] = (probe < segments.count) & (simt::lane() < simt::warp_size - 1) &
                  (end - all.begin + probe * segment_cost < costs[i]);
    }
    IMPEL_UNROLL
    for (int i = 0; i < 2; ++i) passed[i] += int64_t{simt::count_bits(simt::ballot(behind[i]))} << shift;
  }

  cut cuts[2];
  IMPEL_UNROLL
  for (int i = 0; i < 2; ++i) {
    // A cost that falls inside the price of an end counts as just after it.
    const int64_t item = all.begin + costs[i] - passed[i] * segment_cost;
    const int64_t begin = passed[i] > 0 ? segments.end(passed[i] - 1) : all.begin;
    cuts[i] = {passed[i], detail::clamp(detail::clamp(begin, item, item + segment_cost), all.begin, all.end)};
    if (begin > cuts[i].item) fault.raise();
  }
  return {cuts[0], cuts[1]};
}

}  // namespace impel::gpu
