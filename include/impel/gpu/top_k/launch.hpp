// Launches a top-k: one read of long rows where k fits on chip, else a sort that skips what is not wanted.
#pragma once

#include <impel/gpu/sort/launch.hpp>
#include <impel/gpu/top_k/kernel.hpp>

namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE {

template <class Keys, class Order, class Segments, class Emit>
struct engine<detail::top_k_job<Keys, Order, Segments, Emit>> {
  using job_type = detail::top_k_job<Keys, Order, Segments, Emit>;
  static constexpr bool fixed = same<Segments, detail::fixed_segments>;
  using index = std::conditional_t<fixed || IMPEL_OFFSET_BITS == 32 || requires {
    requires Segments::narrow;
  }, uint32_t, uint64_t>;

  template <class None>
  static void run(call& on, const job_type& job, None none) {
    if (job.k == 0 || job.segments.count == 0) return;
    if constexpr (Order::radix && sizeof(typename Order::rank_type) <= 8 &&
                  std::is_base_of_v<detail::fixed_segments, Segments>) {
      if (stream_rows(on, job)) return;
    }
    if constexpr (fixed) on.require(job.segments.size <= 0xffff'ffff, "a row has 2^32 items or more");
    auto* const indices = reinterpret_cast<index*>(on.buffer(job.size * sizeof(index)));
    using keys = detail::column<Keys, detail::absent>;
    using values = detail::column<detail::positions<true>, index*>;
    run_job(on,
            detail::sort_job<keys, values, Order, Segments>{
                {job.keys, {}}, {{}, indices}, job.order, job.segments, job.size, {{0, job.k}, true}},
            none);
    run_job(on, detail::copy_job<counting_iterator<int64_t>>{{}, {job.segments.count * job.k}},
            tabulate_output_iterator(emit_sorted<job_type, index>{job, indices}));
  }

 private:
  static bool stream_rows(call& on, const job_type& job) {
    if constexpr (fixed) {
      // A warp takes longer over a row than a block does, which matters unless the rows fill the device.
      const int64_t rows_each = job.segments.count / on.device().multiprocessors, length = job.segments.size;
      const bool many = rows_each >= tuning::many_rows;
      if (many && length < tuning::min_warp_row) return false;
      if ((many || length <= (rows_each + 1) * tuning::warp_row_items) && launch<simt::warp_size>(on, job))
        return true;
      if (many && length < tuning::min_streamed_row) return false;
    }
    return launch<tuning::top_k_threads>(on, job);
  }

  template <int Threads>
  static bool launch(call& on, const job_type& job) {
    using kernel = top_k_kernel<job_type, Threads>;
    using entry = typename kernel::entry;
    const int64_t rows = job.segments.count;
    const top_k_plan plan = plan_top_k(on.device(), Threads, sizeof(typename kernel::shared), sizeof(entry),
                                       rows, job.segments.size, job.k, sizeof(detail::value_t<Keys>) <= 2);
    if (plan.capacity == 0) return false;
    const scratch room =
        plan.parts == 1 ? scratch{}
                        : on.reserve(rows * (plan.parts + 1), rows * plan.parts * plan.kept * sizeof(entry));
    on.launch(kernel{job, plan, reinterpret_cast<entry*>(room.bytes), room.tickets}, rows * plan.parts);
    return true;
  }
};

}  // namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE
