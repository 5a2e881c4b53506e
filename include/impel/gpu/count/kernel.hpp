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
  using input = lib::conditional_t<Job::weighted, zip_iterator<samples, decltype(Job::weights)>, samples>;
  static constexpr int threads = 1024;
  static constexpr int resident_blocks = 1;
  static constexpr int length = run_length(run<input, 1>::widest, run<input, 1>::bytes);
  static constexpr int rows =
      Job::weighted ? 1
                    : detail::clamp(tuning::lane_bytes / detail::most(length * run<input, 1>::bytes, 16), 1,
                                    detail::most(32 / length / Job::channels, 1));
  static constexpr int tile_size = rows * threads * length;

  /// The cells follow it.
  struct alignas(16) shared {
    block_bins<typename Job::bins_type, tuning::search_tree_bytes / Job::channels> bins[Job::channels];
  };

  count_result<Job, Tally> result;
  count_plan plan;

  IMPEL_HOST_DEVICE int extra_shared_bytes() const { return (plan.capacity + simt::warp_size) * sizeof(own); }

  IMPEL_DEVICE void operator()(shared& room) const {
    own* const cells = reinterpret_cast<own*>(&room + 1);
    auto* const tags =
        reinterpret_cast<uint32_t*>(cells + plan.slice_cells);  // of a cache: a cell plus 1, or 0
    const int thread = simt::thread_index();
    for (int i = thread; i < (plan.slice_cells + 1) * plan.copies; i += threads) cells[i] = 0;
    for (int i = thread; plan.cached && i < plan.slice_cells; i += threads) tags[i] = 0;
    IMPEL_UNROLL
    for (int c = 0; c < Job::channels; ++c) room.bins[c].template prepare<threads>(result.job.each[c].bins);
    simt::sync_block();
    plan.cached ? through_cache(room, cells, tags) : in_slices(room, cells);
  }

 private:
  IMPEL_DEVICE void in_slices(const shared& room, own* cells) const {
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

    for (int i = simt::thread_index(); i < plan.slice_cells; i += threads) {
      typename Tally::total total = 0;
      for (int copy = 0; copy < plan.copies; ++copy)
        total = Tally::join(total, cells[i * plan.copies + ((i + copy) & (plan.copies - 1))]);
      if constexpr (!detail::ieee_float<detail::value_t<decltype(Job::weights)>>) {
        if (!result.totals) result.write(first + i, total);
      }
      if (result.totals && total != 0) Tally::to_grid(result.totals + first + i, total);
    }
  }

  /// The first cell that comes to a place keeps it until the cache is emptied. A busy one comes early.
  IMPEL_DEVICE void through_cache(const shared& room, own* cells, uint32_t* tags) const {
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
  IMPEL_DEVICE void for_each_sample(const shared& room, Add add, After after) const {
    const auto add_channels = [&](const auto& item, auto... weight) {
      uint32_t first = 0;
      IMPEL_UNROLL
      for (int c = 0; c < Job::channels; first += result.job.each[c++].bins.count) {
        const uint32_t bin = room.bins[c].find(result.job.each[c].bins, Job::sample_of(item, c));
        add(bin == detail::no_bin ? bin : first + bin, weight...);
      }
    };
    const auto add_item = [&](const auto& item) {
      if constexpr (Job::weighted) {
        detail::unpack(add_channels, item);
      } else {
        add_channels(item);
      }
    };

    const input all = items();
    const int64_t size = result.job.size.get(),
                  step = int64_t{tile_size} * (simt::block_count() / plan.slices);
    int64_t begin = int64_t{tile_size} * (simt::block_index() / plan.slices) -
                    (-run<input, length>::lead(all, 0) & (length - 1));
    for (int done = 1; begin < size; begin += step, after(done++)) {
      if (begin >= 0 && size - begin >= tile_size) {
        const int64_t first = begin + simt::thread_index() * length;
        run<input, length> held[rows];
        run<input, length>::load(held, all, first, threads * length, 0, tile_size);
        IMPEL_UNROLL
        for (int i = 0; i < rows * length; ++i)
          add_item(held[i / length].get(all, first + i / length * threads * length, i % length));
      } else {
        const int64_t end = detail::least(begin + tile_size, size), first = detail::most<int64_t>(begin, 0);
        if (simt::warp_index() == 0) run<input, 1>::prefetch(all, first, static_cast<int>(end - first));
        IMPEL_NO_UNROLL
        for (int64_t i = first + simt::thread_index(); i < end; i += threads) add_item(detail::read(all, i));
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
