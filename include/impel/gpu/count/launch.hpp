// Launches the count engine.
#pragma once

#include <impel/gpu/count/kernel.hpp>
#include <impel/gpu/find/launch.hpp>
#include <impel/gpu/map/launch.hpp>
#include <impel/iterator/generated.hpp>

namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE {

template <class Samples, class Weights, class Bins, class Output, int Channels>
struct engine<detail::count_job<Samples, Weights, Bins, Output, Channels>> {
  using job_type = detail::count_job<Samples, Weights, Bins, Output, Channels>;
  using weight = detail::value_t<Weights>;

  template <class None>
  static void run(call& on, const job_type& job, None) {
    const int64_t cells = job.cells();
    const int64_t* const first_bad = check_edges(on, job);
    if constexpr (detail::ieee_float<weight>) {
      auto* const sums = reinterpret_cast<detail::uint128*>(on.reserve(5 * cells, 0).tickets);
      auto* const exponents = reinterpret_cast<uint32_t*>(sums + cells);
      tally<exponent_tally>(on, {job, {}, exponents, first_bad});
      const count_result<job_type, fixed_point_tally> result{job, {{}, exponents}, sums, first_bad};
      tally(on, result);
      for_each_index(on, cells, result);
    } else {
      using kind = std::conditional_t<job_type::weighted, integer_tally<weight>, count_tally>;
      const count_plan plan = plan_for<kind>(on, job);
      const bool alone = !plan.cached && plan.blocks == plan.slices;
      const bool meet = !alone && cells <= tuning::cells_of_last_block;
      uint32_t* const zeros = alone ? nullptr : on.reserve(2 * cells + meet, 0).tickets;
      const count_result<job_type, kind> result{job, {}, reinterpret_cast<uint64_t*>(zeros), first_bad};
      tally(on, result, meet ? zeros + 2 * cells : nullptr);
      if (!alone && !meet) for_each_index(on, cells, result);
    }
  }

 private:
  static const int64_t* check_edges([[maybe_unused]] call& on, [[maybe_unused]] const job_type& job) {
    if constexpr (job_type::has_edges) {
      auto* const first_bad = reinterpret_cast<int64_t*>(on.buffer(sizeof(int64_t)));
      run_job(
          on, detail::find_job<detail::bad_cells<job_type>>{{job}, job.cells()},
          tabulate_output_iterator(note_bad_cell{first_bad, job.cells(), on.fault(detail::bad_edges_cause)}));
      return first_bad;
    } else {
      return nullptr;
    }
  }

  template <class Tally>
  static count_plan plan_for(const call& on, const job_type& job) {
    using kernel = count_kernel<job_type, Tally>;
    return plan_count(on.device(), job.size.bound, kernel::tile_size, job.cells(),
                      sizeof(typename kernel::shared), sizeof(typename Tally::own));
  }

  template <class Tally>
  static void tally(call& on, const count_result<job_type, Tally>& result, uint32_t* ticket = nullptr) {
    const count_plan plan = plan_for<Tally>(on, result.job);
    on.launch(count_kernel<job_type, Tally>{result, plan, ticket}, plan.blocks);
  }
};

}  // namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE
