// Keys of one or two bytes with no values need not move: they are counted, and then written anew.
#pragma once

#include <impel/core/sort_jobs.hpp>
#include <impel/gpu/count/kernel.hpp>
#include <impel/gpu/runtime/call.hpp>
#include <impel/gpu/sort/narrow.hpp>
#include <impel/iterator/generated.hpp>

namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE {

/// Each reader of two-byte keys leaves a table of its own, so there are few, and many blocks share their
/// bins.
inline count_plan with_tables(count_plan plan, const device_facts& device, int64_t size, int tile_size) {
  constexpr int bins = 1 << 16;
  const int fewest_slices = detail::ceil_div(bins, plan.capacity);
  const int64_t affordable = detail::most<int64_t>(size / (2 * bins), tuning::spare_count_tables);
  const int64_t readers =
      detail::clamp<int64_t>(detail::least(detail::ceil_div(size, tile_size), affordable), 1,
                             detail::most<int64_t>(device.multiprocessors / fewest_slices, (size >> 31) + 1));
  const int slices =
      detail::most(detail::least(detail::floor_pow2(static_cast<int>(device.multiprocessors / readers)), 32),
                   fewest_slices);
  return {plan.capacity, false, slices, bins / slices, 1, tile_size, readers * slices};
}

/// Returns false, having done nothing, where the job is not of that kind.
template <class Keys, class Values, class Order, class Segments>
bool sort_by_counting([[maybe_unused]] call& on,
                      [[maybe_unused]] const detail::sort_job<Keys, Values, Order, Segments>& job) {
  using key = typename Keys::item;
  if constexpr (detail::number<key> && sizeof(key) <= 2 && Keys::written && !Values::exists &&
                same<Order, detail::radix_order<key>> && same<Segments, detail::whole_input>) {
    constexpr int bins = 1 << 8 * sizeof(key);
    // Equal floats can differ in their bits, and counting forgets their order.
    if (job.size < tuning::counting_sort_items || job.order.highest != bins - 1 ||
        (job.terms.stable && detail::ieee_float<key>))
      return false;
    const key_bins<key> bin_of{static_cast<detail::bits_of<key>>(job.order.flip)};
    using counting =
        detail::count_job<transform_iterator<typename Keys::in_type, key_bins<key>>, detail::absent,
                          detail::numbered_bins, tabulate_output_iterator<narrow_counts>>;
    using counter = count_kernel<counting, count_tally>;
    count_plan plan = plan_count(on.device(), job.size, counter::tile_size, bins,
                                 sizeof(typename counter::shared), sizeof(uint32_t));
    if (sizeof(key) > 1) plan = with_tables(plan, on.device(), job.size, counter::tile_size);
    const auto readers = static_cast<int>(plan.blocks / plan.slices);
    const size_t table_bytes = sizeof(key) > 1 ? size_t{bins} * readers * sizeof(uint32_t) : 0;

    const scratch room = on.reserve(2 * bins_per_row + 1, table_bytes);
    const narrow_counts counts{reinterpret_cast<uint64_t*>(room.tickets),
                               reinterpret_cast<uint32_t*>(room.bytes), readers, plan.slices};
    const counting all{{job.keys.in, bin_of}, {}, {job.size}, {{{bins}, tabulate_output_iterator(counts)}}};
    on.launch(counter{{all, {}, sizeof(key) > 1 ? nullptr : counts.totals, nullptr}, plan, nullptr},
              plan.blocks);
    if constexpr (sizeof(key) > 1) on.launch(row_total_kernel{counts}, bins_per_row);

    using writer = refill_kernel<key, typename Keys::out_type>;
    const int tile_bits = detail::ceil_log2(detail::clamp<int64_t>(
        job.size / on.device().resident_blocks(writer::threads, writer::resident_blocks), 1 << 12, 1 << 16));
    on.launch(writer{counts, {bin_of}, job.keys.out, tile_bits}, writer::rows + (job.size >> tile_bits));
    return true;
  } else {
    return false;
  }
}

}  // namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE
