// Reduces segments one after another, on one thread of the host or of a kernel.
#pragma once

#include <impel/cpu/fold.hpp>
#include <impel/cpu/segments.hpp>

namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE {

IMPEL_CALLS_ANYWHERE
template <class Job>
IMPEL_HOST_DEVICE void reduce_segment(const Job& job, int64_t segment, detail::span items) {
  if (items.size() > 0) {
    job.put(segment, fold(job, items));
  } else {
    job.put_empty(segment);
  }
}

IMPEL_CALLS_ANYWHERE
template <class Job, class Segments>
IMPEL_HOST_DEVICE void reduce_serially(const char* call, const Job& job, const Segments& segments) {
  checked_size(call, segments, {0, segments.count});
  for (int64_t segment = 0; segment < segments.count; ++segment)
    reduce_segment(job, segment, segments[segment]);
}

}  // namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE
