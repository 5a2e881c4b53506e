// Brings a window on chip, and takes it to the output once it is sorted.
#pragma once

#include <impel/gpu/sort/integers.hpp>

namespace impel::gpu {

/// A window of segments holds the short ones back to back. As a function, it gives the segment at a position.
template <class State>
struct open_window {
  static constexpr int threads = State::threads;

  const State& state;
  typename State::shared& room;
  window of = {};
  int size = 0;
  int64_t begin = -1;         ///< the index of the first item, unless the items are scattered
  bool all_short = false;     ///< comparing the items of each segment in pairs is quickest
  bool fairly_short = false;  ///< it is where cells fail to part their ranks
  bool crowded = false;       ///< equal cells are known not to part the ranks

  IMPEL_DEVICE bool several() const { return State::segmented && of.of_segments && of.count > 1; }

  /// The slowest window decides how long a short sort takes, and all blocks wait for a sample.
  IMPEL_DEVICE bool hurried() const { return state.size <= tuning::hurried_items || of.count == 0; }

  IMPEL_DEVICE detail::short_span operator()(int position) const {
    if (!several()) return {0, size};
    const uint32_t* const start = &room.segments.starts[room.segments.owners[position]];
    return {static_cast<int>(start[0]), static_cast<int>(start[1])};
  }

  /// It leaves `size` 0 if nothing is left to sort at this level.
  IMPEL_DEVICE void load(const window& given, int level) {
    of = given;
    if (State::segmented && of.of_segments) {
      lay_out(level);
    } else {
      begin = of.first, size = of.count;
    }
    if (size == 0) return;
    const typename State::tile_rows rows{size};
    by_layout([&]<class Where>(Where where) {
      auto keys = state.keys.load(of.from, rows, where);
      if constexpr (State::bare_words && !same<Where, scattered>) {
        if (state.ties_are_free && !of.settled && !several()) {
          const attempt made = gpu::sort_integers(state, room, rows, keys, begin);
          crowded = made == attempt::crowded;
          if (made == attempt::sorted) {
            size = 0;
            return;
          }
        }
      }
      keys.lay_down(room.keys(), rows);
    });
  }

  IMPEL_DEVICE void store() const {
    by_layout([&](auto where) {
      state.write_tile(
          room, typename State::tile_rows{size}, of.from, place::output, State::keeps_keys, where,
          [&](int position, uint32_t) { return where(position, 0).index - position; }, [] {});
    });
  }

 private:
  struct scattered {
    const open_window& window;

    IMPEL_DEVICE located operator()(int first, int skipped) const {
      const int position = first + skipped;
      const int64_t origin =
          window.state.segments.begin(window.of.first + window.room.segments.owners[position]);
      return {origin + (position - window(position).begin), origin};
    }
  };

  /// Calls `move` with the function that locates a position.
  template <class Move>
  IMPEL_DEVICE void by_layout(Move move) const {
    if constexpr (State::listed) {
      if (begin < 0) return move(scattered{*this});
    }
    move([&](int first, int skipped) {
      return located{begin + first + skipped, begin + (*this)(first + skipped).begin};
    });
  }

  /// Long segments become pieces. If the others do not fit together, they become several windows.
  IMPEL_DEVICE void lay_out(int level) {
    constexpr int each = most_window_segments / threads;
    uint32_t* const starts = room.segments.starts;
    const int first = simt::thread_index() * each;
    uint32_t lengths[each], mine = 0, own_pairs = 0;
    IMPEL_UNROLL
    for (int i = 0; i < each; ++i) {
      const detail::span items =
          first + i < of.count ? state.segments[of.first + first + i] : detail::span{0, 0};
      const bool fits = items.size() <= state.plan.capacity;
      if (!fits && level == 0) state.lists.add(1, state.whole(items));
      mine += lengths[i] = fits ? static_cast<uint32_t>(items.size()) : 0;
      own_pairs += lengths[i] * lengths[i];
    }
    const detail::span extent{state.segments[of.first].begin, state.segments[of.first + of.count - 1].end};
    auto [start, total] = detail::sum_threads<threads>(room.totals, mine);
    IMPEL_UNROLL
    for (int i = 0; i < each; start += lengths[i++]) {
      if (first + i < of.count) starts[first + i] = start;
    }
    if (first == 0) starts[of.count] = total;
    const int64_t pairs = detail::sum_threads<threads, int64_t>(room.wide_totals, own_pairs).all;

    if (total > static_cast<uint32_t>(state.plan.capacity)) {
      gpu::for_each_group<threads>(starts, of.count, state.plan.group_shift, [&](int from, int to) {
        state.lists.add(level + 1, window{of.first + from, to - from, place::input, false, true});
      });
      return simt::sync_warp();
    }
    size = static_cast<int>(total);
    all_short = pairs <= (size <= 2 * threads ? tuning::compared_in_turn * detail::least(size, threads)
                                              : tuning::compared_each * size);
    fairly_short = all_short || pairs <= tuning::crowded_compared_each * size;
    const bool in_order = !State::listed || of.count == 1 || !state.lists.control->unordered_segments;
    if (in_order && extent.size() == size) begin = extent.begin;
    if (several()) find_owners();
  }

  IMPEL_DEVICE void find_owners() const {
    const uint32_t* const starts = room.segments.starts;
    const int places =
        detail::round_up(size, State::tile_rows::part);  // the empty ones go with the last item
    const int share = detail::ceil_div(places, threads) | 1;
    const int first = simt::thread_index() * share;
    int after = 1;  // the segment after the owner
    for (int position = first; position < detail::least(first + share, places); ++position) {
      const uint32_t item = detail::least(position, size - 1);
      for (int steps = position == first ? 4 : 0; starts[after] <= item; ++steps) {
        after = steps < 4 ? after + 1
                          : detail::first_where(after, of.count, [&](int i) { return starts[i] > item; });
      }
      room.segments.owners[position] = after - 1;
    }
    simt::sync_block();
  }
};

}  // namespace impel::gpu
