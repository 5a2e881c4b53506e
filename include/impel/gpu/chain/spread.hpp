// Lays runs of given lengths end to end, so that each index can ask which run it is in.
#pragma once

#include <impel/core/segments.hpp>
#include <impel/core/steps.hpp>
#include <impel/gpu/fault.hpp>
#include <impel/gpu/streams.hpp>

namespace impel::gpu {

/// An iterator over the run of each index.
struct run_finder {
  using value_type = int64_t;
  static constexpr int log_stride = 10;

  const int64_t* ends;
  const int64_t* hints;  ///< the run of every 2^`log_stride`-th index

  /// The first run from `low` to `high` that ends after `index`, or `high`.
  IMPEL_HOST_DEVICE int64_t search(int64_t index, int64_t low, int64_t high) const {
    return detail::first_where(low, high, [&](int64_t run) { return ends[run] > index; });
  }

  IMPEL_HOST_DEVICE int64_t operator[](int64_t index) const {
    return search(index, hints[index >> log_stride], hints[(index >> log_stride) + 1]);
  }
};

/// Neighbours are mostly in the same run, or else in the next.
template <int N>
struct streams<run_finder, N> {
  static constexpr int count = 0;
  static constexpr int bytes = 0;
  static constexpr int widest = 0;
  struct packs {
    mutable int64_t run, end;
  };

  template <class Visit>
  IMPEL_DEVICE static void each(const run_finder&, packs&, int64_t, bool, Visit&) {}

  IMPEL_DEVICE static int64_t get(const run_finder& runs, const packs& last, int64_t index, int i) {
    if (index + i >= last.end) {
      last.run = last.end > 0 && runs.ends[last.run + 1] > index + i ? last.run + 1 : runs[index + i];
      last.end = runs.ends[last.run];
    }
    return last.run;
  }
};

/// Adds lengths. A total beyond `room`, or one with a negative length, becomes `room + 1`.
struct capped_sum {
  int64_t room;

  template <class Length>
  IMPEL_HOST_DEVICE int64_t operator()(Length length) const {
    return static_cast<int64_t>(detail::least<uint64_t>(static_cast<int64_t>(length), room + 1));
  }
  IMPEL_HOST_DEVICE int64_t operator()(int64_t a, int64_t b) const { return detail::least(a + b, room + 1); }
};

/// For the map engine: writes the hints, and the total length, which is 0 after a fault.
template <class Output>
struct write_hint {
  int64_t* ends;  ///< with room for a 0 before them
  int64_t count;
  int64_t room;
  int64_t* hints;
  int64_t* total;
  Output output;
  fault_flag fault;

  IMPEL_DEVICE void operator()(int64_t i, int64_t) const {
    hints[i] = run_finder{ends, nullptr}.search(i << run_finder::log_stride, 0, count - 1);
    if (i > 0) return;
    ends[-1] = 0;
    *total = ends[count - 1];
    if (*total > room) *total = 0, fault.raise();
    detail::store(output, 0, *total);
  }
};

/// The lengths of segments. A bad one is negative.
template <class Segments>
struct segment_lengths {
  Segments segments;

  IMPEL_HOST_DEVICE int64_t operator[](int64_t i) const {
    return segments.allows(segments[i]) ? segments[i].size() : -1;
  }
};

/// Where in the input each item of the segments lies, when they are laid end to end.
template <class Segments>
struct real_index {
  Segments segments;
  const int64_t* ends;

  IMPEL_HOST_DEVICE int64_t operator()(int64_t run, int64_t index) const {
    return segments.end(run) - (ends[run] - index);
  }
};

}  // namespace impel::gpu
