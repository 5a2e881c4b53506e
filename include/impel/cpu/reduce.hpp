// The fold and segments engines on threads.
#pragma once

#include <impel/core/reduction.hpp>
#include <impel/cpu/engine.hpp>
#include <impel/cpu/serial.hpp>

#include <optional>
#include <vector>

namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE {

/// A task, or a piece of a long segment.
template <class Acc>
struct fold_task {
  detail::span segments;
  std::optional<detail::span> piece;
  std::optional<Acc> total;
};

template <back_end System, class Job, class Segments>
void reduce_segments(const char* call, const Job& job, const Segments& segments) {
  using accumulator = typename Job::accumulator;
  if (segments.count == 1 && checked_size(call, segments, {0, 1}) <= grain)
    return reduce_segment(job, 0, segments[0]);

  std::vector<fold_task<accumulator>> tasks;
  for (const auto& [run, is_long] : cpu::plan_tasks<System>(call, segments)) {
    if (!is_long) {
      tasks.push_back({run, {}, {}});
      continue;
    }
    const detail::span items = segments[run.begin];
    const int64_t step = detail::most(grain, items.size() / 1024);
    for (int64_t at = items.begin; at < items.end; at += step)
      tasks.push_back({run, detail::span{at, detail::least(at + step, items.end)}, {}});
  }
  parallel_for<System>(static_cast<int64_t>(tasks.size()), [&](int64_t i) {
    // Stores to the output cannot change a copy, so its pointers stay in registers.
    const Job local = job;  // NOLINT(performance-unnecessary-copy-initialization)
    auto& [run, piece, total] = tasks[i];
    if (piece) return static_cast<void>(total.emplace(fold(local, *piece)));
    for (int64_t segment = run.begin; segment < run.end; ++segment)
      reduce_segment(local, segment, segments[segment]);
  });

  // Join the pieces of long segments, in order.
  for (size_t i = 0; i < tasks.size(); ++i) {
    auto& [run, piece, total] = tasks[i];
    if (!piece || !total) continue;
    if (piece->end == segments[run.begin].end) {
      job.put(run.begin, *total);
    } else if (auto& next = tasks[i + 1].total) {
      next = static_cast<accumulator>(job.op(std::move(*total), *next));
    }
  }
}

template <class Acc, class Source, class Op, class Finish, class Segments>
struct engine<detail::reduce_job<Acc, Source, Op, Finish, Segments>> {
  IMPEL_CALLS_ANYWHERE
  template <back_end System, class Job, class Output>
  IMPEL_HOST_DEVICE static void run(const char* call, const Job& given, const Output& output) {
    const detail::reduction<Acc, Source, Op, Finish, Output> job{given.source, given.op, given.finish,
                                                                 output};
    if constexpr (same<Segments, detail::whole_input>) {
      reduce<System>(call, job, detail::fixed_segments{1, given.segments[0].end});
    } else {
      reduce<System>(call, job, given.segments);
    }
  }

 private:
  IMPEL_CALLS_ANYWHERE
  template <back_end System, class Job, class Known>
  IMPEL_HOST_DEVICE static void reduce(const char* call, const Job& job, const Known& segments) {
    if constexpr (System == back_end::serial) {
      cpu::reduce_serially(call, job, segments);
    } else {
      cpu::reduce_segments<System>(call, job, segments);
    }
  }
};

}  // namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE
