// The merge engine. A block takes the keys between two cuts, and each thread walks an equal share of them.
// That lists where each result comes from, and the block then copies keys and values in that order.
#pragma once

#include <impel/block/load.hpp>
#include <impel/block/rank.hpp>
#include <impel/core/merging.hpp>
#include <impel/core/segments.hpp>
#include <impel/gpu/chain/look_back.hpp>
#include <impel/gpu/run.hpp>
#include <impel/warp/search.hpp>

namespace impel::gpu {

/// The bytes that an item of a column takes in shared memory, or 0 if it is read where it is.
template <class Column, bool WithRight>
IMPEL_HOST_DEVICE constexpr int staged_bytes() {
  if constexpr (Column::exists) {
    using item = detail::value_t<decltype(Column::left)>;
    using other =
        detail::value_t<lib::conditional_t<WithRight, decltype(Column::right), decltype(Column::left)>>;
    if (same<item, other> && lib::is_trivially_copy_assignable_v<item> && detail::plain_data<item> &&
        sizeof(item) <= tuning::max_staged_bytes && alignof(item) <= 16)
      return sizeof(item);
  }
  return 0;
}

template <class Job, class Output>
struct merge_kernel {
  using rule = typename Job::rule;
  using cut = detail::merge_cut<int>;
  static constexpr int threads = tuning::threads;
  static constexpr int resident_blocks = 4;

  static constexpr int key_bytes = staged_bytes<decltype(Job::keys), true>();
  static constexpr int value_bytes = staged_bytes<decltype(Job::values), rule::right>();
  static constexpr int item_bytes = detail::most(key_bytes, value_bytes);
  /// An odd share keeps the threads in different banks.
  static constexpr int most_steps =
      (detail::least(tuning::merge_lane_bytes / detail::most(item_bytes, 1), 32) - 1) | 1;

  struct shared {
    alignas(16) unsigned char items[threads * most_steps * item_bytes + 48];
    uint16_t sources[threads * most_steps + 2];  // twice the index, plus 1 in the right run
    detail::merge_cut<int64_t> ends[2];
    uint16_t cuts[threads][2];
    int totals[tuning::warps];
    look_back<int64_t>::shared chain;
  };

  Job job;
  Output output;
  int steps;                               ///< of each thread
  const detail::merge_cut<int64_t>* cuts;  ///< around each tile, unless it finds its own
  look_back<int64_t> earlier;

  /// A cut between matches may come one item late.
  IMPEL_HOST_DEVICE static int tile_size(int steps) { return threads * steps - rule::matched; }

  IMPEL_DEVICE void operator()(shared& room) const {
    const auto from = find_ends(room), to = from.towards(room.ends[1]);
    const cut sizes{static_cast<int>(to.left - from.left), static_cast<int>(to.right - from.right)};
    if constexpr (decltype(job.values)::exists) prefetch(job.values, from, sizes);

    detail::span places{from.taken(), to.taken()};
    with_runs<key_bytes, true>(room, job.keys, from, sizes, [&](const auto& left, const auto& right) {
      const int kept = list_sources(room, job.path(left, right, sizes));
      if constexpr (rule::matched) places = close_up(room, kept);
      simt::sync_block();
      write(room, job.keys.output, places, left, right);
    });
    if constexpr (decltype(job.values)::exists) {
      simt::sync_block();
      with_runs<value_bytes, rule::right>(
          room, job.values, from, sizes,
          [&](const auto& left, const auto& right) { write(room, job.values.output, places, left, right); });
    }
    if (is_last() && simt::thread_index() == 0) detail::store(output, 0, places.end);
  }

 private:
  IMPEL_DEVICE static bool is_last() { return simt::block_index() + 1 == simt::block_count(); }

  IMPEL_DEVICE detail::merge_cut<int64_t> find_ends(shared& room) const {
    if (const int end = simt::warp_index(); end < 2) {
      const int64_t seam = simt::block_index() + end;
      const auto found = cuts ? cuts[seam]
                              : job.path().after(detail::least(seam * tile_size(steps), job.sizes.taken()),
                                                 detail::search_by_lanes{});
      if (simt::lane() == 0) room.ends[end] = found;
    }
    simt::sync_block();
    return room.ends[0];
  }

  template <class Left, class Right, class Out>
  IMPEL_DEVICE static void prefetch(const detail::merge_column<Left, Right, Out>& column,
                                    detail::merge_cut<int64_t> from, cut sizes) {
    if (simt::warp_index() > 0) return;
    run<Left, 1>::prefetch(column.left, from.left, sizes.left);
    if constexpr (rule::right) run<Right, 1>::prefetch(column.right, from.right, sizes.right);
  }

  /// Calls `use` with the tile's items of both runs, which are in shared memory if they take `Bytes`.
  template <int Bytes, bool WithRight, class Left, class Right, class Out, class Use>
  IMPEL_DEVICE static void with_runs(shared& room, const detail::merge_column<Left, Right, Out>& column,
                                     detail::merge_cut<int64_t> from, cut sizes, Use use) {
    if constexpr (Bytes == 0) {
      use(detail::from_index<Left>{column.left, from.left},
          detail::from_index<Right>{column.right, from.right});
    } else {
      using item = detail::value_t<Left>;
      const item* const left =
          detail::start_load<threads, item>(room.items, column.left, from.left, sizes.left);
      const item* right = left;
      if constexpr (WithRight) {
        right = detail::start_load<threads, item>(room.items + (sizes.left * Bytes + 30) / 16 * 16,
                                                  column.right, from.right, sizes.right);
      }
      simt::finish_copies();
      simt::sync_block();
      use(left, right);
    }
  }

  /// Each thread lists its results at the start of its own share of `sources`, and gets their number.
  template <class Path>
  IMPEL_DEVICE int list_sources(shared& room, const Path& path) const {
    const int thread = simt::thread_index();
    const cut from = path.after(detail::least(thread * steps, path.sizes.taken()));
    room.cuts[thread][0] = from.left, room.cuts[thread][1] = from.right;
    simt::sync_block();
    const cut to =
        thread + 1 < threads ? cut{room.cuts[thread + 1][0], room.cuts[thread + 1][1]} : path.sizes;
    int next = thread * steps;
    path.template walk<(key_bytes > 0 && key_bytes <= 16)>(
        from, from.towards(to),
        [&](bool in_right, int index) { room.sources[next++] = 2 * index + in_right; });
    return detail::least(next - thread * steps, steps);
  }

  /// Closes the gaps between the threads' lists, and returns the tile's places in the output.
  IMPEL_DEVICE detail::span close_up(shared& room, int kept) const {
    constexpr int batch = 4;  // whose places a warp skips if no lane has any
    uint32_t own[most_steps] = {};
    const auto in_batches = [&](auto move) {
      IMPEL_UNROLL
      for (int i = 0; i < most_steps; ++i) {
        if (i % batch == 0 && simt::ballot(i < kept) == 0) break;
        move(i);
      }
    };
    in_batches([&](int i) { own[i] = room.sources[simt::thread_index() * steps + i]; });
    const auto counts = detail::sum_threads<threads>(room.totals, kept);
    in_batches([&](int i) {
      if (i < kept) room.sources[counts.before + i] = own[i];
    });
    const plus<> add;
    const auto prefix = earlier.exchange(room.chain, add, is_last(), [&] { return int64_t{counts.all}; });
    const int64_t first = prefix.filled ? prefix.value : 0;
    return {detail::least(first, job.room()), detail::least(first + counts.all, job.room())};
  }

  template <class Out, class Left, class Right>
  IMPEL_DEVICE static void write(shared& room, const Out& out, detail::span places, const Left& left,
                                 const Right& right) {
    IMPEL_UNROLL_BY(4)
    for (int i = simt::thread_index(); i < static_cast<int>(places.size()); i += threads) {
      const int source = room.sources[i];
      detail::store_merged<rule>(out, places.begin + i, left, right, source & 1, source >> 1);
    }
  }
};

/// For the map engine: writes the cut before each tile.
template <class Job>
struct write_cut {
  Job job;
  int tile_size;
  detail::merge_cut<int64_t>* cuts;

  IMPEL_DEVICE void operator()(int64_t tile) const {
    cuts[tile] = job.path().after(detail::least(tile * tile_size, job.sizes.taken()));
  }
};

}  // namespace impel::gpu
