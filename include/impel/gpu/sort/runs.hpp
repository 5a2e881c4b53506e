// Merges all sorted runs of a short row in one step: each key counts those before it in every other run.
#pragma once

#include <impel/gpu/sort/state.hpp>

namespace impel::gpu {

template <class State>
class run_merger {
 public:
  IMPEL_DEVICE run_merger(const State& state, typename State::shared& room) : state_(state), room_(room) {}

  /// The block's teams take the same items, and share out the runs.
  IMPEL_DEVICE void place_items(int task) const {
    const run_plan& runs = state_.runs;
    const int thread = simt::thread_index(), team = thread / runs.team_size;
    const int index = task * runs.team_size + thread % runs.team_size;
    const bool leads = team == 0 && index < size();
    const key mine = state_.keys.spare[detail::least(index, size() - 1)];
    const detail::short_span row = state_.row_around(detail::least(index, size() - 1));
    if constexpr (State::has_values) {
      if (leads) simt::prefetch(state_.values.spare + index);
    }

    int place = team == 0 ? row.begin : 0;
    IMPEL_NO_UNROLL
    for (int first = team * searches; first < runs.count; first += threads / runs.team_size * searches)
      place += count_before(state_.order.rank(mine), index, {row.begin + first * runs.length, row.end});
    room_.tags[thread] = place;
    simt::sync_block();

    if (leads) {
      for (int other = thread + runs.team_size; other < threads; other += runs.team_size)
        place += room_.tags[other];
      write(place, index, mine);
    }
    if constexpr (!State::radix) {
      const uint64_t mark = leads ? detail::scramble(place) - detail::scramble(index) : 0;
      const auto all = detail::sum_threads<threads>(room_.wide_totals, mark).all;
      if (thread == 0) simt::add(&state_.lists.control->misplaced, all);
    }
  }

  /// A faulty comparator can give two items one place. The last block then writes the runs as they are.
  IMPEL_DEVICE void make_good() const {
    if (state_.lists.control->misplaced == 0) return;
    state_.fault.raise();
    IMPEL_NO_UNROLL
    for (int i = simt::thread_index(); i < size(); i += threads) write(i, i, state_.keys.spare[i]);
  }

 private:
  using key = typename State::key;
  using rank = typename State::rank;
  static constexpr int threads = State::threads;
  static constexpr int searches = State::run_searches;

  IMPEL_DEVICE int size() const { return static_cast<int>(state_.segments.count * state_.segments.size); }

  /// In the first runs of the `rest` of a row, which are searched side by side. Equal keys of earlier runs
  /// count too.
  IMPEL_DEVICE int count_before(const rank& mine, int index, detail::short_span rest) const {
    const int length = state_.runs.length;
    int found[searches];
    IMPEL_UNROLL
    for (int i = 0; i < searches; ++i) found[i] = rest.begin + i * length;
    IMPEL_NO_UNROLL
    for (int left = length; left > 0; left /= 2) {
      const int step = (left + 1) / 2;
      detail::slots<key, searches> probed;
      IMPEL_UNROLL
      for (int i = 0; i < searches; ++i)
        probed[i] = state_.keys.spare[detail::least(found[i] + step, rest.end) - 1];
      IMPEL_UNROLL
      for (int i = 0; i < searches; ++i) {
        const rank other = state_.order.rank(probed[i]);
        const bool earlier = rest.begin + i * length <= index;
        const rank low = earlier ? mine : other, high = earlier ? other : mine;
        if ((state_.order.before(low, high) != earlier) & (found[i] + step <= rest.end)) found[i] += step;
      }
    }
    int count = 0;
    IMPEL_UNROLL
    for (int i = 0; i < searches; ++i) {
      const int begin = rest.begin + i * length;
      count += (begin <= index && index < begin + length ? index : found[i]) - begin;
    }
    return count;
  }

  IMPEL_DEVICE void write(int place, int index, const key& mine) const {
    if (state_.keeps_keys) detail::store(state_.keys.out, place, mine);
    if constexpr (State::has_values) detail::store(state_.values.out, place, state_.values.spare[index]);
  }

  const State& state_;
  typename State::shared& room_;
};

}  // namespace impel::gpu
