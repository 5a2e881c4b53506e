// Launches the sort engine.
#pragma once

#include <impel/gpu/sort/by_counting.hpp>
#include <impel/gpu/sort/by_pairs.hpp>
#include <impel/gpu/sort/kernel.hpp>
#include <impel/gpu/sort/wave/launch.hpp>

namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE {

template <class Keys, class Values, class Order, class Segments>
struct engine<detail::sort_job<Keys, Values, Order, Segments>> {
  using job_type = detail::sort_job<Keys, Values, Order, Segments>;
  using state_type = sort_state<decltype(arrays_of(std::declval<Keys>())),
                                decltype(arrays_of(std::declval<Values>())), Order, Segments, Keys::written>;

  template <class None>
  static void run(call& on, const job_type& job, None) {
    if (job.segments.count == 0 || (job.size == 0 && !state_type::listed)) return;
    if (gpu::sort_by_counting(on, job)) return;
    // A size query also serves the calls that go on.
    if (gpu::sort_by_pairs<state_type>(on, job) && !on.measuring()) return;
    const on_chip_plan chip = plan_on_chip(on.device(), sizeof(typename state_type::shared),
                                           state_type::item_bytes, job_type::segmented ? 0 : job.size);
    if constexpr (!state_type::listed) {
      if (!on.measuring() && job.segments.count == 1 &&
          gpu::sort_in_one_wave<state_type>(on, job, chip.most_capacity))
        return;
    }
    const sort_plan plan = plan_sort(chip, job.size, most_buckets(job));
    const int each = window_segments(job, plan);
    const int64_t windows = detail::ceil_div(job.segments.count, each);
    on.check_grid(windows + plan.counts(job.size));
    state_type state{arrays_of(job.keys),
                     arrays_of(job.values),
                     job.order,
                     job.segments,
                     job.size,
                     job.terms.wanted,
                     job.terms.apart,
                     takes_one_level(job, plan),
                     ties_are_free(job),
                     each,
                     job_type::segmented ? static_cast<int>(windows) : job.size <= plan.capacity,
                     plan,
                     digits(job, plan),
                     {},
                     {}};
    if (fault_cause<state_type>()) state.fault = on.fault(fault_cause<state_type>());

    // Segments that are known to fit on chip need no lists and no second array.
    const bool fits = !state_type::listed && detail::longest_of(job.segments) <= plan.capacity;
    if (!fits || windows > 1) reserve(on, state, fits ? 0 : job.size, job.terms);
    on.launch(
        sort_kernel<state_type>{state, chip.most_capacity * static_cast<int>(state_type::item_bytes)},
        detail::least<int64_t>(fits ? windows : detail::most(windows, plan.blocks), chip.resident_blocks));
  }

 private:
  /// Many pairs move sooner through one more level than into the most buckets.
  static int most_buckets(const job_type& job) {
    constexpr int fewer = 1 << tuning::most_pass_bits;
    bool has_few_ranks = false;
    if constexpr (Order::radix)
      has_few_ranks = job.order.highest < static_cast<typename Order::rank_type>(state_type::most_buckets);
    const bool many = state_type::has_values &&
                      job.size >= (has_few_ranks ? tuning::many_pairs_of_few_ranks : tuning::many_pairs);
    return detail::least(state_type::most_buckets, many ? fewer : 2 * fewer);
  }

  static bool wants_all(const job_type& job) {
    return job.terms.wanted.begin == 0 && job.terms.wanted.end >= job.size;
  }

  static bool ties_are_free(const job_type& job) {
    if constexpr (state_type::bare_numbers) {
      return job.order.highest == detail::all_ones<typename Order::rank_type>(Order::width) && wants_all(job);
    }
    return false;
  }

  static digit_plan digits(const job_type& job, const sort_plan& plan) {
    if constexpr (state_type::may_go_by_digits) {
      if (wants_all(job)) return plan_digits(plan, detail::bit_width(job.order.highest), job.terms.apart);
    }
    return {};
  }

  static bool takes_one_level(const job_type& job, const sort_plan& plan) {
    if constexpr (Order::radix && Keys::written && !job_type::segmented)
      return job.terms.apart && job.order.highest < static_cast<typename Order::rank_type>(plan.most_buckets);
    return false;
  }

  /// As many as fill a window, or most of one where their lengths vary. The sum of many varies less.
  static int window_segments(const job_type& job, const sort_plan& plan) {
    const bool spreads = plan.target < plan.capacity / 2;  // a short input over one wave of blocks
    int64_t each = 0;
    if constexpr (state_type::listed) {
      const double mean =
          detail::most(static_cast<double>(job.size) / static_cast<double>(job.segments.count), 0.1);
      const double share = mean * tuning::many_segments <= plan.capacity ? 0.875 : 0.75;
      each = static_cast<int64_t>(spreads ? plan.target / mean + 1 : plan.capacity * share / mean);
    } else {
      each = (spreads ? plan.target : plan.capacity) / detail::most<int64_t>(job.segments.size, 1);
    }
    return static_cast<int>(detail::clamp<int64_t>(each, 1, most_window_segments));
  }

  static void reserve(call& on, state_type& state, int64_t size, const detail::sort_terms& terms) {
    const auto lists = [&](carver& carve) {
      carve(state.lists.pieces, state.plan.pieces(size));
      carve(state.lists.windows, state.plan.windows(size));
      carve(state.lists.cuttings, state.plan.pieces(size));
      carve(state.lists.owners, state.plan.chunks(size));
      carve(state.lists.counts, state.plan.counts(size));
      carve(state.lists.splitters, state.plan.buckets(size));
    };
    state.lists.control = sort_scratch{terms, state.keys, state.values, size, !Keys::written, lists}
                              .template reserve<sort_control>(on);
  }
};

}  // namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE
