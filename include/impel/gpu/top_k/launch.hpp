// Launches a top-k: one read of long rows where k fits on chip, else a sort that skips what is not wanted.
#pragma once

#include <impel/gpu/sort/launch.hpp>
#include <impel/gpu/top_k/by_warps.hpp>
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
      if (by_warps(on, job) || stream_rows(on, job)) return;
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
  /// A warp takes longer over a row than a block does, which matters unless the rows fill the device.
  static bool by_warps([[maybe_unused]] call& on, [[maybe_unused]] const job_type& job) {
    if constexpr (fixed) {
      using kernel = warp_top_k_kernel<job_type>;
      const int64_t rows = job.segments.count, length = job.segments.size;
      const bool many = rows >= tuning::many_rows * on.device().multiprocessors;
      if (job.k <= detail::least<int64_t>(kernel::most_k, length) &&
          (many ? tuning::min_warp_row <= length && length <= 1 << 30 : length < tuning::min_streamed_row))
        return on.launch(kernel{job}, detail::ceil_div(rows, tuning::warps)), true;
    }
    return false;
  }

  static bool stream_rows(call& on, const job_type& job) {
    using kernel = top_k_kernel<job_type>;
    using entry = typename kernel::entry;
    const on_chip_plan chip = plan_on_chip(on.device(), sizeof(typename kernel::shared), sizeof(entry));
    const int64_t rows = job.segments.count, length = job.segments.size;
    const bool worth_a_block = length >= tuning::min_streamed_row || rows <= chip.resident_blocks;
    if (!worth_a_block || length >= 0xffff'ffff || job.k > detail::least<int64_t>(length, chip.capacity / 2))
      return false;

    const int64_t parts =
        detail::most<int64_t>(detail::least(chip.resident_blocks / rows,
                                            length / detail::most<int64_t>(kernel::tile_size, 8 * job.k)),
                              1);
    const scratch room = parts == 1 ? scratch{} : on.reserve(rows, rows * parts * job.k * sizeof(entry));
    on.launch(kernel{job, chip.capacity, static_cast<int>(parts), reinterpret_cast<entry*>(room.bytes),
                     room.tickets},
              rows * parts);
    return true;
  }
};

}  // namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE
