// Launches a search.
#pragma once

#include <impel/gpu/find/kernel.hpp>
#include <impel/gpu/runtime/call.hpp>

namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE {

template <class Flags>
struct engine<detail::find_job<Flags>> {
  template <class Output>
  static void run(call& on, const detail::find_job<Flags>& job, const Output& output) {
    using kernel = find_kernel<Flags, Output>;
    const int resident = on.device().resident_blocks(kernel::threads, kernel::resident_blocks);
    const int64_t blocks = detail::clamp((job.size - 1) / kernel::tile_size + 1, 1, resident);
    if (blocks == 1) return on.launch(kernel{job, output, {}, nullptr}, 1);
    const scratch room = on.reserve(3, blocks * sizeof(int64_t));
    on.launch(kernel{job,
                     output,
                     {reinterpret_cast<int64_t*>(room.bytes), room.tickets + 2},
                     reinterpret_cast<uint64_t*>(room.tickets)},
              blocks);
  }
};

}  // namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE
