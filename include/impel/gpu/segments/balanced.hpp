// The segments engine: every warp gets an equal share of items plus segment ends, wherever the segments fall.
#pragma once

#include <impel/gpu/fold/kernel.hpp>
#include <impel/gpu/segments/adjacent.hpp>
#include <impel/gpu/segments/look.hpp>
#include <impel/gpu/segments/one_by_one.hpp>
#include <impel/gpu/segments/stream.hpp>
#include <impel/gpu/segments/survey.hpp>

namespace impel::gpu {

template <class Job, class Segments, class Position>
struct balanced_kernel {
  using ends = loose_ends<typename Job::value>;
  using stream = segment_stream<Job, Segments, Position>;
  static constexpr int threads = tuning::threads;
  static constexpr int resident_blocks = tuning::merge_blocks(sizeof(typename Job::value));

  struct sharing_storage {
    typename stream::shared streams[tuning::warps];
    typename meeting<ends>::shared meeting;
    survey surveys[tuning::warps];
    int64_t group_costs[max_own_groups];
  };

  union shared {
    typename fold_kernel<Job, Segments>::shared teams;
    sharing_storage sharing;
  };

  fold_kernel<Job, Segments> teams;  ///< the same work with a team of warps for each segment
  balance_plan plan;
  survey_table table;  ///< has chunks if a survey has run
  meeting<ends> blocks;

  IMPEL_DEVICE void operator()(shared& storage) const {
    if (plan.all_short && simt::block_index() == 0 && simt::warp_index() == tuning::warps - 1)
      teams.job.prefetch({0, teams.rows.limit});
    // A few segments go to teams, unless one would keep its team longer than sharing takes.
    // The call stands twice, so that small inputs find their code at the start of the kernel.
    if (plan.all_short || (plan.few && (short_in_groups() || !any_longer_than(plan.short_size))))
      return reduce_in_teams(storage);
    const survey found = survey_all(storage.sharing);
    if (found.has_bad) return teams.fault.raise();
    if (plan.few && !any_longer_than((plan.short_size << found.has_gaps) + found.cost / plan.teams_at_once))
      return reduce_in_teams(storage);
    reduce_in_shares(storage.sharing, found);
  }

 private:
  IMPEL_DEVICE void reduce_in_teams(shared& storage) const {
    if (simt::block_index() < teams.plan.blocks) teams(storage.teams);
  }

  /// One look for each thread, where `any_longer_than` would take several: at neighbours that are short
  /// together.
  IMPEL_DEVICE bool short_in_groups() const {
    const Segments& segments = teams.rows;
    const auto count = static_cast<int>(segments.count);
    if (count <= 4 * threads || !segments.known_adjacent()) return false;
    const int each = detail::ceil_div(count, threads),
              first = detail::least(simt::thread_index() * each, count - 1);
    const detail::span group{segments.begin(first), segments.end(detail::least(first + each, count) - 1)};
    return !simt::sync_block_any(group.size() > plan.short_size);
  }

  IMPEL_DEVICE bool any_longer_than(int64_t size) const {
    return gpu::any_segment<threads>(teams.rows, [&](detail::span items) { return items.size() > size; });
  }

  IMPEL_DEVICE detail::span first_to_last() const {
    return {teams.rows.begin(0), teams.rows.end(teams.rows.count - 1)};
  }

  IMPEL_DEVICE survey survey_all(sharing_storage& storage) const {
    const Segments& segments = teams.rows;
    if (segments.known_adjacent()) {
      const detail::span all = first_to_last();
      return {plus{}(all.size(), segments.count * plan.segment_cost), false, !segments.allows(all)};
    }
    if (!plan.few) return table.chunks[table.chunk_count];
    return survey_groups(storage.surveys, segments, plan.segment_cost, 0,
                         detail::ceil_div(segments.count, group_size), storage.group_costs);
  }

  IMPEL_DEVICE void reduce_in_shares(sharing_storage& storage, const survey& found) const {
    // Cut the cost into equal shares. A small job leaves blocks idle.
    const int warp = simt::warp_index();
    const int64_t each =
        detail::most(detail::ceil_div(found.cost, plan.sharing_blocks * tuning::warps), plan.least_share);
    const int busy_blocks = static_cast<int>(detail::ceil_div(found.cost, each * tuning::warps));
    if (simt::block_index() >= busy_blocks) return;
    const int64_t from = (simt::block_index() * tuning::warps + warp) * each;
    const int64_t costs[2] = {detail::least(from, found.cost), detail::least(from + each, found.cost)};

    if (simt::lane() == 0) storage.meeting.totals[warp] = {};
    simt::sync_warp();
    if (!reduce_share(storage, warp, costs, !found.has_gaps)) teams.fault.raise();

    // Complete the segments that span shares: first between warps, then between blocks.
    const stitch<Job> op{teams.job};
    ends mine;
    simt::sync_block();
    if (warp == 0) {
      mine = storage.meeting.totals[simt::lane() % tuning::warps];
      mine = detail::fold_tree(op, mine, {0, tuning::warps}, tuning::warps);
    }
    if (blocks.join(storage.meeting, op, mine, simt::block_index(), busy_blocks) && mine.segment >= 0) {
      teams.job.finish_segment(mine.segment, mine.head);
    }
  }

  /// A warp reduces what lies between two costs. Returns false if it meets a bad segment.
  IMPEL_DEVICE bool reduce_share(sharing_storage& storage, int warp, const int64_t (&costs)[2],
                                 bool adjacent) const {
    const Segments& segments = teams.rows;
    ends& left_over = storage.meeting.totals[warp];
    detail::span allowed{0, segments.limit};
    share work{};
    if (adjacent) {
      allowed = first_to_last();
      work = find_adjacent_share(segments, allowed, plan.segment_cost, costs, teams.fault);
      if constexpr (stream::fits)
        return stream(storage.streams[warp], teams.job, segments, work).reduce(left_over);
    } else {
      survey_table own = table;
      if (plan.few) own.group_costs = storage.group_costs;
      IMPEL_NO_UNROLL
      for (int i = 0; i < 2; ++i) {
        work = {work.to, find_surveyed_cut(segments, own, plan.segment_cost, i == 0 ? costs[0] : costs[1])};
      }
    }
    return reduce_one_by_one(teams.job, segments, work, allowed, left_over);
  }
};

}  // namespace impel::gpu
