// Launches the map engine.
#pragma once

#include <impel/gpu/map/kernel.hpp>
#include <impel/gpu/runtime/call.hpp>

namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE {

template <class Items>
struct engine<detail::copy_job<Items>> {
  template <class Output>
  static void run(call& on, const detail::copy_job<Items>& job, const Output& output) {
    using kernel = copy_kernel<Items, Output>;
    if (job.size.bound == 0) return;
    if constexpr (detail::plain_copy<Items, Output>) {
      if (!job.size.count) return on.copy(output, job.items, job.size.bound * sizeof *output);
    }
    // The first tile may start up to a run early.
    on.launch(
        kernel{job, output},
        job.size.bound / kernel::tile_size +
            detail::ceil_div(job.size.bound % kernel::tile_size + kernel::length - 1, kernel::tile_size));
  }
};

template <class Items, class Function>
struct engine<detail::visit_job<Items, Function>> {
  template <class None>
  static void run(call& on, const detail::visit_job<Items, Function>& job, None) {
    using kernel = visit_kernel<Items, Function>;
    // A thread takes its items one after another, so tiles grow only once the device is full.
    const int resident = on.device().multiprocessors * on.device().threads_per_multiprocessor;
    const int tile_size =
        kernel::threads * static_cast<int>(detail::clamp(job.size.bound / resident, 1, kernel::most_rows));
    if (job.size.bound > 0) on.launch(kernel{job, tile_size}, (job.size.bound - 1) / tile_size + 1);
  }
};

template <class Function>
void for_each_index(call& on, int64_t count, const Function& function) {
  if (count > 0) on.launch(index_kernel<Function>{count, function}, (count - 1) / tuning::threads + 1);
}

}  // namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE
