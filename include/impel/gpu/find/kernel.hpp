// The fold engine with an early exit: all blocks sweep the input in rounds, and stop after one with a hit.
#pragma once

#include <impel/core/jobs.hpp>
#include <impel/gpu/fold/meeting.hpp>
#include <impel/gpu/run.hpp>

namespace impel::gpu {

template <class Flags, class Output>
struct find_kernel {
  using shared = meeting<int64_t>::shared;
  static constexpr int threads = tuning::threads;
  static constexpr int resident_blocks = 4;

  static constexpr int bytes = run<Flags, 1>::bytes;
  static constexpr int length = run_length(run<Flags, 1>::widest, bytes);
  static constexpr int rows = bytes == 0 ? 4 : detail::clamp(tuning::lane_bytes / (length * bytes), 1, 8);
  static constexpr int row_size = threads * length;
  static constexpr int tile_size = rows * row_size;
  using reader = run<Flags, length>;

  detail::find_job<Flags> job;
  Output output;
  meeting<int64_t> blocks;
  uint64_t* last_round;  ///< 0, or one more than a round with a hit; null for a single block

  IMPEL_DEVICE void operator()(shared& storage) const {
    const int place = simt::thread_index() * length;
    const int64_t stride = int64_t{simt::block_count()} * tile_size;
    int64_t begin = int64_t{simt::block_index()} * tile_size - (-reader::lead(job.flags, 0) & (length - 1));
    int64_t found = job.size;
    for (uint64_t round = 1; begin < job.size; begin += stride, ++round) {
      const int64_t first = begin + place;
      const int hit =
          begin >= 0 && job.size - begin >= tile_size
              ? first_hit(first, 0, tile_size)
              : first_hit(first, first < 0 ? -begin : 0, detail::least(job.size - begin, tile_size) - place);
      if (hit < tile_size) found = first + hit;
      // A hit in a later round leaves this block's earlier tiles still to search.
      const bool beaten = simt::thread_index() == 0 && last_round && simt::peek(last_round) - 1 < round;
      if (simt::sync_block_any(beaten || hit < tile_size)) {
        if (simt::thread_index() == 0 && last_round && !beaten) simt::post(last_round, round);
        break;
      }
    }

    const minimum<> op;
    found = detail::fold_threads<threads, false>(&storage.totals[0], op, found, warp::whole_group{});
    if (blocks.join(storage, op, found, simt::block_index(), simt::block_count())) {
      detail::store(output, 0, found);
      if (last_round) *last_round = 0;
    }
  }

 private:
  /// Among this thread's items from `low` up to `high`, or `tile_size`.
  IMPEL_DEVICE int first_hit(int64_t first, int low, int high) const {
    reader flags[rows];
    reader::load(flags, job.flags, first, row_size, low, high);
    int hit = tile_size;
    IMPEL_UNROLL
    for (int at = rows * length - 1; at >= 0; --at) {
      const int row = at / length;
      const int place = row * row_size + at % length;
      if (at >= low && place < high && flags[row].get(job.flags, first + row * row_size, at % length))
        hit = place;
    }
    return hit;
  }
};

}  // namespace impel::gpu
