// The map engine: each block takes one tile, and no two threads touch the same index.
#pragma once

#include <impel/core/jobs.hpp>
#include <impel/gpu/bulky.hpp>
#include <impel/gpu/run.hpp>

namespace impel::gpu {

template <class Items, class Output>
struct copy_kernel {
  struct shared {};
  static constexpr int threads = tuning::threads;
  static constexpr int resident_blocks = 1;

  static constexpr int bytes = detail::most(run<Items, 1>::bytes, run<Output, 1, true>::bytes);
  static constexpr int length =
      run_length(detail::most(run<Items, 1>::widest, run<Output, 1, true>::widest), bytes);
  static constexpr int rows = bytes == 0 ? 4 : detail::clamp(tuning::map_lane_bytes / (length * bytes), 1, 8);
  static constexpr int row_size = threads * length;
  static constexpr int tile_size = rows * row_size;
  using reader = run<Items, length>;
  using writer = run<Output, length, true>;

  detail::copy_job<Items> job;
  Output output;

  IMPEL_DEVICE void operator()(shared&) const {
    // Tiles start where the output is aligned, or else the input.
    const int early =
        -(writer::bytes > 0 ? writer::lead(output, 0) : reader::lead(job.items, 0)) & (length - 1);
    const int64_t begin = int64_t{simt::block_index()} * tile_size - early, left = job.size.get() - begin;
    if (left <= 0) return;
    const int place = simt::thread_index() * length,
              high = static_cast<int>(detail::least(left, tile_size)) - place;
    const int64_t first = begin + place;
    const bool ragged = (first < 0) | (uint32_t(high - 1) % row_size + 1 < length);
    // The usual case is short and comes first, because a small input waits as long for code as for items.
    if (!ragged & reader::aligned(job.items, -early) & writer::aligned(output, -early))
      return move<true>(first, 0, high);
    move<false>(first, first < 0 ? early : 0, high);
  }

 private:
  /// Moves this thread's runs, of whose items only those from `low` up to `high` exist. Runs that are `Plain`
  /// are aligned, and whole or empty.
  template <bool Plain>
  IMPEL_DEVICE void move(int64_t first, int low, int high) const {
    reader from[rows];
    writer to[rows];
    if constexpr (!Plain) reader::load(from, job.items, first, row_size, low, high);
    IMPEL_UNROLL
    for (int row = 0; row < rows; ++row) {
      const int64_t index = first + row * row_size;
      if (Plain && row * row_size < high)
        from[row].load_aligned(job.items, index), from[row].load_beside(job.items, index);
    }
    IMPEL_UNROLL
    for (int row = 0; row < rows; ++row) {
      const int64_t index = first + row * row_size;
      IMPEL_UNROLL
      for (int i = 0; i < length; ++i) {
        if ((row > 0 || i >= low) && row * row_size + (Plain ? 0 : i) < high)
          to[row].put(output, index, i, from[row].get(job.items, index, i));
      }
    }
    IMPEL_UNROLL
    for (int row = 0; row < rows; ++row) {
      const int64_t index = first + row * row_size;
      if (!Plain) to[row].store(output, index, row == 0 ? low : 0, high - row * row_size);
      if (Plain && row * row_size < high) to[row].store_aligned(output, index);
    }
  }
};

template <class Items, bulky T>
struct copy_kernel<Items, T*> {
  static constexpr int threads = tuning::chain_threads(sizeof(T));
  static constexpr int resident_blocks = 1;
  static constexpr int length = 1;
  static constexpr int rows =
      detail::clamp<int>(tuning::lane_bytes / detail::most<int>(run<Items, 1>::bytes, sizeof(T)), 1, 4);
  static constexpr int part_size = rows * simt::warp_size;
  static constexpr int tile_size = rows * threads;
  using shared = detail::slots<T, tile_size>;

  detail::copy_job<Items> job;
  T* output;

  IMPEL_DEVICE void operator()(shared& storage) const {
    const int place = simt::warp_index() * part_size, lane = simt::lane();
    const int64_t begin = int64_t{simt::block_index()} * tile_size + place;
    const int count = static_cast<int>(detail::clamp(job.size.get() - begin, 0, part_size));
    if (count == 0) return;
    run<Items, 1> from[rows];
    run<Items, 1>::load(from, job.items, begin + lane, simt::warp_size, 0, count - lane);
    IMPEL_UNROLL
    for (int row = 0; row < rows; ++row) {
      if (const int i = row * simt::warp_size + lane; i < count)
        storage[place + i] = gpu::assigned(output + begin + i, from[row].get(job.items, begin + i, 0));
    }
    simt::sync_warp();
    gpu::store_together(output + begin, &storage[place], count);
  }
};

/// The function gets real references, so items cannot be loaded ahead. They are brought into the cache
/// instead.
template <class Items, class Function>
struct visit_kernel {
  struct shared {};
  static constexpr int threads = tuning::threads;
  static constexpr int resident_blocks = 1;
  static constexpr int most_rows = 8;

  detail::visit_job<Items, Function> job;
  int tile_size;

  IMPEL_DEVICE void operator()(shared&) const {
    const int64_t begin = int64_t{simt::block_index()} * tile_size;
    const int count = static_cast<int>(detail::clamp(job.size.get() - begin, 0, tile_size));
    if (simt::warp_index() == 0) run<Items, 1>::prefetch(job.items, begin, count);
    for (int i = simt::thread_index(); i < count; i += threads) {
      auto&& item = job.items[begin + i];
      job.function(item);
    }
  }
};

/// One index for each thread, for work that waits on memory more than it moves.
template <class Function>
struct index_kernel {
  struct shared {};
  static constexpr int threads = tuning::threads;
  static constexpr int resident_blocks = 1;

  int64_t count;
  Function function;

  IMPEL_DEVICE void operator()(shared&) const {
    if (const int64_t i = int64_t{simt::block_index()} * threads + simt::thread_index(); i < count)
      function(i);
  }
};

}  // namespace impel::gpu
