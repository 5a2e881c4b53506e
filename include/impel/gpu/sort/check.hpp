// Checks listed segments before a sort moves anything, since two that overlap would lose items.
#pragma once

#include <impel/gpu/sort/state.hpp>

namespace impel::gpu {

/// Sets a bit for each of the `items`, in every `step`-th word after `skip`. Returns false if one was set.
IMPEL_DEVICE bool claim_items(uint32_t* claims, detail::span items, int skip, int step) {
  uint32_t taken = 0;
  IMPEL_UNROLL_BY(4)
  for (int64_t first = (items.begin / 32 + skip) * 32; first < items.end; first += 32 * step) {
    const auto up_to = [&](int64_t index) {
      return detail::low_bits(static_cast<int>(detail::clamp<int64_t>(index - first, 0, 32)));
    };
    const uint32_t bits = up_to(items.end) & ~up_to(items.begin);
    taken |= simt::set_bits(claims + first / 32, bits) & bits;
  }
  return taken == 0;
}

template <class State>
struct segment_check {
  static constexpr int threads = State::threads;
  static constexpr int each = 16;

  const State& state;
  typename State::shared& room;

  IMPEL_DEVICE bool passes(const phases& schedule) const {
    sort_control& control = *state.lists.control;
    const int tasks = tasks_for(state.segments.count, each * threads);
    // Each block sees sooner for itself that a few are good than it would hear so from another.
    if (tasks == 1) {
      const auto [bad, unordered] = look_at(0);
      if (!simt::sync_block_any(bad || unordered)) return true;
    }
    schedule.run(tasks, false, [&](int task) {
      const auto [bad, unordered] = look_at(task);
      if (bad) simt::post(&control.bad_segments, 1u), state.fault.raise();
      if (unordered) simt::post(&control.unordered_segments, 1u);
    });
    if constexpr (!decltype(state.segments)::adjacent) {
      if (control.unordered_segments && !control.bad_segments) {
        // Each item claims a bit of the spare keys.
        const int64_t words = detail::ceil_div(state.size, 32);
        schedule.run(tasks_for(words, each * threads), false, [&](int task) {
          for (int i = 0; i < each; ++i) {
            if (const int64_t word = index_in(task, i); word < words) claims()[word] = 0;
          }
        });
        schedule.run(tasks_for(state.segments.count, threads), false,
                     [&](int task) { claim_segments(task); });
      }
    }
    return !control.bad_segments && !control.overlapping_segments;
  }

 private:
  IMPEL_DEVICE static int tasks_for(int64_t count, int size) {
    return static_cast<int>(detail::ceil_div(count, size));
  }
  IMPEL_DEVICE static int64_t index_in(int task, int i) {
    return (int64_t{task} * each + i) * threads + simt::thread_index();
  }
  IMPEL_DEVICE uint32_t* claims() const { return reinterpret_cast<uint32_t*>(state.keys.spare); }

  struct findings {
    bool bad, unordered;
  };

  IMPEL_DEVICE findings look_at(int task) const {
    const auto& segments = state.segments;
    bool bad = false, unordered = false;
    IMPEL_UNROLL_BY(8)
    for (int i = 0; i < each; ++i) {
      const int64_t segment = detail::least(index_in(task, i), segments.count - 1);
      bad |= !segments.allows(segments[segment]);
      if constexpr (!decltype(state.segments)::adjacent)
        unordered |=
            (segment > 0) & (segments.begin(segment) < segments.end(detail::most<int64_t>(segment - 1, 0)));
    }
    return {bad, unordered};
  }

  /// A thread claims a short segment by itself, and the block a long one together.
  IMPEL_DEVICE void claim_segments(int task) const {
    const int thread = simt::thread_index();
    const int64_t first = int64_t{task} * threads;
    const detail::span mine =
        first + thread < state.segments.count ? state.segments[first + thread] : detail::span{0, 0};
    const bool is_long = mine.size() > 1024;
    if (!is_long) claim(mine, 0, 1);
    const uint32_t long_ones = simt::ballot(is_long);
    if (simt::lane() == 0) room.totals[thread / simt::warp_size] = long_ones;
    simt::sync_block();
    for (int warp = 0; warp < ranker::warps; ++warp) {
      for (uint32_t left = room.totals[warp]; left != 0; left &= left - 1)
        claim(state.segments[first + warp * simt::warp_size + simt::lowest_bit(left)], thread, threads);
    }
  }

  IMPEL_DEVICE void claim(detail::span items, int skip, int step) const {
    if (!gpu::claim_items(claims(), items, skip, step))
      simt::post(&state.lists.control->overlapping_segments, 1u), state.fault.raise();
  }
};

}  // namespace impel::gpu
