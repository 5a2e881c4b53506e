// Launches a batched copy: a scan of the buffers' costs, and then a grid that fills the device.
#pragma once

#include <impel/gpu/batch/kernel.hpp>
#include <impel/gpu/chain/launch.hpp>
#include <impel/gpu/chain/spread.hpp>

namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE {

struct buffer_price {
  capped_sum cap;
  int extra;

  IMPEL_HOST_DEVICE int64_t operator()(int64_t size) const { return cap(cap(size), extra); }
};

template <class Sources, class Destinations, class Sizes>
struct engine<detail::batch_job<Sources, Destinations, Sizes>> {
  template <class Job, class None>
  static void run(call& on, const Job& job, None) {
    using kernel = batch_kernel<Job>;
    using costs = transform_iterator<Sizes, buffer_price, int64_t>;
    if (job.count == 0) return;
    auto* const ends = reinterpret_cast<int64_t*>(on.buffer(job.count * sizeof(int64_t)));
    const capped_sum add{Job::most_items};
    run_job(on,
            detail::scan_job<int64_t, costs, detail::no_tails, capped_sum, detail::inclusive>{
                {job.sizes, {add, kernel::buffer_cost}}, {}, {job.count}, add, {}},
            ends);
    on.launch(kernel{job, ends, on.reserve(1, 0).tickets, on.fault(detail::bad_sizes_cause)},
              on.device().resident_blocks(kernel::threads, kernel::resident_blocks));
  }
};

}  // namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE
