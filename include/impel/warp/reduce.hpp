// Reductions across the lanes of a warp. None uses shared memory.
#pragma once

#include <impel/warp/fold.hpp>
#include <impel/warp/operand.hpp>

namespace impel::detail {

template <class Layout, bool ToAll, class Items, class Op, class Extent>
IMPEL_DEVICE auto warp_reduce(const Items& items, const Op& op, Extent extent) {
  operand_of<Items, Op> operand{op};
  bool holds_items = Layout::includes_this_lane();
  if constexpr (integer<Extent>)
    holds_items &= simt::lane() - Layout::first_lane() < Layout::run_of(extent).count;
  auto total = holds_items ? operand.in(items) : operand.stand_in(items);
  if (Layout::includes_this_lane()) total = fold_lanes<Layout, ToAll>(operand.op, total, extent);
  return operand.out(total);
}

template <class Layout, class Op, class T>
IMPEL_DEVICE indexed<T, int> warp_arg_extremum(Op op, const T& value) {
  const T best = warp_reduce<Layout, true>(value, op, warp::whole_group{});
  if (!Layout::includes_this_lane()) return {best, 0};
  const uint32_t winners = simt::ballot(!Op::rule::beats(best, value), Layout::mask());
  return {best, simt::lowest_bit(winners >> Layout::first_lane())};
}

}  // namespace impel::detail

namespace impel::warp {

/// Reduces each of `Groups` groups of `Width` lanes in lane order, and gives every lane its group's result.
/// `items` is one value or an array. `extent` limits the group to its first lanes, or splits it into
/// segments.
template <int Width = simt::warp_size, int Groups = simt::warp_size / Width, class Items, class Op,
          extent Extent = whole_group>
IMPEL_DEVICE auto reduce(const Items& items, Op op, Extent extent = {}) {
  return detail::warp_reduce<layout<Width, Groups>, true>(items, op, extent);
}

/// `reduce` with the result in the first lane of each group or segment only, which can save a shuffle.
template <int Width = simt::warp_size, int Groups = simt::warp_size / Width, class Items, class Op,
          extent Extent = whole_group>
IMPEL_DEVICE auto reduce_to_first(const Items& items, Op op, Extent extent = {}) {
  return detail::warp_reduce<layout<Width, Groups>, false>(items, op, extent);
}

/// The least value of the group, and the rank in the group of the first lane that holds it.
template <int Width = simt::warp_size, int Groups = simt::warp_size / Width, class T>
IMPEL_DEVICE indexed<T, int> argmin(const T& value) {
  return detail::warp_arg_extremum<layout<Width, Groups>>(minimum{}, value);
}

/// The greatest value of the group, and the rank in the group of the first lane that holds it.
template <int Width = simt::warp_size, int Groups = simt::warp_size / Width, class T>
IMPEL_DEVICE indexed<T, int> argmax(const T& value) {
  return detail::warp_arg_extremum<layout<Width, Groups>>(maximum{}, value);
}

}  // namespace impel::warp
