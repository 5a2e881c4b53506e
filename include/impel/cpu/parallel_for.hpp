// The one seam between the CPU engines and threads.
#pragma once

#include <impel/core/bits.hpp>
#include <impel/core/systems.hpp>

#include <atomic>
#include <exception>
#include <thread>  // has the clocks, without the <format> that makes <chrono> slow to compile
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
struct workers<back_end::serial> {
  template <class Task>
  static void run(int64_t tasks, const Task& task) {
    for (int64_t i = 0; i < tasks; ++i) task(i);
  }
};

template <>
struct workers<back_end::cpp> {
  template <class Task>
  static void run(int64_t tasks, const Task& task) {
    static const int64_t cores = std::thread::hardware_concurrency();
    using clock = std::chrono::steady_clock;
    constexpr std::chrono::duration<double, std::micro> worth_a_thread(60);

    // The caller starts alone. The time that it takes shows how many threads the rest is worth.
    const auto start = clock::now();
    int64_t done = 0;
    double threads = 1;
    while (done < tasks && threads < 2) {
      for (const int64_t stop = detail::least(4 * done + 1, tasks); done < stop;) task(done++);
      const double spent = (clock::now() - start) / worth_a_thread;
      if (spent > 0.05) threads = spent * static_cast<double>(tasks - done) / static_cast<double>(done);
    }

    std::atomic<int64_t> next = done;
    const auto work = [&] {
      for (int64_t i = next++; i < tasks; i = next++) task(i);
    };
    std::vector<std::jthread> helpers;
    for (int64_t i = 2; i <= detail::least(tasks - done, cores) && static_cast<double>(i) <= threads; ++i)
      helpers.emplace_back(work);
    work();
  }
};

#ifdef _OPENMP
template <>
struct workers<back_end::omp> {
  template <class Task>
  static void run(int64_t tasks, const Task& task) {
    // From call to call, a thread finds the items of its fixed share in its cache. The rest evens out the
    // load.
    const int64_t fixed = tasks - tasks / 8;
#pragma omp parallel
    {
#pragma omp for schedule(static) nowait
      for (int64_t i = 0; i < fixed; ++i) task(i);
#pragma omp for schedule(guided) nowait
      for (int64_t i = fixed; i < tasks; ++i) task(i);
    }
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
