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

/// Waking threads takes longer than a quick function needs for a few thousand items. So the caller starts
/// alone, and goes on while the rest promises to be as quick. Returns how many items it has done.
template <class Job, class Output>
int64_t map_while_quick(const Job& job, const Output& output, int64_t size) {
  constexpr std::chrono::nanoseconds measurable(300), worth_threads(3000);
  // With fewer items, even one may be a large share of a slow function's work.
  if (size < 1024 || size > grain) return 0;
  const auto start = std::chrono::steady_clock::now();
  for (int64_t done = 0, stop = size / 256;; stop = detail::least(4 * stop, size)) {
    cpu::map_span(job, output, {std::exchange(done, stop), stop});
    const auto spent = std::chrono::steady_clock::now() - start;
    if (done == size || (spent > measurable && spent * (size - done) > worth_threads * done)) return done;
  }
}

template <back_end System, class Job, class Output>
void map_on_threads(const Job& job, const Output& output, int64_t size) {
  const int64_t done = cpu::map_while_quick(job, output, size), left = size - done;
  if (left == 0) return;
  // A function may be slow, so even a short input is cut into many tasks. Round ones vectorise whole.
  const int64_t step = detail::floor_pow2(static_cast<int>(detail::clamp(left / 32, 1, grain)));
  parallel_for<System>(left / step + (left % step != 0), [&](int64_t task) {
    const int64_t begin = done + task * step;
    cpu::map_span(job, output, {begin, begin + detail::least(size - begin, step)});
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
