// Plans and launches a sort that compares all pairs within each segment.
#pragma once

#include <impel/gpu/sort/arguments.hpp>
#include <impel/gpu/sort/pairs.hpp>

namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE {

struct pairs_plan {
  int each_bits = 0;
  int blocks = 0;  ///< none where another way is quicker
};

/// Only a `direct` sort needs no block to come last.
inline pairs_plan plan_pairs(const device_facts& device, int64_t size, int64_t longest,
                             int64_t listed_segments, bool radix, bool direct) {
  constexpr int threads = tuning::sort_threads, alone = threads / 2;
  const int resident = device.resident_blocks(threads, 2);
  const bool rivalled = radix && listed_segments == 0;
  const int most_items = !rivalled ? tuning::most_paired_items : direct ? resident * threads : alone;
  if (size == 0 || size > most_items || listed_segments > tuning::most_paired_items ||
      size * longest > int64_t{tuning::pairs_each} * device.multiprocessors / (rivalled ? 4 : 1))
    return {};
  const int64_t each = !direct && size <= alone ? size : size / resident;
  const int each_bits = detail::ceil_log2(detail::clamp<int64_t>(each, 32, threads));
  return {each_bits, static_cast<int>(detail::ceil_div(size, 1 << each_bits))};
}

/// Returns false, having done nothing, where that would not be quicker.
template <class State, class Job>
bool sort_by_pairs(call& on, const Job& job) {
  using kernel = pairs_kernel<State>;
  const int64_t longest = detail::least(detail::longest_of(job.segments), job.size);
  const int64_t size = State::listed ? job.size : job.segments.count * longest;
  const bool direct = State::radix && job.terms.apart && !on.measuring();
  const pairs_plan plan =
      plan_pairs(on.device(), size, longest, State::listed ? job.segments.count : 0, State::radix, direct);
  if (plan.blocks == 0) return false;

  kernel sorter{arrays_of(job.keys),
                arrays_of(job.values),
                job.order,
                job.segments,
                static_cast<int>(size),
                plan.each_bits,
                job.terms.apart,
                nullptr,
                {}};
  if (!direct && plan.blocks > 1) {
    const auto spares = [&](carver carve) {
      if constexpr (State::keeps_keys) carve(sorter.keys.spare, size);
      if constexpr (State::has_values) carve(sorter.values.spare, size);
      return carve.used;
    };
    if (!on.can_spare(call::alignment + spares({}))) return false;
    const scratch room = on.reserve(sizeof(pairs_control) / sizeof(uint32_t), spares({}));
    spares({room.bytes}), sorter.control = reinterpret_cast<pairs_control*>(room.tickets);
  }
  if (fault_cause<State>()) sorter.fault = on.fault(fault_cause<State>());
  on.launch(sorter, plan.blocks);
  return true;
}

}  // namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE
