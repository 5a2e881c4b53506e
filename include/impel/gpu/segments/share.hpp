// A warp's share of listed segments, and how the segments that span several shares are completed.
#pragma once

#include <impel/gpu/fold/job.hpp>

namespace impel::gpu {

/// A cut through the work: earlier segments are behind it, and so are the items of `segment` before `item`.
struct cut {
  int64_t segment;
  int64_t item;
};

/// The warp ends the segments from `from.segment` up to `to.segment`, and folds the start of that one.
struct share {
  cut from;
  cut to;
};

/// What a run of shares cannot finish by itself.
template <class T>
struct loose_ends {
  int64_t segment = -1;     ///< the first segment that ends in the run, if any does
  detail::partial<T> head;  ///< the run's items of that segment
  detail::partial<T> tail;  ///< the items after the last end
};

/// Joins two neighbouring runs, and stores the segment that they complete. Apply it once to each seam.
template <class Job>
struct stitch {
  using ends = loose_ends<typename Job::value>;
  const Job& job;

  IMPEL_DEVICE ends operator()(ends left, const ends& right) const {
    if (right.segment < 0) return simt::append(job.op, left.tail, right.tail), left;
    simt::append(job.op, left.tail, right.head);
    if (left.segment < 0) return {right.segment, left.tail, right.tail};
    job.finish_segment(right.segment, left.tail);
    return {left.segment, left.head, right.tail};
  }
};

}  // namespace impel::gpu
