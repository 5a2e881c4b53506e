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
  IMPEL_UNROLL
  for (int step = 1; step < simt::warp_size; step *= 2) {
    if (step >= width) break;
    const T right = simt::shuffle<simt::route::down>(value, step, mask);
    if ((rank & (2 * step - 1)) == 0 && rank + step < run.count) value = simt::combine(op, value, right);
  }
  return value;
}

/// Leaves the result in every lane of a group whose width is a power of two. `op` must commute.
template <class Layout, class T, class Op>
IMPEL_DEVICE T fold_butterfly(Op& op, T value) {
  IMPEL_UNROLL
  for (int step = 1; step < Layout::width; step *= 2) {
    value = simt::combine(op, value, simt::shuffle<simt::route::butterfly>(value, step, Layout::mask));
  }
  return value;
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
      return redux(op, whole || simt::lane() < run.count ? value : neutral<plain, T>::value(), Layout::mask);
    }
  }
  if constexpr (commutative<plain, T> && whole && floor_pow2(Layout::width) == Layout::width) {
    return fold_butterfly<Layout>(op, value);
  } else {
    const T total = fold_tree(op, value, run, Layout::width, Layout::mask);
    return ToAll ? simt::shuffle(total, run.first, Layout::mask) : total;
  }
}

/// In each lane, the fold of the lanes from `first` to itself.
template <class T, class Op>
IMPEL_DEVICE T scan_lanes(Op& op, T value, int first) {
  IMPEL_UNROLL
  for (int step = 1; step < simt::warp_size; step *= 2) {
    const T left = simt::shuffle<simt::route::up>(value, step);
    if (simt::lane() - step >= first) value = simt::combine(op, left, value);
  }
  return value;
}

}  // namespace impel::detail
