// Run-length decoding on the CPU.
#pragma once

#include <impel/core/error.hpp>
#include <impel/core/jobs.hpp>
#include <impel/cpu/engine.hpp>

#include <algorithm>

namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE {

/// The total length of some runs. It refuses negative lengths, and more than `room`.
IMPEL_CALLS_ANYWHERE
template <class Job>
IMPEL_HOST_DEVICE int64_t decoded_size(const char* call, const Job& job, detail::span runs, int64_t room) {
  int64_t size = 0;
  for (int64_t run = runs.begin; run < runs.end; ++run) {
    const auto length = static_cast<int64_t>(detail::read(job.lengths, run));
    detail::require(0 <= length && length <= room - size, call, detail::bad_lengths_cause);
    size += length;
  }
  return size;
}

/// Writes the items in `wanted`, going on from `run`, which starts at `begin`.
IMPEL_CALLS_ANYWHERE
template <class Job>
IMPEL_HOST_DEVICE void decode_span(Job job, int64_t run, int64_t begin, detail::span wanted) {
  for (; begin < wanted.end; ++run) {
    const int64_t end =
        detail::least(begin + static_cast<int64_t>(detail::read(job.lengths, run)), wanted.end);
    const auto value = detail::read(job.values, run);
    for (int64_t i = detail::most(begin, wanted.begin); i < end; ++i) detail::store(job.items, i, value);
    begin = end;
  }
}

template <back_end System, class Job>
int64_t decode_on_threads(const char* call, const Job& job) {
  std::vector<int64_t> begins(tasks_for(job.count) + 1);
  parallel_for<System>(tasks_for(job.count), [&](int64_t task) {
    begins[task + 1] = cpu::decoded_size(call, job, items_of_task(task, job.count), job.room);
  });
  for (size_t i = 1; i < begins.size(); ++i) {
    detail::require(begins[i] <= job.room - begins[i - 1], call, detail::bad_lengths_cause);
    begins[i] += begins[i - 1];
  }
  // Each task passes over up to `grain` runs to find its first, so it takes many items.
  constexpr int64_t step = 16 * grain;
  parallel_for<System>(detail::ceil_div(begins.back(), step), [&](int64_t task) {
    const int64_t from = std::ranges::upper_bound(begins, task * step) - begins.begin() - 1;
    cpu::decode_span(job, from * grain, begins[from],
                     {task * step, detail::least((task + 1) * step, begins.back())});
  });
  return begins.back();
}

template <class... Parts>
struct engine<detail::decode_job<Parts...>> {
  IMPEL_CALLS_ANYWHERE
  template <back_end System, class Job, class Output>
  IMPEL_HOST_DEVICE static void run(const char* call, const Job& job, const Output& output) {
    if constexpr (System == back_end::serial) {
      const int64_t size = cpu::decoded_size(call, job, {0, job.count}, job.room);
      cpu::decode_span(job, 0, 0, {0, size});
      detail::store(output, 0, size);
    } else {
      detail::store(output, 0, cpu::decode_on_threads<System>(call, job));
    }
  }
};

}  // namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE
