// Launches the chain engine.
#pragma once

#include <impel/gpu/chain/kernel.hpp>
#include <impel/gpu/chain/ledgers.hpp>
#include <impel/gpu/chain/scan.hpp>
#include <impel/gpu/chain/split.hpp>

namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE {

template <class Link>
struct planned_chain {
  chain_kernel<Link> kernel;
  int64_t blocks;
};

/// Blocks beyond the tiles only check the input.
template <class Link>
planned_chain<Link> plan_chain(call& on, const Link& link, int64_t least_blocks) {
  using kernel = chain_kernel<Link>;
  const int64_t bound = link.job.size.bound;
  const int resident = on.device().resident_blocks(kernel::threads, kernel::resident_blocks);
  const int steps = kernel::steps_for(bound, resident), tile_size = steps * kernel::warps * kernel::part_size;
  // The first tile may start up to a run early.
  const int64_t tiles = bound / tile_size + detail::ceil_div(bound % tile_size + Link::length - 1, tile_size);
  const int64_t blocks = detail::most(tiles, detail::most<int64_t>(least_blocks, 1));
  on.check_grid(blocks);
  return {{link, steps, kernel::ahead_for(tiles, resident),
           reserve_look_back<typename Link::total>(on, blocks).first},
          blocks};
}

template <class Link>
void launch_chain(call& on, const Link& link, int64_t least_blocks = 1) {
  const auto [kernel, blocks] = plan_chain(on, link, least_blocks);
  on.launch(kernel, blocks);
}

template <class... Parts>
struct engine<detail::scan_job<Parts...>> {
  template <class Job, class Output>
  static void run(call& on, const Job& job, const Output& output) {
    if (Job::emits || job.size.bound > 0) launch_chain(on, scan_link<Job, Output>{job, output});
  }
};

template <class... Parts>
struct engine<detail::split_job<Parts...>> {
  template <class Job, class Output>
  static void run(call& on, const Job& job, const Output& output) {
    split_link<Job, Output> link{job, output};
    if (!link.on_chip && job.size.bound > 0)
      link.off_chip =
          reinterpret_cast<decltype(link.off_chip)>(on.buffer(job.size.bound * sizeof *link.off_chip));
    launch_chain(on, link);
  }
};

}  // namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE
