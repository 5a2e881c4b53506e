// Reductions across the threads of a block.
#pragma once

#include <impel/block/team.hpp>
#include <impel/warp/fold.hpp>
#include <impel/warp/operand.hpp>

namespace impel::block {

/// The shared memory of a reduction of `T` over `Threads` threads. It is free again when the call returns.
template <class T, int Threads>
  requires(Threads >= 1 && Threads <= 1024)
struct reduce_storage {
  static constexpr int warps = detail::ceil_div(Threads, simt::warp_size);
  // Small types are carried in wider ones, and pairs are aligned as a whole.
  alignas(detail::most(alignof(T), 16)) unsigned char totals[warps * detail::most(sizeof(T), 8)];
};

}  // namespace impel::block

namespace impel::detail {

/// Folds the values of the first `valid` threads into thread 0 or, with `ToAll`, into all threads.
/// `totals` is shared room for one value a warp.
template <int Threads, bool ToAll, class Team = block_team<Threads>, class T, class Op, class Count>
IMPEL_DEVICE T fold_threads(T* totals, Op& op, T value, Count valid) {
  constexpr int warps = ceil_div(Threads, simt::warp_size);
  constexpr bool whole = same<Count, warp::whole_group>;
  const int thread = Team::rank();
  int count = Threads;
  if constexpr (!whole) count = static_cast<int>(least<int64_t>(valid, Threads));

  if constexpr (whole && Threads % simt::warp_size == 0) {
    value = fold_lanes<warp::full_warp, false>(op, value);
  } else {
    value = fold_lanes<warp::full_warp, false>(op, value, count - (thread - simt::lane()));
  }
  if (simt::lane() == 0) totals[thread / simt::warp_size] = value;
  Team::sync();

  // A few totals are quicker to read than to shuffle.
  const int filled = ceil_div(count, simt::warp_size);
  if constexpr (warps > 8 && Threads % simt::warp_size == 0) {
    if (ToAll || thread < simt::warp_size) {
      value = fold_lanes<warp::full_warp, ToAll>(op, totals[least(simt::lane(), warps - 1)], filled);
    }
  } else if (ToAll || thread == 0) {
    value = totals[0];
    IMPEL_UNROLL_BY((sizeof(T) <= 16 ? 8 : 1))
    for (int i = 1; i < filled; ++i) value = simt::combine(op, value, totals[i]);
  }
  Team::release();
  return value;
}

template <class Team, bool ToAll, class Storage, class Items, class Op, class Count>
IMPEL_DEVICE auto block_reduce(Storage& storage, const Items& items, const Op& op, Count valid) {
  operand_of<Items, Op> operand{op};
  using working = typename decltype(operand)::working;
  static_assert(
      Team::warps * sizeof(working) <= sizeof(storage.totals) && alignof(working) <= alignof(Storage),
      "block::reduce_storage must be declared for the type that is reduced");
  bool holds_items = true;
  if constexpr (integer<Count>) holds_items = Team::rank() < static_cast<int64_t>(valid);
  const working mine = holds_items ? operand.in(items) : operand.stand_in(items);
  return operand.out(
      fold_threads<Team::size, ToAll, Team>(reinterpret_cast<working*>(&storage), operand.op, mine, valid));
}

}  // namespace impel::detail

namespace impel::block {

template <class T>
concept extent = same<T, warp::whole_group> || detail::integer<T>;

/// Reduces the block's items in thread order, and gives every thread the result. All threads must call.
/// `items` is one value or an array. With `valid`, only that many leading threads hold items.
template <class T, int Threads, class Items, class Op, extent Count = warp::whole_group>
IMPEL_DEVICE auto reduce(reduce_storage<T, Threads>& storage, const Items& items, Op op, Count valid = {}) {
  return detail::block_reduce<detail::block_team<Threads>, true>(storage, items, op, valid);
}

/// `reduce` with the result in thread 0 only.
template <class T, int Threads, class Items, class Op, extent Count = warp::whole_group>
IMPEL_DEVICE auto reduce_to_first(reduce_storage<T, Threads>& storage, const Items& items, Op op,
                                  Count valid = {}) {
  return detail::block_reduce<detail::block_team<Threads>, false>(storage, items, op, valid);
}

}  // namespace impel::block
