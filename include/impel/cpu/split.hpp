// Selections and partitions on the CPU.
#pragma once

#include <impel/core/jobs.hpp>
#include <impel/cpu/chain.hpp>

#include <array>

namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE {

IMPEL_CALLS_ANYWHERE
template <class Job>
IMPEL_HOST_DEVICE detail::counts<Job::ways> split_serially(const Job& job, int64_t size) {
  detail::counts<Job::ways> counts{};
  for (int64_t i = 0; i < size; ++i) {
    const auto& item = detail::read(job.items, i);
    const int way = job.classify(item);
    if (way < Job::ways) job.put(way, counts.of[way]++, job.project(item));
  }
  return counts;
}

/// The items of a range, by their output.
template <class Job, class Kept = typename Job::kept>
auto sort_out(Job job, detail::span range) {
  std::array<std::vector<Kept>, Job::ways> classes;
  if constexpr (sizeof(Kept) <= 16 && std::is_trivially_default_constructible_v<Kept> &&
                std::is_trivially_copyable_v<Kept> && !same<Kept, bool>) {
    // Every class gets each item and only one keeps it, so no branch depends on the data.
    Kept* next[Job::ways];
    for (int way = 0; way < Job::ways; ++way)
      classes[way].resize(range.size()), next[way] = classes[way].data();
    for (int64_t i = range.begin; i < range.end; ++i) {
      const auto& item = detail::read(job.items, i);
      const int chosen = job.classify(item);
      for (int way = 0; way < Job::ways; ++way) *next[way] = job.project(item), next[way] += chosen == way;
    }
    for (int way = 0; way < Job::ways; ++way) classes[way].resize(next[way] - classes[way].data());
  } else {
    for (int64_t i = range.begin; i < range.end; ++i) {
      const auto& item = detail::read(job.items, i);
      if (const int way = job.classify(item); way < Job::ways) classes[way].push_back(job.project(item));
    }
  }
  return classes;
}

template <back_end System, class Job>
detail::counts<Job::ways> split_on_threads(const Job& job, int64_t size) {
  if (size <= 256) return cpu::split_serially(job, size);
  using part = std::array<std::vector<typename Job::kept>, Job::ways>;
  detail::counts<Job::ways> running{};

  const auto prepare = [&](detail::span range) { return cpu::sort_out(job, range); };
  const auto hand_over = [&](const part& read) {
    const auto before = running;
    for (int way = 0; way < Job::ways; ++way) running.of[way] += std::ssize(read[way]);
    return before;
  };
  chain<System>({0, size}, prepare, hand_over, [&](detail::span, const part& read, auto next) {
    for (int way = 0; way < Job::ways; ++way) {
      for (const auto& item : read[way]) job.put(way, next.of[way]++, item);
    }
  });
  return running;
}

template <class... Parts>
struct engine<detail::split_job<Parts...>> {
  IMPEL_CALLS_ANYWHERE
  template <back_end System, class Job, class Output>
  IMPEL_HOST_DEVICE static void run(const char*, const Job& job, const Output& output) {
    if constexpr (System == back_end::serial) {
      detail::store(output, 0, cpu::split_serially(job, job.size.get()));
    } else {
      detail::store(output, 0, cpu::split_on_threads<System>(job, job.size.get()));
    }
  }
};

}  // namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE
