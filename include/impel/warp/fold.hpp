// Combines accumulators across lanes, by the fastest route that the operator and the lanes allow.
#pragma once

#include <impel/simt/combine.hpp>
#include <impel/warp/group.hpp>
#include <impel/warp/redux.hpp>

namespace impel::detail {

/// Folds a run of at most `width` lanes into its first, in order, applying `op` once for each lane but one.
/// `width` must be the same in all lanes.
template <class T, class Op>
IMPEL_DEVICE T fold_tree(Op& op, T value, warp::run run, int width, uint32_t mask = simt::all_lanes) {
  const int rank = simt::lane() - run.first;
  // Unrolled, a large operator costs more in instruction fetches than it saves.
  IMPEL_UNROLL_BY((sizeof(T) <= 16 ? 5 : 1))
  for (int step = 1; step < simt::warp_size; step *= 2) {
    if (step >= width) break;
    const T right = simt::shuffle<simt::route::down>(value, step, mask);
    if ((rank & (2 * step - 1)) == 0 && rank + step < run.count) value = simt::combine(op, value, right);
  }
  return value;
}

/// Leaves the result in every lane of a group whose width is a power of two. `op` must commute. The steps
/// before `first_step` have been made.
template <class Layout, class T, class Op>
IMPEL_DEVICE T fold_butterfly(Op& op, T value, int first_step = 1) {
  // Hopper's matrix unit makes two steps at once, while other warps shuffle.
  if constexpr (same<T, double> && same<const Op, const plus<>> && Layout::width == simt::warp_size) {
    if (simt::arch() == 90 && first_step == 1) value = simt::sum_fours(value), first_step = 4;
  }
  IMPEL_UNROLL
  for (int step = first_step; step < Layout::width; step *= 2) {
    value = simt::combine(op, value, simt::shuffle<simt::route::butterfly>(value, step, Layout::mask()));
  }
  return value;
}

/// Even lanes fold the first halves of wide pairs and odd lanes the second, which nearly halves the shuffles.
template <class Layout, class T, class Op>
IMPEL_DEVICE twin<T> fold_by_halves(Op& op, const twin<T>& pair) {
  const bool odd = simt::lane() % 2 == 1;
  const auto swap = [](const T& half) {
    return simt::shuffle<simt::route::butterfly>(half, 1, Layout::mask());
  };
  const T given = swap(odd ? pair.x : pair.y);
  const T mine = fold_butterfly<Layout>(op, simt::combine(op, odd ? pair.y : pair.x, given), 2);
  const T other = swap(mine);
  return odd ? twin<T>{other, mine} : twin<T>{mine, other};
}

/// The fold of this lane's run, in its first lane or, with `ToAll`, in all lanes of the group or segment.
template <class Layout, bool ToAll, class T, class Op, warp::extent Extent = warp::whole_group>
IMPEL_DEVICE T fold_lanes(Op& op, const T& value, Extent extent = {}) {
  using plain = lib::remove_const_t<Op>;
  constexpr bool whole = same<Extent, warp::whole_group>;
  const warp::run run = Layout::run_of(extent);
  // One redux costs two shuffles, and those of different groups or segments run one after another.
  if constexpr (has_redux<T, plain> && Layout::groups == 1 && Layout::width > 4 &&
                (whole || integer<Extent>)) {
    if (simt::arch() >= 80) {
      return redux(op, whole || simt::lane() < run.count ? value : neutral<plain, T>::value(),
                   Layout::mask());
    }
  }
  if constexpr (commutative<plain, T> && whole && floor_pow2(Layout::width) == Layout::width) {
    if constexpr (paired<T> && sizeof(T) >= 8 && Layout::width > 4) {
      if (simt::arch() < simt::first_packed_arch<component_t<T>, plain>())
        return fold_by_halves<Layout>(op, value);
    }
    return fold_butterfly<Layout>(op, value);
  } else {
    const T total = fold_tree(op, value, run, Layout::width, Layout::mask());
    return ToAll ? simt::shuffle(total, run.first, Layout::mask()) : total;
  }
}

/// In each lane, the fold of the lanes from `first` to itself, which must be at most `Width`.
template <int Width = simt::warp_size, class T, class Op>
IMPEL_DEVICE T scan_lanes(Op& op, T value, int first) {
  IMPEL_UNROLL
  for (int step = 1; step < Width; step *= 2) {
    const T left = simt::shuffle<simt::route::up>(value, step);
    if (simt::lane() - step >= first) value = simt::combine(op, left, value);
  }
  return value;
}

}  // namespace impel::detail
