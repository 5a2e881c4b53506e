// A selection or a partition as a link of the chain. A warp sorts its part by output in shared memory, and
// later copies each class out in one piece.
#pragma once

#include <impel/core/jobs.hpp>
#include <impel/core/segments.hpp>
#include <impel/gpu/run.hpp>
#include <impel/warp/fold.hpp>

namespace impel::gpu {

struct add_counts {
  template <int Ways>
  IMPEL_DEVICE detail::counts<Ways> operator()(detail::counts<Ways> a, const detail::counts<Ways>& b) const {
    IMPEL_UNROLL
    for (int way = 0; way < Ways; ++way) a.of[way] += b.of[way];
    return a;
  }
};

template <class Job, class Output>
struct split_link {
  using kept = typename Job::kept;
  using staged = detail::working_t<kept, identity>;
  using total = detail::counts<Job::ways>;
  static_assert(sizeof(staged) <= tuning::max_chained_bytes,
                "On a GPU, a selected item can have at most 512 bytes");

  using items = run<typename Job::items_type, 1>;
  static constexpr bool as_loaded = same<typename Job::items_type, const staged*> && items::bytes > 0;
  static constexpr int bytes = detail::most<int>(items::bytes, sizeof(staged));
  static constexpr int length = run_length(items::widest, bytes);
  static constexpr int rows = detail::clamp(tuning::chain_lane_bytes / (length * bytes), 1, 8);
  static constexpr int threads = tuning::chain_threads(sizeof(staged));
  static constexpr int resident_blocks = tuning::chain_blocks(sizeof(staged));

  struct shared {
    detail::slots<staged, rows * simt::warp_size * length> items;
    int ends[Job::ways];  // of each class
  };
  struct cursor {};

  Job job;
  Output output;

  IMPEL_DEVICE detail::span covered() const { return {0, job.size.get()}; }
  IMPEL_DEVICE int lead(int64_t index) const {
    return run<typename Job::items_type, length>::lead(job.items, index);
  }
  IMPEL_DEVICE static void check(int) {}
  IMPEL_DEVICE static add_counts total_op() { return {}; }

  template <class Part>
  IMPEL_DEVICE total prepare(const Part& part, shared& storage, cursor&) const {
    run<typename Job::items_type, length> in[rows];
    part.load(in, job.items);

    // Two rows share a word, for their marks and then for their counts.
    constexpr int pairs = detail::ceil_div(rows, 2);
    pack<staged, length> values[rows] = {};
    uint32_t marks[Job::ways][pairs] = {};
    IMPEL_UNROLL
    for (int at = 0; at < rows * length; ++at) {
      const int row = at / length;
      const int i = at % length;
      if (!part.has(row, i)) continue;
      const auto& item = in[row].get(job.items, part.index(row), i);
      const int chosen = job.classify(item);
      if constexpr (!as_loaded) values[row].set(i, detail::to_working<identity, kept>(job.project(item)));
      IMPEL_UNROLL
      for (int way = 0; way < Job::ways; ++way) {
        if (chosen == way) marks[way][row / 2] |= 1u << (row % 2 * 16 + i);
      }
    }

    total counts;
    int filled = 0;
    IMPEL_UNROLL
    for (int way = 0; way < Job::ways; ++way) {
      counts.of[way] = -filled;
      IMPEL_UNROLL
      for (int pair = 0; pair < pairs; ++pair) {
        const plus<> add;
        const uint32_t mine = marks[way][pair];
        const uint32_t own = simt::count_bits(mine & 0xffff) | simt::count_bits(mine >> 16) << 16;
        const uint32_t through = detail::scan_lanes(add, own, 0);
        const uint32_t all = simt::shuffle(through, simt::warp_size - 1);
        IMPEL_UNROLL
        for (int row = 2 * pair; row < detail::least(2 * pair + 2, rows); ++row) {
          const int shift = row % 2 * 16;
          staged* slot = &storage.items[filled + ((through - own) >> shift & 0xffff)];
          if constexpr (as_loaded) values[row] = in[row].packs();
          values[row].settle();
          IMPEL_UNROLL
          for (int i = 0; i < length; ++i) {
            if (mine >> (shift + i) & 1) *slot++ = values[row][i];
          }
          filled += all >> shift & 0xffff;
        }
      }
      if (simt::lane() == 0) storage.ends[way] = filled;
      counts.of[way] += filled;
    }
    return counts;
  }

  template <class Part>
  IMPEL_DEVICE void finish(const Part&, shared& storage, const detail::partial<total>& prefix) const {
    IMPEL_UNROLL
    for (int way = 0, begin = 0; way < Job::ways; begin = storage.ends[way++]) {
      const int count = storage.ends[way] - begin;
      // After the first, each round of stores starts at a multiple of 32 items in the output.
      const int64_t first = prefix.filled ? prefix.value.of[way] : 0;
      const staged* from = &storage.items[begin];
      const auto put = [&](int i) { job.put(way, first + i, detail::from_working<kept>(from[i])); };
      const int head = static_cast<int>(-first) & (simt::warp_size - 1);
      if (simt::lane() < detail::least(head, count)) put(simt::lane());
      IMPEL_UNROLL_BY(4)
      for (int i = head + simt::lane(); i < count; i += simt::warp_size) put(i);
    }
  }

  IMPEL_DEVICE void conclude(const detail::partial<total>& all) const {
    detail::store(output, 0, all.filled ? all.value : total{});
  }
};

}  // namespace impel::gpu
