// Lookups on the CPU.
#pragma once

#include <impel/core/lookup.hpp>
#include <impel/cpu/map.hpp>
#include <impel/cpu/segments.hpp>
#include <impel/iterator/generated.hpp>

namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE {

/// Needles go down side by side with no branch on a comparison, so that their cache misses overlap.
template <class Job, class Output>
void look_up_together(Job job, Output output, detail::span range) {
  constexpr int group = 16;
  for (; range.size() >= group && job.size > 0; range.begin += group) {
    [&]<int... I>(std::integer_sequence<int, I...>) {
      const detail::value_t<decltype(job.needles)> needles[] = {
          detail::read(job.needles, range.begin + I)...};
      int64_t places[group] = {};
      const auto pass = [&](int64_t probe, int64_t step) {
        for (int i = 0; i < group; ++i)
          places[i] += step * job.precedes(detail::read(job.items, places[i] + probe), needles[i]);
      };
      for (int64_t left = job.size; left > 1; left -= left / 2) pass(left / 2 - 1, left / 2);
      pass(0, 1);
      for (int i = 0; i < group; ++i)
        detail::store(output, range.begin + i, job.answer(needles[i], places[i]));
    }(std::make_integer_sequence<int, group>{});
  }
  for (; range.begin < range.end; ++range.begin) detail::store(output, range.begin, job[range.begin]);
}

template <back_end System, class Job, class Output>
void look_up_on_threads(const Job& job, const Output& output) {
  constexpr int64_t step = 1024;
  parallel_for<System>(detail::ceil_div(job.count, step), [&](int64_t task) {
    cpu::look_up_together(job, output, {task * step, detail::least((task + 1) * step, job.count)});
  });
}

template <detail::lookup Wanted, class... Parts>
struct engine<detail::lookup_job<Wanted, Parts...>> {
  IMPEL_CALLS_ANYWHERE
  template <back_end System, class Job, class Output>
  IMPEL_HOST_DEVICE static void run(const char*, const Job& job, const Output& output) {
    if constexpr (System == back_end::serial) {
      for (int64_t i = 0; i < job.count; ++i) detail::store(output, i, job[i]);
    } else {
      cpu::look_up_on_threads<System>(job, output);
    }
  }
};

template <class... Parts>
struct engine<detail::segmented_lookup_job<Parts...>> {
  template <class Output>
  struct look_up {
    detail::segmented_lookup_job<Parts...> job;
    Output output;

    IMPEL_HOST_DEVICE void operator()(int64_t index) const { job.look_up(index, output); }
  };

  IMPEL_CALLS_ANYWHERE
  template <back_end System, class Job, class Output>
  IMPEL_HOST_DEVICE static void run(const char* name, const Job& job, const Output& output) {
    cpu::checked_size(name, job.segments, {0, job.segments.count});
    const detail::visit_job<counting_iterator<int64_t>, look_up<Output>> each{
        {}, {job.all.count}, {job, output}};
    map_engine::run<System>(name, each, detail::absent{});
  }
};

}  // namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE
