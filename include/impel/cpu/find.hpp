// Searches on the CPU.
#pragma once

#include <impel/core/jobs.hpp>
#include <impel/cpu/engine.hpp>

namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE {

/// The first index in `range` whose flag is true, or its end.
IMPEL_CALLS_ANYWHERE
template <class Flags>
IMPEL_HOST_DEVICE int64_t find_in(const Flags& flags, detail::span range) {
  while (range.begin < range.end && !flags[range.begin]) ++range.begin;
  return range.begin;
}

template <back_end System, class Flags>
int64_t find_on_threads(const Flags& flags, int64_t size) {
  // Rounds double in size, so the work stays within twice that of a serial search.
  std::atomic<int64_t> found = size;
  for (int64_t done = 0, tasks = 1; done < tasks_for(size) && found == size; done += tasks, tasks = done) {
    parallel_for<System>(detail::least(tasks, tasks_for(size) - done), [&](int64_t task) {
      detail::span range = items_of_task(done + task, size);
      int64_t best = found.load(std::memory_order_relaxed);
      if (best < range.begin) return;
      if (!flags[range.begin]) {
        constexpr int width = 128;
        const auto inner = [&](int64_t i) { return cpu::inner_flag(flags, i); };
        for (++range.begin; range.size() > width && !cpu::any_in_block<width>(range.begin, inner);)
          range.begin += width;
      }
      const int64_t hit = cpu::find_in(flags, range);
      while (hit < range.end && hit < best && !found.compare_exchange_weak(best, hit)) {
      }
    });
  }
  return found;
}

template <class Flags>
struct engine<detail::find_job<Flags>> {
  IMPEL_CALLS_ANYWHERE
  template <back_end System, class Output>
  IMPEL_HOST_DEVICE static void run(const char*, const detail::find_job<Flags>& job, const Output& output) {
    if constexpr (System == back_end::serial) {
      detail::store(output, 0, cpu::find_in(job.flags, {0, job.size}));
    } else {
      detail::store(output, 0, cpu::find_on_threads<System>(job.flags, job.size));
    }
  }
};

}  // namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE
