// Scans segments whose total length the host cannot bound. A chain needs that bound for its grid, so here a
// block takes each segment.
#pragma once

#include <impel/block/scan.hpp>
#include <impel/core/jobs.hpp>
#include <impel/gpu/runtime/call.hpp>

namespace impel::gpu {

/// `Scan` is a `scan_job` with no tails and no size. Segment `i` is written from `starts[i]` on.
template <class Scan, class Segments, class Starts>
struct each_segment_job {
  Scan scan;
  Segments segments;
  Starts starts;
};

template <class Scan, class Segments, class Starts, class Output>
struct each_segment_kernel {
  using value = typename Scan::accumulator;
  using carry = running_total<value>;
  static constexpr int threads = tuning::tile_threads;
  static constexpr int resident_blocks = 1;
  static constexpr int length = detail::clamp<int>(32 / sizeof(value), 1, 8);
  using shared = block::scan_storage<typename carry::held, threads>;

  each_segment_job<Scan, Segments, Starts> job;
  Output output;

  IMPEL_DEVICE void operator()(shared& storage) const {
    const detail::span segment = job.segments[simt::block_index()];
    const int64_t shift = static_cast<int64_t>(job.starts[simt::block_index()]) - segment.begin;
    const int place = simt::thread_index() * length;
    carry total;
    if constexpr (Scan::seeded) total = carry(detail::convert<value>(job.scan.mode.init));

    for (int64_t begin = segment.begin; begin < segment.end; begin += threads * length) {
      const int count = static_cast<int>(detail::least(segment.end - begin, threads * length));
      value items[length];
      IMPEL_UNROLL
      for (int i = 0; i < length; ++i) {
        if (place + i < count)
          items[i] = detail::convert<value>(detail::read(job.scan.items, begin + place + i));
      }
      if constexpr (Scan::exclusive) {
        block::exclusive_scan(storage, items, job.scan.op, total, count);
      } else {
        block::inclusive_scan(storage, items, job.scan.op, total, count);
      }
      IMPEL_UNROLL
      for (int i = 0; i < length; ++i) {
        if (place + i < count) detail::store(output, shift + begin + place + i, items[i]);
      }
    }
  }
};

inline namespace IMPEL_BUILD_NAMESPACE {

template <class... Parts>
struct engine<each_segment_job<Parts...>> {
  template <class Output>
  static void run(call& on, const each_segment_job<Parts...>& job, const Output& output) {
    if (job.segments.count > 0)
      on.launch(each_segment_kernel<Parts..., Output>{job, output}, job.segments.count);
  }
};

}  // namespace IMPEL_BUILD_NAMESPACE
}  // namespace impel::gpu
