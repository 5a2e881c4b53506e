// Picks and launches the kernels of a segmented reduction. There is at least one segment.
#pragma once

#include <impel/gpu/fold/launch.hpp>
#include <impel/gpu/segments/balanced.hpp>
#include <impel/gpu/segments/short_rows.hpp>

namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE {

template <class Job>
void reduce_segments(call& on, const Job& job, detail::fixed_segments rows) {
  constexpr size_t item_bytes = sizeof(typename Job::item);
  if (rows.size == 0 || rows.size > static_cast<int64_t>(tuning::short_row_bytes / item_bytes))
    return fold_rows(on, job, rows);
  const short_rows_plan plan =
      plan_short_rows(on.device(), rows.count, static_cast<int>(rows.size), item_bytes);
  on.launch(short_rows_kernel<Job>{job, rows, plan}, plan.blocks);
}

template <class Job, class Begins, class Ends, bool Adjacent>
void reduce_segments(call& on, const Job& job, detail::listed_segments<Begins, Ends, Adjacent> segments) {
  using kernel = balanced_kernel<Job, decltype(segments)>;
  using ends = typename kernel::ends;
  constexpr size_t item_bytes = sizeof(typename Job::item);
  constexpr size_t value_bytes = sizeof(typename Job::value);

  if (needs_no_balance(on.device(), segments.count, segments.limit, item_bytes, value_bytes)) {
    const fold_plan plan = plan_uneven_fold(on.device(), segments.count, value_bytes);
    return on.launch(fold_kernel<Job, decltype(segments)>{job, segments, plan, {}, on.fault()}, plan.blocks);
  }

  bool adjacent = Adjacent;
  if constexpr (lib::is_pointer_v<Begins> && same<Begins, Ends>)
    adjacent |= segments.begins + 1 == segments.ends;
  const balance_plan plan =
      plan_balance(on.device(), segments.count, segments.limit, item_bytes, value_bytes);
  survey_table table = adjacent ? survey_table{} : plan_survey(on.device(), segments.count);
  const size_t table_bytes = detail::round_up((table.chunks + 1) * sizeof(survey), call::alignment);
  const scratch room = on.reserve(1, table_bytes + plan.blocks * sizeof(ends));
  table.entries = reinterpret_cast<survey*>(room.bytes);

  if constexpr (!Adjacent) {
    if (!adjacent)
      on.launch(survey_kernel<decltype(segments)>{segments, table, room.tickets, plan.segment_cost},
                table.chunks);
  }
  on.launch(kernel{job,
                   segments,
                   plan,
                   table,
                   {reinterpret_cast<ends*>(room.bytes + table_bytes), room.tickets},
                   on.fault()},
            plan.blocks);
}

}  // namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE
