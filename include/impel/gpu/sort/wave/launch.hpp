// Launches a sort in one wave of blocks.
#pragma once

#include <impel/gpu/sort/arguments.hpp>
#include <impel/gpu/sort/wave/kernel.hpp>

namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE {

/// Returns false, having done nothing, where the input is too long.
template <class State, class Job>
bool sort_in_one_wave(call& on, const Job& job) {
  using kernel = wave_kernel<State>;
  const int most_extra_bytes = on.device().shared_bytes - static_cast<int>(sizeof(typename kernel::shared));
  const wave_plan plan = plan_wave(on.device(), kernel::bytes.capacity_in(most_extra_bytes), job.size);
  if (plan.buckets == 0) return false;

  kernel sorter{arrays_of(job.keys),
                arrays_of(job.values),
                job.order,
                static_cast<int>(job.size),
                static_cast<int>(detail::least(job.terms.wanted.end, job.size)),
                plan,
                most_extra_bytes,
                nullptr,
                nullptr,
                {}};
  if (plan.tiles > 0) {
    sorter.control = reinterpret_cast<wave_control*>(gpu::reserve_spares(
        on, job.terms, sorter.keys, sorter.values, job.size, false, sizeof(wave_control) / sizeof(uint32_t),
        [&](carver& carve) { carve(sorter.ends, tuning::most_wave_buckets * tuning::most_wave_buckets); }));
  }
  if (fault_cause<State>()) sorter.fault = on.fault(fault_cause<State>());
  on.launch(sorter, detail::most(plan.tiles, plan.buckets));
  return true;
}

}  // namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE
