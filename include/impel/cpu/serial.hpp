// Reductions on one thread, of the host or of a kernel.
#pragma once

#include <impel/core/algebra.hpp>
#include <impel/core/error.hpp>
#include <impel/core/segments.hpp>
#include <impel/iterator/source.hpp>

namespace impel::cpu {

IMPEL_CALLS_ANYWHERE
template <class Job, class Acc = typename Job::accumulator>
IMPEL_HOST_DEVICE Acc value_at(const Job& job, int64_t index) {
  if constexpr (same<typename Job::source_type::function_type, detail::with_index>) {
    return Acc{job.source.items[index], index};
  } else {
    return detail::convert<Acc>(job.source.function(job.source.items[index]));
  }
}

/// Keeps `Lanes` independent totals, which the compiler turns into vector instructions. The range has that
/// many.
IMPEL_CALLS_ANYWHERE
template <int Lanes, class Job, class Acc = typename Job::accumulator>
IMPEL_HOST_DEVICE Acc fold_in_lanes(const Job& job, int64_t& at, int64_t end) {
  Acc lanes[Lanes];
  for (int i = 0; i < Lanes; ++i) lanes[i] = value_at(job, at + i);
  for (at += Lanes; end - at >= Lanes; at += Lanes) {
    for (int i = 0; i < Lanes; ++i) lanes[i] = static_cast<Acc>(job.op(lanes[i], value_at(job, at + i)));
  }
  for (int half = Lanes / 2; half > 0; half /= 2) {
    for (int i = 0; i < half; ++i) lanes[i] = static_cast<Acc>(job.op(lanes[i], lanes[i + half]));
  }
  return lanes[0];
}

/// The fold of a range that is not empty.
IMPEL_CALLS_ANYWHERE
template <class Job, class Acc = typename Job::accumulator>
IMPEL_HOST_DEVICE Acc fold(const Job& job, detail::span range) {
  constexpr int lanes = detail::most<int>(128 / sizeof(Acc), 1);
  int64_t at = range.begin;
  if constexpr (!IMPEL_DEVICE_PASS && detail::number<Acc> &&
                detail::commutative<typename Job::op_type, Acc>) {
    if (range.size() >= 2 * lanes) {
      Acc total = fold_in_lanes<lanes>(job, at, range.end);
      for (; at < range.end; ++at) total = static_cast<Acc>(job.op(total, value_at(job, at)));
      return total;
    }
  }
  Acc total = value_at(job, at);
  while (++at < range.end) total = static_cast<Acc>(job.op(static_cast<Acc&&>(total), value_at(job, at)));
  return total;
}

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
