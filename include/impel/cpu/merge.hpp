// The merge engine on the CPU.
#pragma once

#include <impel/core/merging.hpp>
#include <impel/cpu/chain.hpp>

namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE {

/// Writes keys and their values one after another.
template <class Job>
struct merge_writer {
  const Job& job;
  int64_t place;

  IMPEL_HOST_DEVICE void operator()(bool in_right, int64_t index) {
    using rule = typename Job::rule;
    if (rule::matched && place >= job.room()) return;
    detail::store_merged<rule>(job.keys.output, place, job.keys.left, job.keys.right, in_right, index);
    detail::store_merged<rule>(job.values.output, place, job.values.left, job.values.right, in_right, index);
    ++place;
  }
};

/// Each task works on a copy of the job, which stores to the output cannot change.
template <back_end System, class Job>
int64_t merge_on_threads(const Job& given) {
  const auto walk = [](const Job& job, detail::span share, auto emit) {
    const auto from = job.path().after(share.begin);
    job.path().walk(from, from.towards(job.path().after(share.end)), emit);
  };
  const int64_t size = given.sizes.taken();
  if constexpr (!Job::rule::matched) {
    parallel_for<System>(tasks_for(size), [&](int64_t task) {
      const Job job = given;
      walk(job, items_of_task(task, size), merge_writer<Job>{job, task * grain});
    });
    return size;
  } else {
    int64_t written = 0;
    const auto prepare = [&](detail::span share) {
      std::vector<int64_t> kept;
      kept.reserve(share.size() + 1);
      walk(Job(given), share, [&](bool in_right, int64_t index) { kept.push_back(2 * index + in_right); });
      return kept;
    };
    const auto hand_over = [&](const auto& kept) {
      return std::exchange(written, written + std::ssize(kept));
    };
    chain<System>({0, size}, prepare, hand_over, [&](detail::span, const auto& kept, int64_t place) {
      const Job job = given;
      merge_writer<Job> write{job, place};
      for (const int64_t source : kept) write(source & 1, source >> 1);
    });
    return detail::least(written, given.room());
  }
}

template <class... Parts>
struct engine<detail::merge_job<Parts...>> {
  IMPEL_CALLS_ANYWHERE
  template <back_end System, class Job, class Output>
  IMPEL_HOST_DEVICE static void run(const char*, const Job& job, const Output& output) {
    if constexpr (System == back_end::serial) {
      merge_writer<Job> write{job, 0};
      job.path().walk({0, 0}, job.sizes, write);
      detail::store(output, 0, write.place);
    } else {
      detail::store(output, 0, cpu::merge_on_threads<System>(job));
    }
  }
};

}  // namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE
