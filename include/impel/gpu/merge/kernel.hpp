// The merge engine. A block takes the keys between two cuts, and each thread walks an equal share of them.
// Threads keep their results in registers, and then line them up in shared memory for the output.
#pragma once

#include <impel/block/rank.hpp>
#include <impel/gpu/chain/look_back.hpp>
#include <impel/gpu/merge/trail.hpp>
#include <impel/gpu/run.hpp>
#include <impel/iterator/generated.hpp>
#include <impel/warp/search.hpp>

namespace impel::gpu {

template <class Job, class Output>
struct merge_kernel {
  using rule = typename Job::rule;
  using cut = detail::merge_cut<int>;
  static constexpr bool has_values = decltype(Job::values)::exists;
  static constexpr int key_bytes = staged_bytes<decltype(Job::keys), true>();
  static constexpr int value_bytes = staged_bytes<decltype(Job::values), rule::right>();
  static constexpr int item_bytes = detail::most(key_bytes, value_bytes);
  static constexpr int step_bytes = detail::most(held_bytes<decltype(Job::keys), key_bytes>(),
                                                 held_bytes<decltype(Job::values), value_bytes>());
  static constexpr int threads = tuning::threads;
  static constexpr int resident_blocks = has_values && step_bytes <= 8 ? 5 : step_bytes <= 16 ? 4 : 3;
  /// An odd share keeps the threads in different banks.
  static constexpr int most_steps =
      (detail::most(tuning::merge_lane_bytes(has_values) / step_bytes, 1) - 1) | 1;
  static_assert(most_steps < 32, "a trail has a bit for each step");

  static constexpr bool keeps_keys =
      key_bytes > 0 && !same<decltype(decltype(Job::keys)::output), discard_iterator>;
  /// Columns that are read in place are copied by the threads' trails.
  static constexpr bool shares_trails = key_bytes == 0 || (has_values && value_bytes == 0);

  struct shared {
    alignas(16) unsigned char items[(threads * most_steps + 2) * item_bytes + 64];
    trail<rule> trails[shares_trails ? threads : 1];
    uint16_t cuts[rule::matched ? threads : 1][2];
    detail::merge_cut<int64_t> ends[2];
    int totals[tuning::warps];
    look_back<int64_t>::shared chain;
  };

  Job job;
  Output output;
  int steps;                               ///< of each thread, as `each_step` allows
  const detail::merge_cut<int64_t>* cuts;  ///< around each tile, unless it finds its own
  int ahead;  ///< with `cuts`, each block asks for the items of the tile that is so many on
  look_back<int64_t> earlier;

  /// A cut between matches may come one item late.
  IMPEL_HOST_DEVICE static int tile_size(int steps) { return threads * steps - rule::matched; }

  IMPEL_DEVICE void operator()(shared& room) const {
    detail::span places{0, 0};
    if (job.sizes.taken() > 0) places = merge_tile(room);
    if (is_last() && simt::thread_index() == 0) detail::store(output, 0, places.end);
  }

 private:
  IMPEL_DEVICE static bool is_last() { return simt::block_index() + 1 == simt::block_count(); }

  /// Returns the tile's places in the output.
  IMPEL_DEVICE detail::span merge_tile(shared& room) const {
    const auto from = find_ends(room), to = from.towards(room.ends[1]);
    const cut sizes{static_cast<int>(to.left - from.left), static_cast<int>(to.right - from.right)};

    detail::span places{from.taken(), to.taken()};
    trail<rule> own;
    with_runs<true>(room, job.keys, from, sizes, [&](const auto& left, const auto& right) {
      own = merge_keys(room, job.path(left, right, sizes), places);
    });
    if constexpr (has_values) {
      if (value_bytes > 0) simt::sync_block();
      with_runs<false>(room, job.values, from, sizes, [&](const auto& left, const auto& right) {
        merge_values(room, own, places, left, right);
      });
    }
    return places;
  }

  IMPEL_DEVICE detail::merge_cut<int64_t> find_ends(shared& room) const {
    if (const int end = simt::warp_index(); end < 2) {
      const int64_t seam = simt::block_index() + end;
      const auto found = cuts ? cuts[seam]
                              : job.path().after(detail::least(seam * tile_size(steps), job.sizes.taken()),
                                                 detail::search_by_lanes{});
      if (simt::lane() == 0) room.ends[end] = found;
    } else if (const int later = simt::block_index() + ahead; end == 2 && later < simt::block_count()) {
      if (ahead > 0) prefetch(job.keys, cuts[later], cuts[later].towards(cuts[later + 1]));
      if (rule::matched) earlier.prefetch(later);
    }
    simt::sync_block();
    return room.ends[0];
  }

  template <class Left, class Right, class Out>
  IMPEL_DEVICE static void prefetch(const detail::merge_column<Left, Right, Out>& column,
                                    detail::merge_cut<int64_t> from, detail::merge_cut<int64_t> to) {
    run<Left, 1>::prefetch(column.left, from.left, static_cast<int>(to.left - from.left));
    run<Right, 1>::prefetch(column.right, from.right, static_cast<int>(to.right - from.right));
  }

  /// Calls `use` with the tile's items of both runs, which are in shared memory if they can be.
  template <bool Keys, class Left, class Right, class Out, class Use>
  IMPEL_DEVICE void with_runs(shared& room, const detail::merge_column<Left, Right, Out>& column,
                              detail::merge_cut<int64_t> from, cut sizes, Use use) const {
    constexpr int bytes = Keys ? key_bytes : value_bytes;
    if constexpr (bytes == 0) {
      use(detail::from_index<Left>{column.left, from.left},
          detail::from_index<Right>{column.right, from.right});
    } else {
      const auto left =
          gpu::stage<threads>(room.items, 0, column.left, job.sizes.left, from.left, sizes.left);
      auto right = left;
      if constexpr (Keys || rule::right) {
        right = gpu::stage<threads>(room.items, ((sizes.left + 1) * bytes + 30) / 16 * 16, column.right,
                                    job.sizes.right, from.right, sizes.right);
      }
      if constexpr (Keys) {
        // Where a run has no next key, any will do.
        const auto any = [&] {
          return job.sizes.left > 0 ? detail::read(column.left, 0) : detail::read(column.right, 0);
        };
        if (simt::thread_index() == 0 && from.left + sizes.left == job.sizes.left) left[sizes.left] = any();
        if (simt::thread_index() == 0 && from.right + sizes.right == job.sizes.right)
          right[sizes.right] = any();
      }
      simt::finish_copies();
      simt::sync_block();
      use(left, right);
    }
  }

  /// Writes the keys. For a set, it first finds the tile's `places` in the output.
  template <class Path>
  IMPEL_DEVICE trail<rule> merge_keys(shared& room, const Path& path, detail::span& places) const {
    const int thread = simt::thread_index();
    const cut from = path.after(detail::least(thread * steps, path.sizes.taken()));
    cut to = path.sizes;
    if constexpr (rule::matched) {
      // A step may take two keys, so the next thread's cut must end the walk.
      room.cuts[thread][0] = from.left, room.cuts[thread][1] = from.right;
      simt::sync_block();
      if (thread + 1 < threads) to = from.towards({room.cuts[thread + 1][0], room.cuts[thread + 1][1]});
    }
    using key = lib::conditional_t<keeps_keys, detail::value_t<decltype(job.keys.left)>, char>;
    [[maybe_unused]] detail::slots<key, most_steps> keys;
    trail<rule> own =
        gpu::walk_between<most_steps>(path, from, to, steps,
                                      [&]([[maybe_unused]] int step, [[maybe_unused]] bool in_right,
                                          [[maybe_unused]] const auto& a, [[maybe_unused]] const auto& b) {
                                        if constexpr (keeps_keys)
                                          keys[step] = rule::right && in_right ? b.key() : a.key();
                                      });

    if constexpr (has_values) {
      // Any sooner, they would leave the cache unread.
      const auto first = room.ends[0];
      const int64_t right = first.right + (rule::right ? path.sizes.right : 0);
      if (simt::warp_index() == 0) prefetch(job.values, first, {first.left + path.sizes.left, right});
    }

    // Both branches end the reading of the runs with a barrier.
    detail::sums<int> counts{thread * steps, 0};
    if constexpr (rule::matched) {
      counts = detail::sum_threads<threads>(room.totals, simt::count_bits(own.written()));
    } else if constexpr (keeps_keys) {
      simt::sync_block();
    }
    own.place = counts.before;
    if constexpr (shares_trails) room.trails[thread] = own;
    if constexpr (keeps_keys) line_up(room, own, keys);

    if constexpr (rule::matched) {
      const plus<> add;
      const auto prefix = earlier.exchange(room.chain, add, simt::block_index(), is_last(),
                                           [&] { return int64_t{counts.all}; });
      const int64_t first = prefix.filled ? prefix.value : 0;
      places = {detail::least(first, job.room()), detail::least(first + counts.all, job.room())};
    } else {
      keeps_keys ? simt::sync_block() : simt::sync_warp();
    }
    if constexpr (keeps_keys) write_line<key>(room, job.keys.output, places);
    if constexpr (key_bytes == 0)
      gpu::follow_trails(warp_trails(room), steps, job.keys.output, places, path.left, path.right);
    return own;
  }

  template <class Left, class Right>
  IMPEL_DEVICE void merge_values(shared& room, const trail<rule>& own, detail::span places, const Left& left,
                                 const Right& right) const {
    if constexpr (value_bytes == 0) {
      gpu::follow_trails(warp_trails(room), steps, job.values.output, places, left, right);
    } else {
      using value = detail::value_t<decltype(job.values.left)>;
      detail::slots<value, most_steps> values;
      Left a = left.from(own.from[0]), b = right.from(own.from[1]);
      gpu::each_step<most_steps>(steps, [&](int step) {
        const bool takes_left = own.left >> step & 1;
        values[step] = (takes_left || !rule::right ? a : b)[0];
        a = a.from(takes_left), b = b.from(own.right >> step & 1);
      });
      simt::sync_block();
      line_up(room, own, values);
      simt::sync_block();
      write_line<value>(room, job.values.output, places);
    }
  }

  IMPEL_DEVICE static const trail<rule>* warp_trails(const shared& room) {
    return room.trails + (simt::thread_index() - simt::lane());
  }

  /// Puts a thread's results where the runs were, in the order of the output.
  template <class T>
  IMPEL_DEVICE void line_up(shared& room, const trail<rule>& own,
                            const detail::slots<T, most_steps>& items) const {
    const uint32_t written = own.written();
    T* const line = reinterpret_cast<T*>(room.items);
    int place = own.place;
    gpu::each_step<most_steps>(steps, [&](int step) {
      if (!rule::matched || (written >> step & 1)) line[place++] = items[step];
    });
  }

  /// A set's results may begin anywhere, so its warps start early, at a round place.
  template <class T, class Out>
  IMPEL_DEVICE static void write_line(const shared& room, const Out& out, detail::span places) {
    const T* const line = reinterpret_cast<const T*>(room.items);
    const int first = simt::thread_index() - (rule::matched ? static_cast<int>(places.begin & 31) : 0);
    const int count = static_cast<int>(places.size()) - first;
    IMPEL_UNROLL
    for (int i = 0; i < most_steps + rule::matched; ++i) {
      if (i % 4 == 3 && i * threads >= count) break;
      if (i * threads < count && (i > 0 || first >= 0))
        detail::store(out, places.begin + first + i * threads, line[first + i * threads]);
    }
  }
};

}  // namespace impel::gpu
