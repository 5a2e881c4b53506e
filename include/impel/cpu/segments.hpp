// Cuts segments into tasks. Work is cut by its size alone, never by the number of threads, so results do not
// depend on the machine.
#pragma once

#include <impel/core/error.hpp>
#include <impel/cpu/engine.hpp>

namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE {

/// The segments whose lengths are summed at a time.
inline constexpr int64_t batch = 1 << 12;

/// The number of items in a run of segments. It refuses bad ones.
IMPEL_CALLS_ANYWHERE
template <class Segments>
IMPEL_HOST_DEVICE int64_t checked_size(const char* call, const Segments& segments, detail::span run) {
  if constexpr (std::is_base_of_v<detail::fixed_segments, Segments>) {
    return run.size() * segments.size;
  } else {
    int64_t size = 0;
    bool good = true;
    for (int64_t segment = run.begin; segment < run.end; ++segment) {
      const detail::span items = segments[segment];
      good &= segments.allows(items);
      size = plus{}(size, good ? items.size() : 0);
    }
    detail::require(good, call, detail::bad_segments_cause);
    return size;
  }
}

/// A run of whole short segments, or one long segment.
struct task {
  detail::span segments;
  bool is_long;
};

/// Checks all segments, and cuts them into tasks of about `grain` items.
template <back_end System, class Segments>
std::vector<task> plan_tasks(const char* call, const Segments& segments) {
  const auto batch_of = [&](int64_t i) {
    return detail::span{i * batch, detail::least((i + 1) * batch, segments.count)};
  };
  std::vector<int64_t> sizes(detail::ceil_div(segments.count, batch));
  parallel_for<System>(detail::ceil_div(std::ssize(sizes), 8), [&](int64_t group) {
    for (int64_t i = 8 * group; i < detail::least(8 * group + 8, std::ssize(sizes)); ++i)
      sizes[i] = cpu::checked_size(call, segments, batch_of(i));
  });

  std::vector<task> tasks;
  for (int64_t i = 0; i < std::ssize(sizes); ++i) {
    if (sizes[i] <= 4 * grain) {
      tasks.push_back({batch_of(i), false});
      continue;
    }
    int64_t open = grain;  // the items of the last task, while it takes more segments
    for (int64_t segment = batch_of(i).begin; segment < batch_of(i).end; ++segment) {
      const int64_t size = segments[segment].size();
      if (size > grain || open >= grain) tasks.push_back({{segment, segment}, size > grain}), open = 0;
      ++tasks.back().segments.end;
      open += size;
    }
  }
  return tasks;
}

}  // namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE
