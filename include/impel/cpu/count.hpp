// The count engine on the CPU.
#pragma once

#include <impel/core/count_job.hpp>
#include <impel/core/error.hpp>
#include <impel/cpu/find.hpp>

namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE {

/// Counts and integer weights wrap at 64 bits. Other weights add up in `double`.
template <class Job>
using total_t =
    std::conditional_t<detail::ieee_float<detail::value_t<decltype(Job::weights)>>, double, uint64_t>;

/// Calls `add(cell, amount)` for each sample that is in a bin.
IMPEL_CALLS_ANYWHERE
template <class Job, class Add>
IMPEL_HOST_DEVICE void count_span(Job job, detail::span range, Add add) {
  for (int64_t i = range.begin; i < range.end; ++i) {
    const auto& item = detail::read(job.samples, i);
    total_t<Job> amount = 1;
    if constexpr (Job::weighted) amount = detail::convert<total_t<Job>>(detail::read(job.weights, i));
    int64_t first = 0;
    for (int c = 0; c < Job::channels; first += job.each[c++].bins.count) {
      if (const uint32_t bin = job.each[c].bins(job.sample_of(item, c)); bin != detail::no_bin)
        add(first + bin, amount);
    }
  }
}

/// Each task has a table of its own. Their number depends on the sizes alone, so float sums repeat.
template <back_end System, class Job>
void count_in_tables(const Job& job) {
  const int64_t size = job.size.get(), cells = job.cells(), stride = detail::round_up(cells, 16) + 16;
  const int64_t tasks =
      System == back_end::serial ? 1 : detail::clamp(size / detail::most(grain, 8 * cells), 1, 64);
  const int64_t share = detail::ceil_div(size, tasks);
  std::vector<total_t<Job>> tables(tasks * stride);
  parallel_for<System>(tasks, [&](int64_t task) {
    cpu::count_span(job, {task * share, detail::least((task + 1) * share, size)},
                    [own = &tables[task * stride]](int64_t cell, auto amount) { own[cell] += amount; });
  });
  parallel_for<System>(tasks_for(cells), [&](int64_t task) {
    const detail::span own = items_of_task(task, cells);
    for (int64_t cell = own.begin; cell < own.end; ++cell) {
      auto total = tables[cell];
      for (int64_t i = 1; i < tasks; ++i) total += tables[i * stride + cell];
      job.write(cell, detail::as_sum<detail::value_t<decltype(job.weights)>>(total));
    }
  });
}

/// A thread of a kernel has no scratch memory, so it makes a pass for each few cells.
template <class Job>
IMPEL_HOST_DEVICE void count_in_passes(const Job& job) {
  constexpr int window = 64;
  for (int64_t first = 0; first < job.cells(); first += window) {
    total_t<Job> totals[window] = {};
    cpu::count_span(job, {0, job.size.get()}, [&](int64_t cell, total_t<Job> amount) {
      if (first <= cell && cell < first + window) totals[cell - first] += amount;
    });
    for (int i = 0; i < window; ++i)
      job.write(first + i, detail::as_sum<detail::value_t<decltype(job.weights)>>(totals[i]));
  }
}

template <class Samples, class Weights, class Bins, class Output, int Channels>
struct engine<detail::count_job<Samples, Weights, Bins, Output, Channels>> {
  IMPEL_CALLS_ANYWHERE
  template <back_end System, class Job, class None>
  IMPEL_HOST_DEVICE static void run([[maybe_unused]] const char* call, const Job& job, None) {
    if constexpr (Job::has_edges) {
      detail::require(cpu::find_in(detail::bad_cells<Job>{job}, {0, job.cells()}) == job.cells(), call,
                      detail::bad_edges_cause);
    }
#if IMPEL_DEVICE_PASS
    cpu::count_in_passes(job);
#else
    cpu::count_in_tables<System>(job);
#endif
  }
};

}  // namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE
