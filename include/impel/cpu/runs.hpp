// Work on runs of given lengths, laid end to end and shared out by items: run-length decoding and batched
// copy.
#pragma once

#include <impel/core/error.hpp>
#include <impel/core/jobs.hpp>
#include <impel/core/steps.hpp>
#include <impel/cpu/engine.hpp>

#include <vector>

namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE {

/// `work(run, its first place, places)` is called for the places of each run, in one part or several.
template <class Lengths, class Work>
struct runs {
  Lengths lengths;
  int64_t count;
  int64_t room;
  Work work;

  /// Returns the total length. It refuses negative lengths, and more than `room`, before any work.
  IMPEL_CALLS_ANYWHERE
  template <back_end System>
  IMPEL_HOST_DEVICE int64_t visit(const char* call, const char* cause) const {
    if constexpr (System == back_end::serial) {
      const int64_t size = size_of(call, cause, {0, count});
      return visit_places(*this, 0, 0, {0, size}), size;
    } else {
      return visit_on_threads<System>(call, cause);
    }
  }

 private:
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE int64_t size_of(const char* call, const char* cause, detail::span some) const {
    int64_t size = 0;
    for (int64_t run = some.begin; run < some.end; ++run) {
      const auto length = static_cast<int64_t>(detail::read(lengths, run));
      detail::require(0 <= length && length <= room - size, call, cause);
      size += length;
    }
    return size;
  }

  /// Goes on from `run`, which starts at `begin`.
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE static void visit_places(runs own, int64_t run, int64_t begin, detail::span wanted) {
    for (; begin < wanted.end; ++run) {
      const int64_t end =
          detail::least(begin + static_cast<int64_t>(detail::read(own.lengths, run)), wanted.end);
      const detail::span places{detail::most(begin, wanted.begin), end};
      if (places.begin < places.end) own.work(run, begin, places);
      begin = end;
    }
  }

  template <back_end System>
  int64_t visit_on_threads(const char* call, const char* cause) const {
    std::vector<int64_t> begins(tasks_for(count) + 1);
    parallel_for<System>(tasks_for(count), [&](int64_t task) {
      begins[task + 1] = size_of(call, cause, items_of_task(task, count));
    });
    for (size_t i = 1; i < begins.size(); ++i) {
      detail::require(begins[i] <= room - begins[i - 1], call, cause);
      begins[i] += begins[i - 1];
    }
    // Each task passes over up to `grain` runs to find its first, so it takes many items.
    constexpr int64_t step = 16 * grain;
    parallel_for<System>(detail::ceil_div(begins.back(), step), [&](int64_t task) {
      const int64_t from = detail::first_where(int64_t{0}, tasks_for(count),
                                               [&](int64_t i) { return begins[i + 1] > task * step; });
      visit_places(*this, from * grain, begins[from],
                   {task * step, detail::least((task + 1) * step, begins.back())});
    });
    return begins.back();
  }
};

template <class... Parts>
struct engine<detail::decode_job<Parts...>> {
  struct repeat {
    detail::decode_job<Parts...> job;

    IMPEL_CALLS_ANYWHERE
    IMPEL_HOST_DEVICE void operator()(int64_t run, int64_t, detail::span places) const {
      const auto value = detail::read(job.values, run);
      for (int64_t i = places.begin; i < places.end; ++i) detail::store(job.items, i, value);
    }
  };

  IMPEL_CALLS_ANYWHERE
  template <back_end System, class Job, class Output>
  IMPEL_HOST_DEVICE static void run(const char* call, const Job& job, const Output& output) {
    const runs<decltype(job.lengths), repeat> all{job.lengths, job.count, job.room, {job}};
    detail::store(output, 0, all.template visit<System>(call, detail::bad_lengths_cause));
  }
};

template <class... Parts>
struct engine<detail::batch_job<Parts...>> {
  struct copy {
    detail::batch_job<Parts...> job;

    IMPEL_CALLS_ANYWHERE
    IMPEL_HOST_DEVICE void operator()(int64_t buffer, int64_t begin, detail::span places) const {
      auto from = job.sources[buffer] + (places.begin - begin);
      auto to = job.destinations[buffer] + (places.begin - begin);
      if constexpr (detail::plain_copy<decltype(from), decltype(to)>) {
        detail::copy_bytes(to, from, places.size() * sizeof *to);
      } else {
        for (int64_t i = 0; i < places.size(); ++i) detail::store(to, i, detail::read(from, i));
      }
    }
  };

  IMPEL_CALLS_ANYWHERE
  template <back_end System, class Job, class None>
  IMPEL_HOST_DEVICE static void run(const char* call, const Job& job, None) {
    runs<decltype(job.sizes), copy>{job.sizes, job.count, Job::most_items, {job}}.template visit<System>(
        call, detail::bad_sizes_cause);
  }
};

}  // namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE
