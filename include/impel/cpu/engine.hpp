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

/// The flag of an item that is known to have the neighbour that it needs. With no test for that, loops
/// vectorise.
IMPEL_CALLS_ANYWHERE
template <class Flags>
IMPEL_HOST_DEVICE bool inner_flag(const Flags& flags, int64_t i) {
  if constexpr (requires { flags.beside_neighbour(i); }) {
    return flags.beside_neighbour(i);
  } else {
    return flags[i];
  }
}

/// Whether `holds` is true of any of `Width` indices. A loop with no exit vectorises.
template <int Width, class Holds>
bool any_in_block(int64_t first, const Holds& holds) {
  unsigned char any = 0;
  for (int i = 0; i < Width; ++i) any |= static_cast<bool>(holds(first + i));
  return any;
}

IMPEL_HOST_DEVICE int64_t tasks_for(int64_t size) { return size / grain + (size % grain != 0); }

IMPEL_HOST_DEVICE detail::span items_of_task(int64_t task, int64_t size) {
  return {task * grain, task * grain + detail::least(size - task * grain, grain)};
}

}  // namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE
