// The count engine. A block tallies in shared memory, and then adds its cells to the grid's. Where they do
// not fit, several blocks read the same samples for one slice each. Beyond that, shared memory is a cache
// that keeps the busiest cells' atomics on chip.
#pragma once

#include <impel/gpu/count/plan.hpp>
#include <impel/gpu/count/tally.hpp>
#include <impel/gpu/fault.hpp>
#include <impel/gpu/run.hpp>
#include <impel/gpu/search/tree.hpp>

namespace impel::gpu {

template <class Bins, class Sample>
concept guessing_bins = requires(Bins bins, Sample sample) { bins.guess(sample); };

/// Bins as a block uses them.
template <class Bins, int Bytes>
struct block_bins {
  template <int Threads>
  IMPEL_DEVICE static void prepare(const Bins&) {}

  template <class Sample>
  IMPEL_DEVICE static uint32_t find(const Bins& bins, const Sample& sample) {
    return bins(sample);
  }
};

template <class Edges, int Bytes>
  requires small_data<detail::value_t<Edges>>
struct block_bins<detail::edge_bins<Edges>, Bytes> {
  search_tree<detail::value_t<Edges>, Bytes> tree;
  tree_shape shape;

  template <int Threads>
  IMPEL_DEVICE void prepare(const detail::edge_bins<Edges>& bins) {
    const auto whole = tree_shape::over(int64_t{bins.count} + 1, tree.most_depth);
    tree.template plant<Threads>(bins.edges, whole);
    if (simt::thread_index() == 0) shape = whole;
  }

  template <class Sample>
  IMPEL_DEVICE uint32_t find(const detail::edge_bins<Edges>& bins, const Sample& sample) const {
    const auto [low, high] =
        shape.after(tree.passed(shape, [&](const auto& edge) { return !bins.lies_before(sample, edge); }));
    return bins.search(sample, static_cast<uint32_t>(low), static_cast<uint32_t>(high));
  }
};

/// Writes a cell's result, unless `first_bad` names a cell with bad edges.
template <class Job, class Tally>
struct count_result {
  Job job;
  Tally tally;
  typename Tally::total* totals;  ///< zero before and after; null if one block has them all
  const int64_t* first_bad;

  IMPEL_DEVICE void write(int64_t cell, typename Tally::total total) const {
    const auto result = tally.finish(cell, total);
    if (!Job::has_edges || *first_bad == job.cells()) job.write(cell, result);
  }

  /// For the map engine.
  IMPEL_DEVICE void operator()(int64_t cell) const { write(cell, totals[cell]), totals[cell] = 0; }
};

template <class Job, class Tally>
struct count_kernel {
  using own = typename Tally::own;
  using samples = decltype(Job::samples);
  using sample = lib::remove_cvref_t<decltype(Job::sample_of(lib::declval<detail::value_t<samples>>(), 0))>;
  using input = lib::conditional_t<Job::weighted, zip_iterator<samples, decltype(Job::weights)>, samples>;
  static constexpr int threads = 1024;
  static constexpr int resident_blocks = 1;
  static constexpr int length = run_length(run<input, 1>::widest, run<input, 1>::bytes);
  static constexpr int rows =
      Job::weighted ? 1
                    : detail::clamp(tuning::lane_bytes / detail::most(length * run<input, 1>::bytes, 16), 1,
                                    detail::most(tuning::count_lane_items / length / Job::channels, 1));
  static constexpr int tile_size = rows * threads * length;
  /// Bytes are first counted by their value, and only the 256 totals are put into bins.
  static constexpr bool by_value = !Job::weighted && detail::number<sample> && sizeof(sample) == 1;
  static constexpr int values = 256, value_copies = detail::floor_pow2(simt::warp_size / Job::channels);

  /// The cells follow it.
  struct alignas(16) shared {
    block_bins<typename Job::bins_type, tuning::search_tree_bytes / Job::channels> bins[Job::channels];
    uint32_t of_value[Job::channels][by_value ? values : 1][value_copies];
    bool last;
  };

  count_result<Job, Tally> result;
  count_plan plan;
  uint32_t* ticket;  ///< if the last block is to write the results

  IMPEL_HOST_DEVICE int extra_shared_bytes() const { return (plan.capacity + simt::warp_size) * sizeof(own); }

  IMPEL_DEVICE void operator()(shared& room) const {
    own* const cells = reinterpret_cast<own*>(&room + 1);
    auto* const tags =
        reinterpret_cast<uint32_t*>(cells + plan.slice_cells);  // of a cache: a cell plus 1, or 0
    const int thread = simt::thread_index();
    IMPEL_NO_UNROLL
    for (int i = thread; i < (plan.slice_cells + 1) * plan.copies; i += threads) cells[i] = 0;
    IMPEL_NO_UNROLL
    for (int i = thread; plan.cached && i < plan.slice_cells; i += threads) tags[i] = 0;
    for (int i = thread; counts_values() && i < Job::channels * values * value_copies; i += threads)
      reinterpret_cast<uint32_t*>(room.of_value)[i] = 0;
    IMPEL_UNROLL
    for (int c = 0; c < Job::channels; ++c) room.bins[c].template prepare<threads>(result.job.each[c].bins);
    simt::sync_block();
    plan.cached ? through_cache(room, cells, tags) : in_slices(room, cells);

    if constexpr (!detail::ieee_float<detail::value_t<decltype(Job::weights)>>) {
      if (!ticket) return;
      simt::sync_block();
      if (thread == 0) room.last = simt::arrives_last(ticket, simt::block_count());
      simt::sync_block();
      IMPEL_NO_UNROLL
      for (int cell = thread; room.last && cell < result.job.cells(); cell += threads) result(cell);
    }
  }

 private:
  IMPEL_DEVICE bool counts_values() const { return by_value && plan.tile_size == tile_size; }

  IMPEL_DEVICE void in_slices(shared& room, own* cells) const {
    const uint32_t first = simt::block_index() % plan.slices * plan.slice_cells;
    own* const column = cells + (simt::thread_index() & (plan.copies - 1));
    const auto add = [&](uint32_t cell, auto... weight) {
      // A count outside the slice goes to a spare cell, which is quicker than a branch.
      const uint32_t place = detail::least<uint32_t>(cell - first, plan.slice_cells);
      if (!Job::weighted || place < static_cast<uint32_t>(plan.slice_cells))
        Tally::to_block(column + place * plan.copies, result.tally.amount(cell, weight...));
    };
    for_each_sample(room, add, [](int) {});
    simt::sync_block();

    const int copies = plan.copies;
    IMPEL_NO_UNROLL
    for (int i = simt::thread_index(); copies > 1 && i < plan.slice_cells; i += threads) {
      own total = 0;
      IMPEL_UNROLL_BY(4)
      for (int copy = 0; copy < copies; ++copy)
        total = Tally::join(total, cells[i * copies + ((i + copy) & (copies - 1))]);
      cells[i * copies] = total;
    }
    const auto hand_on = [&](auto to) {
      IMPEL_UNROLL_BY(4)
      for (int i = simt::thread_index(); i < plan.slice_cells; i += threads) to(first + i, cells[i * copies]);
    };
    if constexpr (!detail::ieee_float<detail::value_t<decltype(Job::weights)>>) {
      if (!result.totals) return hand_on([&](uint32_t cell, own total) { result.write(cell, total); });
    }
    hand_on([&](uint32_t cell, own total) {
      if (total != 0) Tally::to_grid(result.totals + cell, total);
    });
  }

  /// The first cell that comes to a place keeps it until the cache is emptied. A busy one comes early.
  IMPEL_DEVICE void through_cache(shared& room, own* cells, uint32_t* tags) const {
    const auto add = [&](uint32_t cell, auto... weight) {
      if (cell == detail::no_bin) return;
      const uint32_t place = cell * 0x9e37'79b1u >> 16 & (plan.slice_cells - 1);
      const own amount = result.tally.amount(cell, weight...);
      simt::claim(tags + place, cell + 1) ? Tally::to_block(cells + place, amount)
                                          : Tally::to_grid(result.totals + cell, amount);
    };
    const auto empty = [&](int tiles_done) {
      if (tiles_done % tuning::cached_tiles != 0) return;
      simt::sync_block();
      IMPEL_NO_UNROLL
      for (int i = simt::thread_index(); i < plan.slice_cells; i += threads) {
        if (tags[i] != 0) Tally::to_grid(result.totals + tags[i] - 1, cells[i]);
        tags[i] = 0, cells[i] = 0;
      }
      simt::sync_block();
    };
    for_each_sample(room, add, empty);
    empty(0);
  }

  IMPEL_DEVICE input items() const {
    if constexpr (Job::weighted) {
      return input(result.job.samples, result.job.weights);
    } else {
      return result.job.samples;
    }
  }

  /// Calls `add(cell, weight...)` for each sample of this block's tiles, and `after(tiles done)` for each
  /// tile.
  template <class Add, class After>
  IMPEL_DEVICE void for_each_sample(shared& room, Add add, After after) const {
    const auto& each = result.job.each;
    const auto add_to_bin = [&](int channel, uint32_t bin, auto... weight) {
      uint32_t first = 0;
      IMPEL_UNROLL
      for (int c = 0; c < channel; ++c) first += each[c].bins.count;
      add(bin == detail::no_bin ? bin : first + bin, weight...);
    };
    const auto add_surely = [&](const auto& item, auto... weight) {
      IMPEL_UNROLL
      for (int c = 0; c < Job::channels; ++c)
        add_to_bin(c, room.bins[c].find(each[c].bins, Job::sample_of(item, c)), weight...);
      return true;
    };
    const auto guess = [](const auto& bins, const auto& found) { return bins.guess(found); };
    const auto add_quickly = [&](const auto& item, [[maybe_unused]] auto... weight) {
      bool sure = true;
      if constexpr (by_value) {
        IMPEL_UNROLL
        for (int c = 0; c < Job::channels; ++c) {
          const uint32_t value = detail::bits_as<uint8_t>(Job::sample_of(item, c));
          simt::add(&room.of_value[c][value][simt::thread_index() % value_copies], 1);
        }
      } else if constexpr (guessing_bins<typename Job::bins_type, decltype(Job::sample_of(item, 0))>) {
        IMPEL_UNROLL
        for (int c = 0; c < Job::channels; ++c)
          sure &= !guess(each[c].bins, Job::sample_of(item, c)).in_doubt;
        IMPEL_UNROLL
        for (int c = 0; c < Job::channels; ++c)
          add_to_bin(c, sure ? guess(each[c].bins, Job::sample_of(item, c)).bin : detail::no_bin, weight...);
      } else {
        add_surely(item, weight...);
      }
      return sure;
    };
    for_each_item(add_quickly, add_surely, after);

    if constexpr (by_value) {
      if (!counts_values()) return;
      simt::sync_block();
      const int value = simt::thread_index();
      IMPEL_UNROLL
      for (int c = 0; c < Job::channels && value < values; ++c) {
        uint32_t times = 0;
        IMPEL_UNROLL_BY(8)
        for (int copy = 0; copy < value_copies; ++copy)
          times += room.of_value[c][value][(value + copy) % value_copies];
        const auto found = detail::bits_as<sample>(static_cast<uint8_t>(value));
        if (times > 0) add_to_bin(c, room.bins[c].find(each[c].bins, found), times);
      }
    }
  }

  /// `quickly` is unrolled for whole tiles. Other items, and those that it refuses, go to `surely`.
  template <class Quickly, class Surely, class After>
  IMPEL_DEVICE void for_each_item(Quickly quickly, Surely surely, After after) const {
    const auto give = [](auto to, const auto item) {
      if constexpr (Job::weighted) {
        return detail::unpack(to, item);
      } else {
        return to(item);
      }
    };
    const input all = items();
    const int64_t size = result.job.size.get(),
                  step = int64_t{plan.tile_size} * (simt::block_count() / plan.slices);
    const bool small = plan.tile_size < tile_size;
    int64_t begin = int64_t{plan.tile_size} * (simt::block_index() / plan.slices) -
                    (small ? 0 : -run<input, length>::lead(all, 0) & (length - 1));
    for (int done = 1; begin < size; begin += step, after(done++)) {
      if (!small && begin >= 0 && size - begin >= tile_size) {
        const int64_t first = begin + simt::thread_index() * length;
        const int64_t ahead = begin + tuning::count_prefetch_tiles * step;
        if (rows < 4 && simt::thread_index() < simt::warp_size && size - ahead >= tile_size)
          run<input, 1>::prefetch(all, ahead, tile_size);
        run<input, length> held[rows];
        run<input, length>::load(held, all, first, threads * length, 0, tile_size);
        const auto run_of = [&](int i) { return first + i / length * threads * length; };
        uint32_t refused = 0;
        IMPEL_UNROLL
        for (int i = 0; i < rows * length; ++i) {
          if (!give(quickly, held[i / length].get(all, run_of(i), i % length))) refused |= 1u << i;
        }
        for (; refused != 0; refused &= refused - 1) {
          const int i = simt::lowest_bit(refused);
          give(surely, detail::read(all, run_of(i) + i % length));
        }
      } else {
        const int64_t end = detail::least(begin + plan.tile_size, size),
                      first = detail::most<int64_t>(begin, 0);
        if (simt::warp_index() == 0) run<input, 1>::prefetch(all, first, static_cast<int>(end - first));
        // Where the code for a sample is short, several are on their way at once.
        IMPEL_UNROLL_BY(Job::has_edges || Job::weighted || Job::channels > 1 ? 1 : 4)
        for (int i = simt::thread_index(); i < static_cast<int>(end - first); i += threads)
          give(surely, detail::read(all, first + i));
      }
    }
  }
};

/// As the output of a search for bad edges.
struct note_bad_cell {
  int64_t* first_bad;
  int64_t cells;
  fault_flag fault;

  IMPEL_DEVICE void operator()(int64_t, int64_t cell) const {
    *first_bad = cell;
    if (cell < cells) fault.raise();
  }
};

}  // namespace impel::gpu
