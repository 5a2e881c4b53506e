// The map engine on the CPU.
#pragma once

#include <impel/core/jobs.hpp>
#include <impel/cpu/engine.hpp>

namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE {

// Each task works on copies of the iterators, which stores to the output cannot change.

IMPEL_CALLS_ANYWHERE
template <class Items, class Output>
IMPEL_HOST_DEVICE void map_span(detail::copy_job<Items> job, Output output, detail::span range) {
  for (int64_t i = range.begin; i < range.end; ++i) detail::store(output, i, detail::read(job.items, i));
}

IMPEL_CALLS_ANYWHERE
template <class Items, class Function, class None>
IMPEL_HOST_DEVICE void map_span(detail::visit_job<Items, Function> job, None, detail::span range) {
  for (int64_t i = range.begin; i < range.end; ++i) {
    auto&& item = job.items[i];
    job.function(item);
  }
}

template <back_end System, class Job, class Output>
void map_on_threads(const Job& job, const Output& output, int64_t size) {
  // A function may be slow, so even a short input is cut into many tasks. Round ones vectorise whole.
  const int64_t step = detail::floor_pow2(static_cast<int>(detail::clamp(size / 32, 1, grain)));
  parallel_for<System>(size / step + (size % step != 0), [&](int64_t task) {
    cpu::map_span(job, output, {task * step, task * step + detail::least(size - task * step, step)});
  });
}

struct map_engine {
  IMPEL_CALLS_ANYWHERE
  template <back_end System, class Job, class Output>
  IMPEL_HOST_DEVICE static void run(const char*, const Job& job, const Output& output) {
    if constexpr (System == back_end::serial) {
      cpu::map_span(job, output, {0, job.size.get()});
    } else {
      cpu::map_on_threads<System>(job, output, job.size.get());
    }
  }
};

template <class Items>
struct engine<detail::copy_job<Items>> : map_engine {};
template <class Items, class Function>
struct engine<detail::visit_job<Items, Function>> : map_engine {};

}  // namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE
