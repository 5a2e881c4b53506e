// Launches the merge engine.
#pragma once

#include <impel/gpu/chain/ledgers.hpp>
#include <impel/gpu/map/launch.hpp>
#include <impel/gpu/merge/cuts.hpp>
#include <impel/gpu/merge/kernel.hpp>

namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE {

template <class... Parts>
struct engine<detail::merge_job<Parts...>> {
  template <class Job, class Output>
  static void run(call& on, const Job& job, const Output& output) {
    using kernel = merge_kernel<Job, Output>;
    using cut = detail::merge_cut<int64_t>;
    // Tiles grow once the device is full.
    const int64_t size = job.sizes.taken();
    const int resident = on.device().resident_blocks(kernel::threads, kernel::resident_blocks);
    const auto steps =
        static_cast<int>(detail::least((size / (kernel::threads * resident) + 1) | 3, kernel::most_steps));
    const int64_t tiles = detail::most<int64_t>(detail::ceil_div(size, kernel::tile_size(steps)), 1);
    on.check_grid(tiles);

    // A warp finds a cut sooner than a thread does, but reads far more.
    const bool precut = tiles > tuning::self_cutting_waves * resident;
    const auto [earlier, bytes] = reserve_look_back<int64_t>(on, Job::rule::matched ? tiles : 1,
                                                             precut ? (tiles + 1) * sizeof(cut) : 0);
    cut* const cuts = precut ? reinterpret_cast<cut*>(bytes) : nullptr;
    if (precut) for_each_index(on, tiles + 1, write_cut<Job>{job, kernel::tile_size(steps), cuts});
    // Tiles with values have those on their way already, and more would crowd the cache.
    const int ahead = precut && !kernel::has_values ? resident / tuning::prefetch_share : 0;
    on.launch(kernel{job, output, steps, cuts, ahead, earlier}, tiles);
  }
};

}  // namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE
