// The fold and segments engines on threads. Work is cut by its size alone, never by the number of threads, so
// results do not depend on the machine.
#pragma once

#include <impel/cpu/parallel_for.hpp>
#include <impel/cpu/serial.hpp>

#include <optional>
#include <vector>

namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE {

/// The items in one task.
inline constexpr int64_t grain = 1 << 15;
/// The segments whose lengths are summed at a time.
inline constexpr int64_t batch = 1 << 12;

/// A run of whole short segments, or a piece of one long segment.
template <class Acc>
struct task {
  detail::span segments;
  std::optional<detail::span> piece;
  std::optional<Acc> total;
};

/// Cuts a batch of segments, which hold `size` items, into tasks of about `grain` items.
template <class Acc, class Segments>
void add_tasks(std::vector<task<Acc>>& tasks, const Segments& segments, detail::span run, int64_t size) {
  if (size <= 4 * grain) return tasks.push_back({run, {}, {}});
  int64_t open = grain;  // the items of the last task, while it takes more segments
  for (int64_t segment = run.begin; segment < run.end; ++segment) {
    const detail::span items = segments[segment];
    if (items.size() > grain) {
      const int64_t step = detail::most(grain, items.size() / 1024);
      for (int64_t at = items.begin; at < items.end; at += step) {
        tasks.push_back({{segment, segment + 1}, detail::span{at, detail::least(at + step, items.end)}, {}});
      }
      open = grain;
    } else if (open >= grain) {
      tasks.push_back({{segment, segment + 1}, {}, {}});
      open = items.size();
    } else {
      ++tasks.back().segments.end;
      open += items.size();
    }
  }
}

template <back_end System, class Job, class Segments>
void reduce_segments(const char* call, const Job& job, const Segments& segments) {
  using accumulator = typename Job::accumulator;
  if (segments.count == 1 && checked_size(call, segments, {0, 1}) <= grain)
    return reduce_segment(job, 0, segments[0]);

  // Check and measure all segments before anything is written.
  const auto batch_of = [&](int64_t i) {
    return detail::span{i * batch, detail::least((i + 1) * batch, segments.count)};
  };
  std::vector<int64_t> sizes(detail::ceil_div(segments.count, batch));
  const auto batches = static_cast<int64_t>(sizes.size());
  parallel_for<System>(detail::ceil_div(batches, 8), [&](int64_t group) {
    for (int64_t i = 8 * group; i < detail::least(8 * group + 8, batches); ++i)
      sizes[i] = checked_size(call, segments, batch_of(i));
  });

  std::vector<task<accumulator>> tasks;
  for (int64_t i = 0; i < batches; ++i) add_tasks(tasks, segments, batch_of(i), sizes[i]);
  parallel_for<System>(static_cast<int64_t>(tasks.size()), [&](int64_t i) {
    // Stores to the output cannot change a copy, so its pointers stay in registers.
    const Job local = job;  // NOLINT(performance-unnecessary-copy-initialization)
    auto& [run, piece, total] = tasks[i];
    if (piece) return static_cast<void>(total.emplace(fold(local, *piece)));
    for (int64_t segment = run.begin; segment < run.end; ++segment)
      reduce_segment(local, segment, segments[segment]);
  });

  // Join the pieces of long segments, in order.
  std::optional<accumulator> joined;
  for (auto& [run, piece, total] : tasks) {
    if (!piece || !total) continue;
    joined = joined ? static_cast<accumulator>(job.op(std::move(*joined), *total)) : std::move(*total);
    if (piece->end == segments[run.begin].end) {
      job.put(run.begin, *joined);
      joined.reset();
    }
  }
}

}  // namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE
