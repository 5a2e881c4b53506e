// The device's side of a sort of keys of one or two bytes by counting. Their bins form rows of 256.
#pragma once

#include <impel/block/rank.hpp>
#include <impel/gpu/sort/key_bins.hpp>
#include <impel/gpu/sort/write_runs.hpp>

namespace impel::gpu {

inline constexpr int bins_per_row = 256;

struct narrow_counts {
  /// Of each bin of bytes, or of each row. They are zero before and after, and a ticket follows them.
  uint64_t* totals;
  uint32_t* tables;  ///< for two bytes: what each of the `readers` has counted
  int readers;
  int slices;  ///< blocks that share a reader's bins

  /// As the output of the count engine.
  IMPEL_DEVICE void operator()(int64_t bin, uint64_t count) const {
    tables[(int64_t{simt::block_index() / slices} << 16) + bin] = static_cast<uint32_t>(count);
  }

  /// Of this thread's bin of a `row`.
  IMPEL_DEVICE int64_t total(int row) const {
    int64_t sum = 0;
    IMPEL_UNROLL_BY(16)
    for (int reader = 0; reader < readers; ++reader)
      sum += tables[(int64_t{reader} << 16) + row * bins_per_row + simt::thread_index()];
    return sum;
  }
};

/// A block adds up a row. Atomics on so few totals would take longer than this launch.
struct row_total_kernel {
  static constexpr int threads = bins_per_row, resident_blocks = 1;
  using shared = detail::slots<int64_t, threads / simt::warp_size>;

  narrow_counts counts;

  IMPEL_DEVICE void operator()(shared& totals) const {
    const int64_t all = detail::sum_threads<threads>(&totals[0], counts.total(simt::block_index())).all;
    if (simt::thread_index() == 0) counts.totals[simt::block_index()] = all;
  }
};

/// A block writes what one row has of one tile of the output. There is a block for each row and each tile.
template <class Key, class Out>
struct refill_kernel {
  static constexpr int threads = bins_per_row, resident_blocks = 4;
  static constexpr int rows = sizeof(Key) == 1 ? 1 : bins_per_row;

  struct shared {
    uint32_t ends[bins_per_row];
    int64_t totals[threads / simt::warp_size];
    int64_t origin;
    int row;
  };

  narrow_counts counts;
  bin_keys<Key> key_of;
  Out out;
  int tile_bits;

  IMPEL_DEVICE void operator()(shared& room) const {
    const int thread = simt::thread_index();
    auto count = static_cast<int64_t>(counts.totals[thread]);
    int64_t origin = 0;
    int row = 0;
    if constexpr (rows > 1) {
      const int64_t start = detail::sum_threads<threads>(room.totals, count).before;
      const int tile = simt::block_index() - thread;
      if (start >> tile_bits <= tile && tile <= (start + count) >> tile_bits)
        room.row = thread, room.origin = start;
      simt::sync_block();
      row = room.row, origin = room.origin, count = counts.total(row);
    }
    const auto [before, all] = detail::sum_threads<threads>(room.totals, count);
    const int64_t tile = (int64_t{simt::block_index() - row} << tile_bits) - origin;
    const int64_t first = detail::most<int64_t>(tile, 0),
                  size = detail::least(tile + (1 << tile_bits), all) - first;
    room.ends[thread] = static_cast<uint32_t>(detail::clamp<int64_t>(before + count - first, 0, size));
    simt::sync_block();
    gpu::write_runs<threads, 16 / sizeof(Key)>(out, origin + first, static_cast<int>(size), room.ends,
                                               bins_per_row,
                                               [&](int bin) { return key_of(row * bins_per_row + bin); });
    auto* const ticket = reinterpret_cast<uint32_t*>(counts.totals + bins_per_row);
    if (simt::sync_block_any(thread == 0 && simt::arrives_last(ticket, simt::block_count())))
      counts.totals[thread] = 0;
  }
};

}  // namespace impel::gpu
