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
  bool aligned = false;
  if constexpr (short_rows_kernel<Job>::has_packs)
    aligned = reinterpret_cast<uintptr_t>(job.source.items) % 16 == 0;
  const short_rows_plan plan =
      plan_short_rows(on.device(), rows.count, static_cast<int>(rows.size), item_bytes, aligned);
  on.launch(short_rows_kernel<Job>{job, rows, plan}, plan.blocks);
}

/// `Position` holds the index of any item.
template <class Position, class Job, class Segments>
void reduce_listed(call& on, const Job& job, const Segments& segments) {
  using kernel = balanced_kernel<Job, Segments, Position>;
  using ends = typename kernel::ends;
  constexpr size_t value_bytes = sizeof(typename Job::value);
  const bool are_long =
      segments.limit < detail::max_int64 &&
      segments.limit / segments.count > tuning::balancing_cost_bytes / int64_t{sizeof(typename Job::item)};
  const fold_plan teams = plan_uneven_fold(
      on.device().resident_blocks(kernel::threads, kernel::resident_blocks), segments.count, are_long);
  const balance_plan plan = plan_balance(on.device(), teams, segments.count, segments.limit,
                                         sizeof(typename Job::item), value_bytes);
  kernel work{{job, segments, teams, {}, on.fault()}, plan, {}, {}};
  if (plan.all_short) return on.launch(work, plan.blocks);

  const bool surveyed = !plan.few && !segments.known_adjacent();
  if (surveyed) work.table = plan_survey(on.device(), segments.count);
  const size_t ends_bytes = detail::round_up(plan.sharing_blocks * sizeof(ends), sizeof(survey));
  const size_t chunk_bytes = (work.table.chunk_count + 1) * sizeof(survey);
  const size_t group_bytes = work.table.chunk_count * work.table.groups_per_chunk * sizeof(int64_t);
  const scratch room = on.reserve(1, ends_bytes + chunk_bytes + group_bytes);
  work.blocks = {reinterpret_cast<ends*>(room.bytes), room.tickets};
  work.table.chunks = reinterpret_cast<survey*>(room.bytes + ends_bytes);
  work.table.group_costs = reinterpret_cast<int64_t*>(room.bytes + ends_bytes + chunk_bytes);

  if constexpr (!Segments::adjacent) {
    if (surveyed) {
      on.launch(survey_kernel<Segments>{segments, work.table, room.tickets, plan.segment_cost},
                work.table.chunk_count);
    }
  }
  on.launch(work, plan.blocks);
}

/// Only the widths that this build and these types can need are compiled.
template <class Job, class Begins, class Ends, bool Adjacent>
void reduce_segments(call& on, const Job& job, detail::listed_segments<Begins, Ends, Adjacent> segments) {
  constexpr bool narrow = IMPEL_OFFSET_BITS != 64;
  constexpr bool wide = IMPEL_OFFSET_BITS == 64 || (IMPEL_OFFSET_BITS == 0 && !decltype(segments)::narrow);
  if constexpr (narrow) {
    if (!wide || segments.limit <= 0x7fff'ffff) return reduce_listed<int32_t>(on, job, segments);
  }
  if constexpr (wide) reduce_listed<int64_t>(on, job, segments);
}

template <class Acc, class Source, class Op, class Finish, class Segments>
struct engine<detail::reduce_job<Acc, Source, Op, Finish, Segments>> {
  template <class Job, class Output>
  static void run(call& on, const Job& given, const Output& output) {
    const job<detail::reduction<Acc, Source, Op, Finish, Output>> work{
        {given.source, given.op, given.finish, output}};
    if constexpr (same<Segments, detail::whole_input>) {
      fold_rows(on, work, given.segments);
    } else if (given.segments.count > 0) {
      reduce_segments(on, work, given.segments);
    }
  }
};

}  // namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE
