// Scans segments whose total length the host cannot bound. A chain needs that bound for its grid.
#pragma once

#include <impel/block/scan.hpp>
#include <impel/gpu/chain/launch.hpp>
#include <impel/gpu/chain/stretch.hpp>

namespace impel::gpu {

/// `Scan` is a `scan_job` with no tails and no size. A segment that ends before it begins is empty. Segment
/// `i` is written from `starts[i]` on, or where its items are if those are `absent`.
template <class Scan, class Segments, class Starts>
struct each_segment_job {
  Scan scan;
  Segments segments;
  Starts starts;
};

/// A block takes one segment at a time.
template <class Scan, class Segments, class Starts, class Output, int Threads = tuning::tile_threads>
struct each_segment_kernel {
  using value = typename Scan::accumulator;
  using carry = running_total<value>;
  static constexpr int threads = Threads;
  static constexpr int resident_blocks = 1;
  static constexpr int length = detail::clamp<int>(32 / sizeof(value), 1, 8);
  using shared = block::scan_storage<typename carry::held, threads>;

  each_segment_job<Scan, Segments, Starts> job;
  Output output;

  IMPEL_DEVICE void operator()(shared& storage) const {
    for (int64_t i = simt::block_index(); i < job.segments.count; i += simt::block_count()) {
      const detail::span segment = job.segments[i];
      int64_t shift = 0;
      if constexpr (!same<Starts, detail::absent>)
        shift = static_cast<int64_t>(job.starts[i]) - segment.begin;
      scan(storage, segment, shift);
    }
  }

 private:
  IMPEL_DEVICE void scan(shared& storage, detail::span segment, int64_t shift) const {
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

template <class Scan, class Segments, class Starts>
struct engine<each_segment_job<Scan, Segments, Starts>> {
  template <class Output>
  static void run(call& on, const each_segment_job<Scan, Segments, Starts>& job, const Output& output) {
    if (job.segments.count == 0) return;
    if constexpr (same<Starts, detail::absent> && lib::is_pointer_v<decltype(job.segments.ends)> &&
                  sizeof(typename Scan::accumulator) <= tuning::max_staged_bytes) {
      const auto scan = job.scan.with(job.scan.items, listed_tails<Segments>{job.segments, {}}, {});
      using link = scan_link<lib::remove_const_t<decltype(scan)>, Output>;
      using kernel = stretch_kernel<link, each_segment_kernel<Scan, Segments, Starts, Output, link::threads>>;
      const int blocks = on.device().resident_blocks(kernel::threads, kernel::resident_blocks);
      // A size query does not know whether the segments are adjacent.
      if (job.segments.known_adjacent() || on.measuring()) {
        // As many as need no clearing.
        using total = typename link::total;
        constexpr int64_t fit =
            workspace::slot_bytes / sizeof(uint64_t) / look_back<total>::slots_for(1024) * 1024;
        const auto stretches =
            static_cast<int>(detail::most<int64_t>(detail::least(fit, blocks * blocks / 2), blocks));
        const auto earlier = reserve_look_back<total>(on, stretches).first;
        return on.launch(
            kernel{{{scan, output}, 0, 0, earlier}, {job, output}, stretches, on.reserve(1, 0).tickets},
            blocks);
      }
    }
    on.launch(each_segment_kernel<Scan, Segments, Starts, Output>{job, output}, job.segments.count);
  }
};

}  // namespace IMPEL_BUILD_NAMESPACE
}  // namespace impel::gpu
