// The count engine: how often each bin occurs. A block keeps its counts in shared memory, and where all do
// not fit, several blocks read the same items for one slice of the bins each.
#pragma once

#include <impel/gpu/run.hpp>

namespace impel::gpu {

/// `Bins` gives each item's bin.
template <class Bins>
struct count_kernel {
  struct alignas(16) shared {};
  static constexpr int threads = 1024;
  static constexpr int resident_blocks = 1;
  static constexpr int length = run_length(run<Bins, 1>::widest, run<Bins, 1>::bytes);
  static constexpr int rows = 4;
  static constexpr int tile_size = rows * threads * length;

  Bins bins;
  int64_t size;
  int slices;
  int slice_bins;
  int counters;      ///< in shared memory
  uint64_t* counts;  ///< zero before

  IMPEL_HOST_DEVICE int extra_shared_bytes() const { return counters * sizeof(uint32_t); }

  IMPEL_DEVICE void operator()(shared& storage) const {
    // Lanes get copies of their own as far as there is room, which keeps them in different banks.
    auto* const own = reinterpret_cast<uint32_t*>(&storage + 1);
    const int copies = detail::least(1 << simt::highest_bit(counters / slice_bins), simt::warp_size);
    const int thread = simt::thread_index();
    for (int i = thread; i < slice_bins * copies; i += threads) own[i] = 0;
    simt::sync_block();

    const uint32_t first_bin = simt::block_index() % slices * slice_bins;
    uint32_t* const column = own + (thread & (copies - 1));
    const int64_t step = int64_t{tile_size} * (simt::block_count() / slices);
    const int early = -run<Bins, length>::lead(bins, 0) & (length - 1);
    const auto count = [&](uint32_t bin) {
      if (bin - first_bin < static_cast<uint32_t>(slice_bins))
        simt::add(column + (bin - first_bin) * copies, 1);
    };
    for (int64_t first = int64_t{tile_size} * (simt::block_index() / slices) + thread * length - early;
         first < size; first += step) {
      if (first >= 0 && size - first >= tile_size) {
        count_runs(first, count);
      } else {
        for (int i = 0; i < rows * length; ++i) {
          const int64_t index = first + i / length * threads * length + i % length;
          if (index >= 0 && index < size) count(bins[index]);
        }
      }
    }
    simt::sync_block();

    for (int bin = thread; bin < slice_bins; bin += threads) {
      uint64_t total = 0;
      for (int i = 0; i < copies; ++i) total += own[bin * copies + ((bin + i) & (copies - 1))];
      if (total > 0) simt::add(counts + first_bin + bin, total);
    }
  }

 private:
  template <class Count>
  IMPEL_DEVICE void count_runs(int64_t first, Count count) const {
    run<Bins, length> held[rows];
    run<Bins, length>::load(held, bins, first, threads * length, 0, tile_size);
    IMPEL_UNROLL
    for (int i = 0; i < rows * length; ++i)
      count(held[i / length].get(bins, first + i / length * threads * length, i % length));
  }
};

}  // namespace impel::gpu
