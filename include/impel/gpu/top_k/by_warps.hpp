// A small top k of many rows, with a warp for each. The warp keeps the keys that pass a bound, and whenever
// they fill its list it bisects for a tighter one. Only the few that are left at the end are sorted.
#pragma once

#include <impel/gpu/run.hpp>
#include <impel/gpu/top_k/entry.hpp>
#include <impel/warp/fold.hpp>

namespace impel::gpu {

template <class Job>
struct warp_top_k_kernel {
  using entry = top_entry_t<Job>;
  static constexpr int threads = tuning::threads;
  static constexpr int resident_blocks = sizeof(entry) == 8 ? 5 : 3;
  static constexpr int rows = 4, step = rows * simt::warp_size, capacity = 2 * step;
  /// A thinned list has room for another step.
  static constexpr int most_k = step * 4 / 5;

  struct shared {
    entry lists[tuning::warps][capacity];
  };

  Job job;

  IMPEL_DEVICE void operator()(shared& room) const {
    const int64_t row = int64_t{simt::block_index()} * tuning::warps + simt::warp_index();
    if (row >= job.segments.count) return;
    const int64_t origin = row * job.segments.size;
    const int length = static_cast<int>(job.segments.size);
    list kept{room.lists[simt::warp_index()], static_cast<int>(job.k)};

    IMPEL_NO_UNROLL
    for (int first = 0;; first += step) {
      if (first % (4 * step) == 0)
        run<decltype(job.keys), 1>::prefetch(job.keys, origin + first + step,
                                             detail::least(length - first - step, 4 * step));
      entry next[rows];
      uint32_t passed[rows];
      int coming = 0;
      IMPEL_UNROLL
      for (int i = 0; i < rows; ++i)
        next[i] = gpu::top_entry(job, origin,
                                 detail::least(first + i * simt::warp_size + simt::lane(), length - 1));
      IMPEL_UNROLL
      for (int i = 0; i < rows; ++i) {
        passed[i] =
            simt::ballot(next[i] <= kept.bound && first + i * simt::warp_size + simt::lane() < length);
        coming += simt::count_bits(passed[i]);
      }
      if (first >= length || kept.count + coming > capacity) kept.thin_out();
      if (first >= length) break;
      IMPEL_UNROLL
      for (int i = 0; i < rows; ++i) kept.append(next[i], passed[i]);
    }

    simt::sync_warp();
    for (int i = simt::lane(); i < kept.count; i += simt::warp_size) {
      const entry mine = kept.entries[i];
      int place = 0;
      IMPEL_UNROLL_BY(4)
      for (int other = 0; other < kept.count; ++other) place += kept.entries[other] < mine;
      if (place < kept.k) job.emit(row * kept.k + place, origin + static_cast<uint32_t>(mine), origin);
    }
  }

 private:
  struct list {
    static constexpr entry worst = ~entry{0};

    entry* entries;
    int k;
    int count = 0;
    entry bound = worst;

    /// `lanes` are those whose entries go in.
    IMPEL_DEVICE void append(entry mine, uint32_t lanes) {
      if (lanes >> simt::lane() & 1)
        entries[count + simt::count_bits(lanes & detail::low_bits(simt::lane()))] = mine;
      count += simt::count_bits(lanes);
    }

    /// Keeps the best k entries, and up to a quarter more.
    IMPEL_DEVICE void thin_out() {
      if (count <= k + k / 4) return;
      const minimum<> lowest;
      const maximum<> highest;
      const plus<> add;
      entry own[capacity / simt::warp_size], low = worst, high = 0;
      simt::sync_warp();
      IMPEL_UNROLL
      for (int i = 0; i < capacity / simt::warp_size; ++i) {
        const int place = i * simt::warp_size + simt::lane();
        own[i] = place < count ? entries[place] : worst;
        low = detail::least(low, own[i]), high = detail::most(high, place < count ? own[i] : 0);
      }
      low = detail::fold_lanes<warp::full_warp, true>(lowest, low);
      high = detail::fold_lanes<warp::full_warp, true>(highest, high);
      IMPEL_NO_UNROLL
      while (count > k + k / 4) {
        const entry middle = low + (high - low) / 2;
        int within = 0;
        IMPEL_UNROLL
        for (const entry each : own) within += each <= middle;
        within = detail::fold_lanes<warp::full_warp, true>(add, within);
        within < k ? void(low = middle + 1) : void((high = middle, count = within));
      }
      simt::sync_warp();
      bound = high, count = 0;
      IMPEL_UNROLL
      for (const entry each : own) append(each, simt::ballot(each <= bound));
    }
  };
};

}  // namespace impel::gpu
