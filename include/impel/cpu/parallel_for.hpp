// The one seam between the CPU engines and threads.
#pragma once

#include <impel/core/bits.hpp>
#include <impel/core/systems.hpp>

#include <atomic>
#include <exception>
#include <thread>
#include <vector>

#if IMPEL_HOST_SYSTEM == IMPEL_SYSTEM_TBB || IMPEL_DEVICE_SYSTEM == IMPEL_SYSTEM_TBB
#include <tbb/parallel_for.h>
#endif

#if (IMPEL_HOST_SYSTEM == IMPEL_SYSTEM_OMP || IMPEL_DEVICE_SYSTEM == IMPEL_SYSTEM_OMP) && \
    !defined(_OPENMP) && !IMPEL_DEVICE_PASS
#error "The OMP system needs OpenMP: compile with -fopenmp"
#endif

namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE {

template <back_end>
struct workers;

template <>
struct workers<back_end::cpp> {
  template <class Task>
  static void run(int64_t tasks, const Task& task) {
    // Starting a thread costs about as much as a few tasks.
    static const int64_t cores = std::thread::hardware_concurrency();
    std::atomic<int64_t> next = 0;
    const auto work = [&] {
      for (int64_t i = next++; i < tasks; i = next++) task(i);
    };
    std::vector<std::jthread> helpers;
    for (int64_t i = 1; i < detail::least(tasks / 8, cores); ++i) helpers.emplace_back(work);
    work();
  }
};

#ifdef _OPENMP
template <>
struct workers<back_end::omp> {
  template <class Task>
  static void run(int64_t tasks, const Task& task) {
#pragma omp parallel for schedule(guided)
    for (int64_t i = 0; i < tasks; ++i) task(i);
  }
};
#endif

#if IMPEL_HOST_SYSTEM == IMPEL_SYSTEM_TBB || IMPEL_DEVICE_SYSTEM == IMPEL_SYSTEM_TBB
template <>
struct workers<back_end::tbb> {
  template <class Task>
  static void run(int64_t tasks, const Task& task) {
    tbb::parallel_for(int64_t{0}, tasks, task);
  }
};
#endif

/// Runs `task(i)` for each `i` below `tasks`. The first exception stops the rest, and reaches the caller.
template <back_end System, class Task>
void parallel_for(int64_t tasks, const Task& task) {
  if (tasks == 1) return task(0);
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  workers<System>::run(tasks, [&](int64_t i) {
    try {
      if (!failed.load(std::memory_order_relaxed)) task(i);
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE
