// Launches the count engine.
#pragma once

#include <impel/gpu/count/kernel.hpp>
#include <impel/gpu/map/launch.hpp>
#include <impel/iterator/generated.hpp>

namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE {

/// Writes how often each of `bin_count` bins occurs among `size` items. `bin_count` is a power of two.
template <class Bins>
void count_bins(call& on, const Bins& bins, int64_t size, int bin_count, uint64_t* counts) {
  using kernel = count_kernel<Bins>;
  const int counters = detail::floor_pow2((on.device().shared_bytes - 16) / 4);
  const int slices = detail::ceil_div(bin_count, counters);
  // No block may see 2^32 items.
  const int64_t readers =
      detail::clamp<int64_t>(detail::ceil_div(size, kernel::tile_size), 1,
                             detail::most<int64_t>(on.device().multiprocessors / slices, (size >> 31) + 1));
  run_job(on, detail::copy_job<constant_iterator<uint64_t>>{constant_iterator<uint64_t>(0), {bin_count}},
          counts);
  on.launch(kernel{bins, size, slices, bin_count / slices, counters, counts}, readers * slices);
}

}  // namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE
