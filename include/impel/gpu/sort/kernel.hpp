// The sort engine: one launch that partitions level by level, until every bucket can be sorted on chip.
#pragma once

#include <impel/gpu/sort/check.hpp>
#include <impel/gpu/sort/cutter.hpp>
#include <impel/gpu/sort/partition.hpp>
#include <impel/gpu/sort/window.hpp>

namespace impel::gpu {

template <class State>
struct sort_kernel {
  using shared = typename State::shared;
  static constexpr int threads = State::threads;
  static constexpr int resident_blocks = 2;

  State state;
  int most_extra_bytes;  ///< of any launch on this device

  IMPEL_HOST_DEVICE int extra_shared_bytes() const { return state.plan.capacity * State::item_bytes; }

  IMPEL_DEVICE void operator()(shared& room) const {
    sort_control* const control = state.lists.control;
    const phases schedule(control ? control->phase : nullptr, room.schedule);
    bool more = true, careful = false;
    if constexpr (State::listed) more = segment_check<State>{state, room}.passes(schedule);

    IMPEL_NO_UNROLL
    for (int level = 0; more; ++level) {
      // Decide how to cut each long piece, and meanwhile finish the short ones.
      const int pieces =
          level > 0 ? control->level[level].pieces : !State::segmented && state.size > state.plan.capacity;
      const int windows = level > 0 ? control->level[level].windows : state.first_windows;
      const bool next_digit =
          State::may_go_by_digits && level > 0 && pieces == 0 && control->level[level].chunks > 0;
      more = pieces > 0 || next_digit || (State::segmented && level == 0 && control);
      schedule.run(pieces + windows, !more,
                   [&](int task) { sort_on_chip(room, level, task, pieces, careful); });

      const int chunks = more ? control->level[level].chunks : 0;
      // No block waits for a phase that nothing follows.
      more &= level + 1 != (pieces > 0 ? int{state.one_level} : state.digits.passes);
      bucket_finder<State>::forget(room);
      schedule.run(chunks, false,
                   [&](int task) { chunk_partition<State>(state, room, level, task, pieces).count(); });
      schedule.run(chunks, !more, [&](int task) {
        chunk_partition<State>(state, room, level, task, pieces).move(level, careful);
      });
    }
    if (control) simt::sync_block(), leave();
  }

 private:
  IMPEL_DEVICE window window_at(int level, int index) const {
    if (level > 0) return state.lists.windows[index];
    if (!State::segmented) return {0, static_cast<int>(state.size), place::input, false, false};
    const int64_t first = int64_t{index} * state.window_segments;
    return {first,
            static_cast<int>(detail::least<int64_t>(state.segments.count - first, state.window_segments)),
            place::input, false, true};
  }

  /// Few windows have items for the last warp.
  IMPEL_DEVICE void prefetch(int index) const {
    if (simt::warp_index() + 1 < ranker::warps) return;
    const window next = state.lists.windows[index];
    if (!next.of_segments) state.keys.prefetch(next.from, next.first, next.count);
  }

  /// A sample and a window go through the same copy of the sorter.
  IMPEL_DEVICE void sort_on_chip(shared& room, int level, int task, int pieces, bool& careful) const {
    const cutter<State> planner{state, room, level, task};
    open_window<State> tile{state, room};
    if (task < pieces) {
      tile.size = planner.begin();
    } else {
      if (level > 0 && task + 1 < room.schedule.end) prefetch(task + 1 - pieces);
      tile.load(window_at(level, task - pieces), level);
    }
    if (tile.size == 0) return;

    const typename State::sorter sorter{room, room.keys(), state.order, tile.size};
    if (tile.of.settled) {
      sorter.keep_order();
    } else if (!sorter.sort(tile, careful)) {
      state.fault.raise();
    }
    task < pieces ? planner.finish(tile.size) : tile.store();
  }

  /// The last block to leave clears the counters.
  IMPEL_DEVICE void leave() const {
    const bool is_last = simt::sync_block_any(
        simt::thread_index() == 0 && simt::arrives_last(&state.lists.control->leavers, simt::block_count()));
    constexpr int words = sizeof(sort_control) / sizeof(uint32_t);
    static_assert(words <= threads);
    if (is_last && simt::thread_index() < words)
      reinterpret_cast<uint32_t*>(state.lists.control)[simt::thread_index()] = 0;
  }
};

}  // namespace impel::gpu
