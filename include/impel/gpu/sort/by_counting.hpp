// Keys of one or two bytes with no values need not move: they are counted, and then written anew.
#pragma once

#include <impel/core/sort_jobs.hpp>
#include <impel/gpu/chain/launch_segments.hpp>
#include <impel/gpu/count/launch.hpp>
#include <impel/gpu/sort/key_bins.hpp>

namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE {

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
    auto* const counts = reinterpret_cast<uint64_t*>(on.buffer(bins * sizeof(uint64_t)));
    transform_iterator indices(job.keys.in, bin_of);
    run_job(on,
            detail::count_job<decltype(indices), detail::absent, detail::numbered_bins, uint64_t*>{
                indices, {}, {job.size}, {{{bins}, counts}}},
            detail::absent{});
    const transform_iterator keys(counting_iterator(0), bin_keys<key>{bin_of});
    run_job(on,
            detail::decode_job<lib::remove_const_t<decltype(keys)>, const uint64_t*, typename Keys::out_type>{
                keys, counts, bins, job.keys.out, job.size},
            discard_iterator{});
    return true;
  } else {
    return false;
  }
}

}  // namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE
