// Launches the fold engine.
#pragma once

#include <impel/gpu/fold/kernel.hpp>
#include <impel/gpu/runtime/call.hpp>

namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE {

/// Reduces rows of one size in one launch.
template <class Job, class Rows>
void fold_rows(call& on, const Job& job, Rows rows) {
  using value = typename Job::value;
  const fold_plan plan =
      plan_fold(on.device(), rows.count, rows.size, sizeof(typename Job::item), sizeof(value));
  const scratch room =
      plan.waiting_results() > 0 ? on.reserve(rows.count, plan.waiting_results() * sizeof(value)) : scratch{};
  on.launch(fold_kernel<Job, Rows>{job, rows, plan, {reinterpret_cast<value*>(room.bytes), room.tickets}, {}},
            plan.blocks);
}

}  // namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE
