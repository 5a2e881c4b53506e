// Scans across the lanes of a warp. None uses shared memory.
#pragma once

#include <impel/warp/fold.hpp>
#include <impel/warp/tile_scan.hpp>

namespace impel::detail {

template <int Width, int Groups>
struct warp_scanner : warp_team<Width, Groups> {
  using layout = warp::layout<Width, Groups>;

  /// The first `holders` lanes of each group bring a subtotal, and the others an empty one.
  template <class Needs, class T, class Op>
  IMPEL_DEVICE static team_subtotals<T> scan(Op& op, const subtotal<T>& mine, int holders) {
    const int lane = simt::lane();
    const int first = layout::first_lane();
    const bool holds = mine.sum.filled;
    const uint32_t heads =
        Needs::segments ? simt::ballot(mine.has_head, layout::mask()) & low_bits(Width) << first : 0;
    const uint32_t heads_before = heads & low_bits(lane);
    const int from = mine.has_head || !holds ? lane : most(simt::highest_bit(heads_before), first);

    const T through = scan_from(op, mine.sum.value, from);
    const T before = Needs::before ? simt::shuffle<simt::route::up>(through, 1, layout::mask()) : through;
    const T all = Needs::all ? simt::shuffle(through, first + most(holders - 1, 0), layout::mask()) : through;
    return {{{before, Needs::before && holds && lane > first}, heads_before != 0},
            {{through, holds}, heads_before != 0 || mine.has_head},
            {{all, Needs::all && holders > 0}, heads != 0}};
  }

  IMPEL_DEVICE static auto ask_first(const auto& answer) {
    return simt::shuffle(answer(), layout::first_lane(), layout::mask());
  }

  IMPEL_DEVICE static void release() {}

 private:
  /// `scan_lanes` for groups that need fewer steps, or that leave lanes out.
  template <class T, class Op>
  IMPEL_DEVICE static T scan_from(Op& op, T value, int from) {
    if constexpr (Width == simt::warp_size) {
      return detail::scan_lanes(op, value, from);
    } else {
      IMPEL_UNROLL
      for (int step = 1; step < Width; step *= 2) {
        const T left = simt::shuffle<simt::route::up>(value, step, layout::mask());
        if (simt::lane() - step >= from) value = simt::combine(op, left, value);
      }
      return value;
    }
  }
};

}  // namespace impel::detail

namespace impel::warp {

/// Gives each item the fold of its group's items up to itself, in lane order. The result for one value is
/// returned, and an array is scanned in place.
template <int Width = simt::warp_size, int Groups = simt::warp_size / Width, class Items, class Op,
          scan_option... Options>
IMPEL_DEVICE auto inclusive_scan(Items&& items, Op op, Options&&... options) {
  return detail::team_scan<true>(detail::warp_scanner<Width, Groups>{}, items, op, options...);
}

/// `inclusive_scan` without each item itself.
template <int Width = simt::warp_size, int Groups = simt::warp_size / Width, class Items, class Op,
          scan_option... Options>
  requires includes_start<Options...>
IMPEL_DEVICE auto exclusive_scan(Items&& items, Op op, Options&&... options) {
  return detail::team_scan<false>(detail::warp_scanner<Width, Groups>{}, items, op, options...);
}

}  // namespace impel::warp
