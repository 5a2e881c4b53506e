// What the CPU engines have in common.
#pragma once

#include <impel/core/segments.hpp>
#include <impel/cpu/parallel_for.hpp>

namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE {

/// Each engine specialises this for its jobs, with `run<System>(call, job, output)`.
template <class Job>
struct engine;

/// The items in one task.
inline constexpr int64_t grain = 1 << 15;

IMPEL_HOST_DEVICE int64_t tasks_for(int64_t size) { return size / grain + (size % grain != 0); }

IMPEL_HOST_DEVICE detail::span items_of_task(int64_t task, int64_t size) {
  return {task * grain, task * grain + detail::least(size - task * grain, grain)};
}

}  // namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE
