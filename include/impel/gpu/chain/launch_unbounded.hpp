// Scans segments whose total length the host cannot bound. A chain needs that bound for its grid.
#pragma once

#include <impel/gpu/chain/each_segment.hpp>
#include <impel/gpu/chain/launch.hpp>
#include <impel/gpu/chain/stretch.hpp>

namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE {

template <class Scan, class Segments, class Starts>
struct engine<each_segment_job<Scan, Segments, Starts>> {
  template <class Output>
  static void run(call& on, const each_segment_job<Scan, Segments, Starts>& job, const Output& output) {
    if (job.segments.count == 0) return;
    if constexpr (same<Starts, detail::absent> && lib::is_pointer_v<decltype(job.segments.ends)> &&
                  scans_each_segment<Scan>) {
      const auto scan = job.scan.with(job.scan.items, listed_tails<Segments>{job.segments, {}}, {});
      using link = scan_link<lib::remove_const_t<decltype(scan)>, Output>;
      using kernel =
          stretch_kernel<link, each_segment_kernel<Scan, Segments, Starts, Output, link::threads, true>>;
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
    on.launch(each_segment_kernel<Scan, Segments, Starts, Output, tuning::tile_threads, false>{job, output},
              job.segments.count);
  }
};

}  // namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE
