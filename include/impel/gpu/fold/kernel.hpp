// The fold engine: teams of warps reduce rows. A whole input is one row.
#pragma once

#include <impel/gpu/fault.hpp>
#include <impel/gpu/fold/meeting.hpp>
#include <impel/gpu/fold/plan.hpp>
#include <impel/gpu/fold/warp_fold.hpp>

namespace impel::gpu {

template <class Job, class Rows>
struct fold_kernel {
  using value = typename Job::value;
  using shared = typename meeting<value>::shared;
  static constexpr int threads = tuning::threads;
  static constexpr int resident_blocks = tuning::fold_blocks(sizeof(value));
  static constexpr bool fixed = one_of<Rows, detail::fixed_segments, detail::whole_input>;

  Job job;
  Rows rows;
  fold_plan plan;
  meeting<value> first_row;  ///< each later row's follows it
  fault_flag fault;

  IMPEL_DEVICE void operator()(shared& storage) const {
    const int warp = simt::warp_index();
    const int team = 1 << plan.log_warps;
    const int rank = warp & (team - 1);
    const bool split = fixed && plan.blocks_per_row > 1;
    const uint32_t group = split ? uint32_t(simt::block_index()) / plan.blocks_per_row : simt::block_index();
    const int part = split ? simt::block_index() - group * plan.blocks_per_row : 0;
    const int64_t row = (int64_t{group} * tuning::warps + warp) >> plan.log_warps;

    // Each warp folds its share of this block's part of the row.
    const detail::span all = items_of(row);
    int64_t share = fixed ? plan.share : share_of(all.size());
    int parts = plan.blocks_per_row;
    if constexpr (same<Rows, detail::whole_input>) {
      // The plan was made for the bound of a counted input.
      if (rows.counted) {
        share = detail::most(share_of(detail::ceil_div(rows[0].end, parts)), share_of(1));
        parts = static_cast<int>(detail::most(detail::ceil_div(rows[0].end, share * team), 1));
        if (part >= parts) return;
      }
    }
    const int64_t begin = all.begin + (part * team + rank) * share;
    typename Job::partial total{.filled = begin < all.end};
    if (total.filled) total.value = warp_fold(job, {begin, detail::least(begin + share, all.end)});

    // The team's first thread collects the shares.
    bool finishes = simt::lane() == 0 && rank == 0 && row < rows.count;
    if (team > 1) {
      if (simt::lane() == 0) storage.totals[warp] = total.value;
      simt::sync_block();
      if (rank == 0) {
        const int member = simt::lane() & (team - 1);
        const int filled =
            simt::count_bits(simt::ballot(simt::lane() < team && begin + member * share < all.end));
        // A large value is worth the wait for the ballot, which may spare it some steps.
        total.value = detail::fold_tree(job.op, storage.totals[warp + member], {0, filled},
                                        detail::least(sizeof(value) > 8 ? filled : team, tuning::warps));
      }
    }
    if (split) {
      const meeting<value> blocks{first_row.results + row * plan.blocks_per_row, first_row.ticket + row};
      finishes = blocks.join(storage, job.op, total.value, part, parts);
    }
    if (finishes) job.finish_segment(row, total);
  }

 private:
  IMPEL_DEVICE detail::span items_of(int64_t row) const {
    if (row >= rows.count) return {0, 0};
    const detail::span items = rows[row];
    if constexpr (!fixed) {
      if (!rows.allows(items)) return fault.raise(), detail::span{0, 0};
    }
    return items;
  }

  IMPEL_DEVICE int64_t share_of(int64_t size) const {
    constexpr int unit = share_unit(sizeof(typename Job::item));
    return ((size + (unit << plan.log_warps) - 1) >> plan.log_warps) / unit * unit;
  }
};

}  // namespace impel::gpu
