// Reduces segments one after another, on one thread of the host or of a kernel.
#pragma once

#include <impel/core/error.hpp>
#include <impel/cpu/fold.hpp>

namespace impel::cpu {

IMPEL_CALLS_ANYWHERE
template <class Job>
IMPEL_HOST_DEVICE void reduce_segment(const Job& job, int64_t segment, detail::span items) {
  if (items.size() > 0) {
    job.put(segment, fold(job, items));
  } else {
    job.put_empty(segment);
  }
}

/// The number of items in a run of segments. It refuses bad ones.
IMPEL_CALLS_ANYWHERE
template <class Segments>
IMPEL_HOST_DEVICE int64_t checked_size(const char* call, const Segments& segments, detail::span run) {
  if constexpr (same<Segments, detail::fixed_segments>) {
    return run.size() * segments.size;
  } else {
    int64_t size = 0;
    bool good = true;
    for (int64_t segment = run.begin; segment < run.end; ++segment) {
      const detail::span items = segments[segment];
      good &= segments.allows(items);
      size = plus{}(size, good ? items.size() : 0);
    }
    detail::require(good, call, detail::bad_segments_cause);
    return size;
  }
}

IMPEL_CALLS_ANYWHERE
template <class Job, class Segments>
IMPEL_HOST_DEVICE void reduce_serially(const char* call, const Job& job, const Segments& segments) {
  checked_size(call, segments, {0, segments.count});
  for (int64_t segment = 0; segment < segments.count; ++segment)
    reduce_segment(job, segment, segments[segment]);
}

}  // namespace impel::cpu
