// One warp folds a range of the input straight from global memory.
#pragma once

#include <impel/core/segments.hpp>
#include <impel/gpu/fold/job.hpp>
#include <impel/warp/fold.hpp>

namespace impel::gpu {

/// Lanes take turns at packs and meet once, at the end.
template <class Job>
IMPEL_DEVICE typename Job::value fold_in_any_order(const Job& job, detail::span range) {
  constexpr int row = simt::warp_size * Job::pack_size;
  constexpr int round = row * Job::lane_packs;
  const int lane = simt::lane();
  auto total = detail::neutral<typename Job::op_type, typename Job::value>::value();

  // The ragged ends have fewer than 16 items each. They are asked for first and used last.
  const int64_t first = detail::least(range.begin + job.lead(range.begin), range.end);
  const int64_t last = first + ((range.end - first) & -Job::pack_size);
  const int64_t edge = lane < 16 ? range.begin + lane : last + lane - 16;
  const bool on_edge = Job::pack_size > 1 && edge < (lane < 16 ? first : range.end);
  const auto edge_item = on_edge ? job.load(edge) : detail::blank<typename Job::item>();

  const auto fold_round = [&](int64_t index, bool whole, int left) {
    typename Job::pack packs[Job::lane_packs] = {};
    if (whole) job.load_packs(packs, index, row);
    IMPEL_UNROLL
    for (int i = 0; i < Job::lane_packs; ++i) {
      if (!whole && i * row < left) packs[i] = job.load_pack(index + i * row);
    }
    IMPEL_UNROLL
    for (int i = 0; i < Job::lane_packs; ++i) {
      if (i * row < left) total = job.combine(total, job.fold(packs[i], index + i * row));
    }
  };
  int64_t at = first;
  IMPEL_NO_UNROLL
  for (; last - at >= round; at += round) fold_round(at + lane * Job::pack_size, true, round);
  if (at < last)
    fold_round(at + lane * Job::pack_size, false, static_cast<int>(last - at) - lane * Job::pack_size);

  if (on_edge) total = job.combine(total, job.lift(edge_item, edge));
  return detail::fold_lanes<warp::full_warp, false>(job.op, total);
}

/// The items outside packs that a lane folds in one round. Large ones would lie too far apart.
template <class Job>
inline constexpr int loose_items =
    detail::most(sizeof(typename Job::item), sizeof(typename Job::value)) <= 16 ? 4 : 1;

/// Each lane folds neighbours among the `count` items from `first` on. Returns how many lanes have any.
template <class Job>
IMPEL_DEVICE int fold_loose_items(const Job& job, int64_t first, int count, typename Job::value& mine) {
  const int shift = loose_items<Job> > 1 ? (count > simt::warp_size) + (count > 2 * simt::warp_size) : 0;
  const int own = simt::lane() << shift, each = detail::least(count - own, 1 << shift);
  detail::slots<typename Job::item, loose_items<Job>> items = {};
  IMPEL_UNROLL
  for (int i = 0; i < loose_items<Job> && i < each; ++i) items[i] = job.load(first + own + i);
  IMPEL_UNROLL
  for (int i = 0; i < loose_items<Job> && i < each; ++i) {
    const auto next = job.lift(items[i], first + own + i);
    mine = i == 0 ? next : job.combine(mine, next);
  }
  return ((count - 1) >> shift) + 1;
}

/// Each lane folds neighbouring packs, and the lanes meet after every round.
template <class Job>
IMPEL_DEVICE typename Job::value fold_in_order(const Job& job, detail::span range) {
  const int lane = simt::lane();
  constexpr int most_loose_items = loose_items<Job> * simt::warp_size;
  // The ragged ends take rounds of their own, each of which would wait for memory.
  constexpr int ragged = simt::warp_size * Job::pack_size * (Job::lane_packs + 1);
  if (Job::pack_size > 1 && range.size() > most_loose_items && range.size() <= ragged) job.prefetch(range);
  typename Job::partial total;
  for (int64_t at = range.begin; at < range.end;) {
    const int64_t left = range.end - at;
    const int lead = job.lead(at);
    auto mine = detail::blank<typename Job::value>();
    int lanes = simt::warp_size;
    if (constexpr int run = Job::lane_packs * Job::pack_size;
        run > Job::pack_size && lead == 0 && left >= lanes * run) {
      const int64_t index = at + lane * run;
      typename Job::pack packs[Job::lane_packs];
      job.load_packs(packs, index, Job::pack_size);
      mine = job.fold(packs, index);
      at += lanes * run;
    } else if ((Job::pack_size > 1 || loose_items<Job> == 1) && lead == 0 && left > most_loose_items) {
      lanes = static_cast<int>(detail::least(left / Job::pack_size, lanes));
      const int64_t index = at + lane * Job::pack_size;
      if (lane < lanes) mine = job.fold(job.load_pack(index), index);
      at += lanes * Job::pack_size;
    } else {
      const int count = left <= most_loose_items ? static_cast<int>(left)
                        : lead > 0               ? lead
                                                 : most_loose_items;
      lanes = fold_loose_items(job, at, count, mine);
      at += count;
    }
    mine = detail::fold_tree(job.op, mine, {0, lanes}, lanes);
    if (lane == 0) simt::append(job.op, total, mine);
  }
  return total.value;
}

/// The fold of a range that is not empty, in lane 0.
template <class Job>
IMPEL_DEVICE typename Job::value warp_fold(const Job& job, detail::span range) {
  if constexpr (Job::commutative) {
    return fold_in_any_order(job, range);
  } else {
    return fold_in_order(job, range);
  }
}

}  // namespace impel::gpu
