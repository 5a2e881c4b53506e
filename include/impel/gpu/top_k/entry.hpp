// What the top-k kernels compare: a key's rank above its index in the row, so that ties go to the lower
// index.
#pragma once

#include <impel/core/access.hpp>

namespace impel::gpu {

template <class Job>
using top_entry_t =
    lib::conditional_t<sizeof(typename decltype(Job::order)::rank_type) == 4, uint64_t, detail::uint128>;

template <class Job>
IMPEL_DEVICE top_entry_t<Job> top_entry(const Job& job, int64_t origin, uint32_t index) {
  return top_entry_t<Job>{job.order.rank(detail::read(job.keys, origin + index))} << 32 | index;
}

}  // namespace impel::gpu
