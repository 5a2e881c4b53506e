// Lists the buckets of a piece as the work of the next level.
#pragma once

#include <impel/gpu/sort/buckets.hpp>

namespace impel::gpu {

template <class State>
struct successors {
  const State& state;
  typename State::shared& room;
  int level;  ///< at which they are due

  /// A block calls, in which each thread has the `start` of a bucket.
  IMPEL_DEVICE void add_buckets(const bucket_finder<State>& finder, int64_t start) const {
    const int bucket = simt::thread_index();
    int64_t* const starts = room.buckets.offsets;
    if (bucket < room.cut.buckets) starts[bucket] = start;
    if (bucket == 0) starts[room.cut.buckets] = room.cut.of.items.size();
    simt::sync_block();
    gpu::for_each_group<State::threads>(
        starts, room.cut.buckets, state.plan.group_shift, [&](int first, int end) {
          const int64_t origin = room.cut.of.items.begin;
          add({origin + starts[first], origin + starts[end]}, finder.uniform(first, end));
        });
    simt::sync_block();
  }

  /// `uniform` items have one rank.
  IMPEL_DEVICE void add(detail::span items, bool uniform) const {
    const piece& of = room.cut.of;
    const bool unwanted = items.end <= of.wanted.begin || of.wanted.end <= items.begin;
    const bool fits = items.size() <= state.plan.capacity;
    bool settled = unwanted || uniform;
    if (!settled && !fits && level + 1 >= sort_control::most_levels) state.fault.raise(), settled = true;
    if ((settled && room.cut.to == place::output) || (unwanted && !State::keeps_keys)) return;
    if (fits || (settled && items.size() <= tuning::most_copied_windows * state.plan.capacity))
      return state.lists.add_windows(level, items, state.plan.capacity, room.cut.to, settled);
    // What follows a random sample is sorted throughout, so that the result stays the same from run to run.
    const bool fooled = of.fooled || items.size() > of.items.size() / 4;
    state.lists.add(level, piece{items, fooled ? items : of.wanted, room.cut.to, settled, fooled,
                                 room.cut.by != cut_by::ruler});
  }
};

}  // namespace impel::gpu
