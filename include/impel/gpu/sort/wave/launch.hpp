// Launches a sort in one wave of blocks.
#pragma once

#include <impel/gpu/sort/arguments.hpp>
#include <impel/gpu/sort/wave/kernel.hpp>

namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE {

/// Returns false, having done nothing, where the job's one segment does not suit. The level kernel holds
/// `on_chip` items.
template <class State, class Job>
bool sort_in_one_wave(call& on, const Job& job, int on_chip) {
  using kernel = wave_kernel<State>;
  const int64_t size = job.segments.size;
  const int most_extra_bytes = on.device().shared_bytes - static_cast<int>(sizeof(typename kernel::shared));
  wave_order order = wave_order::by_comparison;
  if constexpr (State::radix)
    order = job.order.highest >> 2 * tuning::most_pass_bits == 0 ? wave_order::by_few_ranks
                                                                 : wave_order::by_ranks;
  const wave_plan plan =
      plan_wave(on.device(), kernel::bytes.capacity_in(most_extra_bytes), on_chip, size, order);
  if (size == 0 || plan.buckets == 0) return false;

  kernel sorter{arrays_of(job.keys),
                arrays_of(job.values),
                job.order,
                static_cast<int>(size),
                static_cast<int>(detail::least(job.terms.wanted.end, size)),
                plan,
                {size, detail::most(plan.samples, 1), 0},
                most_extra_bytes,
                nullptr,
                nullptr,
                {}};
  if (plan.tiles > 0) {
    const sort_scratch needs{
        job.terms, sorter.keys, sorter.values,
        size,      false,       [&](carver& carve) { carve(sorter.ends, plan.buckets * plan.tiles); }};
    if (!on.can_spare(sizeof(wave_control) + call::alignment + needs.bytes())) return false;
    sorter.control = needs.template reserve<wave_control>(on);
  }
  if (fault_cause<State>()) sorter.fault = on.fault(fault_cause<State>());
  on.launch(sorter, detail::most(plan.tiles, plan.buckets));
  return true;
}

}  // namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE
