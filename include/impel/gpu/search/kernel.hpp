// Looks many needles up. A search starts in a tree in shared memory, and goes on in an index whose nodes a
// group of lanes reads in one access. Needles in order are found near their neighbours instead.
#pragma once

#include <impel/core/lookup.hpp>
#include <impel/gpu/fault.hpp>
#include <impel/gpu/run.hpp>
#include <impel/gpu/search/tree.hpp>

namespace impel::gpu {

/// Each level has every 2^`bits`-th item of the one below it, and the items are the lowest. The others lie
/// one after another from the top down.
template <class Item>
struct search_index {
  static constexpr int few_bits =
      detail::ceil_log2(detail::clamp<int>(tuning::search_node_bytes / sizeof(Item), 4, 16));
  static constexpr int more_bits =
      detail::ceil_log2(detail::clamp<int>(2 * tuning::search_node_bytes / sizeof(Item), 4, 16));

  tree_shape top;
  Item* levels = nullptr;
  int bits = few_bits;

  /// Below a tree of up to `depth` levels.
  IMPEL_HOST_DEVICE static search_index over(int64_t size, int depth) {
    const int left = tree_shape::over(size, depth).shift;
    const int bits =
        detail::ceil_div(left, more_bits) < detail::ceil_div(left, few_bits) ? more_bits : few_bits;
    return {tree_shape::over(size, depth, bits), nullptr, bits};
  }

  IMPEL_HOST_DEVICE int64_t room_of(int shift) const {
    return ((top.size >> shift) + (1 << bits) - 1) & -(1 << bits);
  }

  IMPEL_HOST_DEVICE int64_t room() const {
    int64_t total = 0;
    for (int shift = top.shift - bits; shift > 0; shift -= bits) total += room_of(shift);
    return total;
  }
};

/// For the map engine: fills one place of an index.
template <class Items>
struct fill_index {
  Items items;
  search_index<detail::value_t<Items>> index;

  IMPEL_DEVICE void operator()(int64_t place) const {
    int64_t entry = place;
    int shift = index.top.shift - index.bits;
    for (; entry >= index.room_of(shift); shift -= index.bits) entry -= index.room_of(shift);
    index.levels[place] = detail::read(items, detail::least((entry + 1) << shift, index.top.size) - 1);
  }
};

template <class Job, class Output>
struct lookup_kernel {
  using item = detail::value_t<decltype(Job::items)>;
  using needle = detail::value_t<decltype(Job::needles)>;
  using shared = search_tree<item, tuning::search_tree_bytes>;
  static constexpr int threads = tuning::threads;
  static constexpr int resident_blocks = sizeof(item) <= 8 ? 5 : 3;
  static constexpr int most_rows = simt::warp_size - 1;

  Job job;
  Output output;
  search_index<item> index;
  bool indexed;  ///< otherwise each lane searches on alone below the tree
  int rows;      ///< of 32 needles, that a warp takes at a time

  IMPEL_DEVICE void operator()(shared& tree) const {
    tree.template plant<threads>(job.items, index.top);
    simt::sync_block();
    const int64_t step = int64_t{rows} * simt::warp_size;
    for (int64_t first = (int64_t{simt::block_index()} * tuning::warps + simt::warp_index()) * step;
         first < job.count; first += step * simt::block_count() * tuning::warps)
      answer_rows(tree, first);
  }

 private:
  IMPEL_DEVICE needle needle_at(int64_t i) const {
    return detail::read(job.needles, detail::least(i, job.count - 1));
  }

  /// Row -1 is the first needle of each row. Their places bound those of needles that are in order.
  IMPEL_DEVICE void answer_rows(const shared& tree, int64_t first) const {
    const int lane = simt::lane();
    const int count = static_cast<int>(detail::least<int64_t>(job.count - first, rows * simt::warp_size));
    const bool bounded = rows >= 4 && index.top.shift > 0;
    run<decltype(job.needles), 1>::prefetch(job.needles, first, rows > 1 ? count : 0);
    int64_t bound = 0;
    IMPEL_NO_UNROLL
    for (int row = -bounded; row * simt::warp_size < count; ++row) {
      const int at = row < 0 ? detail::least(lane, rows) * simt::warp_size : row * simt::warp_size + lane;
      const needle mine = needle_at(first + at);
      int64_t place =
          bounded && row >= 0 ? between(mine, simt::shuffle(bound, row), simt::shuffle(bound, row + 1)) : -1;
      if (simt::ballot(place < 0) != 0) place = locate(tree, mine);
      if (row < 0) {
        bound = place;
        const detail::span near{simt::shuffle(bound, 0), simt::shuffle(bound, rows)};
        if (uint64_t(near.size()) <= 8u * count)
          run<decltype(job.items), 1>::prefetch(job.items, near.begin, static_cast<int>(near.size()));
      } else if (at < count) {
        detail::store(output, first + at, job.answer(mine, place));
      }
    }
  }

  /// The needle's place if it lies from `low` to `high` and they are close, else -1.
  IMPEL_DEVICE int64_t between(const needle& mine, int64_t low, int64_t high) const {
    if (uint64_t(high - low) > tuning::near_items) return -1;
    const int64_t begin = detail::most<int64_t>(low - 1, 0);
    const int64_t place =
        begin +
        detail::first_where(0, static_cast<int>(detail::least(high + 1, job.size) - begin),
                            [&](int i) { return !job.precedes(detail::read(job.items, begin + i), mine); });
    return low <= place && place <= high ? place : -1;
  }

  IMPEL_DEVICE int64_t locate(const shared& tree, const needle& mine) const {
    const int passed = tree.passed(index.top, [&](const item& entry) { return job.precedes(entry, mine); });
    if (!indexed) return job.place_of(mine, index.top.after(passed).begin, index.top.after(passed).end);
    constexpr int few = search_index<item>::few_bits, more = search_index<item>::more_bits;
    return few == more || index.bits == few ? through_index<few>(passed, mine)
                                            : through_index<more>(passed, mine);
  }

  template <int Bits>
  IMPEL_DEVICE uint32_t through_index(uint32_t node, const needle& mine) const {
    const item* level = index.levels;
    IMPEL_NO_UNROLL
    for (int shift = index.top.shift - Bits; shift > 0; level += index.room_of(shift), shift -= Bits)
      node = descend<Bits>(level, static_cast<uint32_t>(job.size >> shift), node, mine);
    return descend<Bits>(job.items, static_cast<uint32_t>(job.size), node, mine);
  }

  /// How many of a level's `size` items precede this lane's needle, if all before `node` and none after it
  /// do.
  template <int Bits, class Level>
  IMPEL_DEVICE uint32_t descend(const Level& level, uint32_t size, uint32_t node, const needle& mine) const {
    constexpr int fanout = 1 << Bits;
    constexpr int part = detail::least(run_length(granule<item>, sizeof(item)), fanout),
                  lanes = fanout / part;
    const int rank = simt::lane() % lanes, leader = simt::lane() - rank;
    const uint32_t first = detail::least(node * fanout, size - fanout);
    uint32_t starts[lanes];
    run<Level, part> probes[lanes][1];
    IMPEL_UNROLL
    for (int i = 0; i < lanes; ++i) {
      starts[i] = simt::shuffle(first, leader + i) + rank * part;
      run<Level, part>::load(probes[i], level, starts[i], 0, 0, part);
    }
    // Each lane of the group has a field of one word for its count.
    constexpr int field = 32 / lanes;
    uint32_t counts = 0;
    IMPEL_UNROLL
    for (int i = 0; i < lanes; ++i) {
      const needle theirs = simt::shuffle(mine, leader + i);
      IMPEL_UNROLL
      for (int k = 0; k < part; ++k)
        counts += job.precedes(probes[i][0].get(level, starts[i], k), theirs) ? 1u << i * field : 0;
    }
    IMPEL_UNROLL
    for (int step = 1; step < lanes; step *= 2) counts += simt::shuffle<simt::route::butterfly>(counts, step);
    return first + (counts >> rank * field & detail::low_bits(field));
  }
};

/// For the map engine: one needle for each thread.
template <class Job, class Output>
struct look_up_alone {
  Job job;
  Output output;

  IMPEL_DEVICE void operator()(int64_t i) const { detail::store(output, i, job[i]); }
};

/// The same for a needle that has a segment.
template <class Job, class Output>
struct look_up_in_segment {
  Job job;
  Output output;
  fault_flag fault;

  IMPEL_DEVICE void operator()(int64_t i) const {
    if (!job.look_up(i, output)) fault.raise();
  }
};

}  // namespace impel::gpu
