// The segments engine: every warp gets an equal share of items plus segment ends, wherever the segments fall.
#pragma once

#include <impel/gpu/fold/meeting.hpp>
#include <impel/gpu/segments/adjacent.hpp>
#include <impel/gpu/segments/one_by_one.hpp>
#include <impel/gpu/segments/plan.hpp>
#include <impel/gpu/segments/stream.hpp>
#include <impel/gpu/segments/survey.hpp>

namespace impel::gpu {

template <class Job, class Segments>
struct balanced_kernel {
  using ends = loose_ends<typename Job::value>;
  using stream = segment_stream<Job, Segments>;
  static constexpr int threads = tuning::threads;
  static constexpr int resident_blocks = tuning::merge_blocks(sizeof(typename Job::value));

  struct shared {
    typename stream::shared streams[tuning::warps];
    typename meeting<ends>::shared meeting;
  };

  Job job;
  Segments segments;
  balance_plan plan;
  survey_table table;  ///< empty where the segments are known to be adjacent
  meeting<ends> blocks;
  fault_flag fault;

  IMPEL_DEVICE void operator()(shared& storage) const {
    // Price the whole job.
    const detail::span all{segments.begin(0), segments.end(segments.count - 1)};
    const survey found = Segments::adjacent || table.chunks == 0 ? survey{} : table.entries[table.chunks];
    const bool adjacent = !found.has_gaps;
    if (found.has_bad || (adjacent && !segments.allows(all))) return fault.raise();
    const int64_t cost = adjacent ? all.size() + segments.count * plan.segment_cost : found.cost;

    // Cut it into equal shares. A small job leaves blocks idle.
    const int warp = simt::thread_index() / simt::warp_size;
    const int64_t each = detail::most(detail::ceil_div(cost, plan.blocks * tuning::warps), plan.least_share);
    const int busy_blocks = static_cast<int>(detail::ceil_div(cost, each * tuning::warps));
    if (simt::block_index() >= busy_blocks) return;
    const int64_t from = (simt::block_index() * tuning::warps + warp) * each;
    const int64_t costs[2] = {detail::least(from, cost), detail::least(from + each, cost)};

    share work{};
    if (adjacent) {
      work = find_adjacent_share(segments, all, plan.segment_cost, costs, fault);
    } else {
      work = {find_surveyed_cut(segments, table, plan.segment_cost, costs[0]),
              find_surveyed_cut(segments, table, plan.segment_cost, costs[1])};
    }

    // Reduce the share.
    ends& left_over = storage.meeting.totals[warp];
    if (simt::lane() == 0) left_over = {};
    simt::sync_warp();
    bool good = true;
    if (stream::fits && adjacent) {
      if constexpr (stream::fits)
        good = stream(storage.streams[warp], job, segments, work).reduce(left_over, plan.prefetch);
    } else {
      good =
          reduce_one_by_one(job, segments, work, adjacent ? all : detail::span{0, segments.limit}, left_over);
    }
    if (!good) fault.raise();

    // Complete the segments that span shares: first between warps, then between blocks.
    const stitch<Job> op{job};
    ends mine;
    simt::sync_block();
    if (warp == 0) {
      mine = storage.meeting.totals[simt::lane() % tuning::warps];
      mine = detail::fold_tree(op, mine, {0, tuning::warps}, tuning::warps);
    }
    if (blocks.join(storage.meeting, op, mine, simt::block_index(), busy_blocks) && mine.segment >= 0) {
      job.finish_segment(mine.segment, mine.head);
    }
  }
};

}  // namespace impel::gpu
