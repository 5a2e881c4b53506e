// Scans segments whose total length the host cannot bound. A chain needs that bound for its grid.
#pragma once

#include <impel/block/scan.hpp>
#include <impel/gpu/chain/launch.hpp>

namespace impel::gpu {

/// `Scan` is a `scan_job` with no tails and no size. Segment `i` is written from `starts[i]` on, or where its
/// items are if those are `absent`.
template <class Scan, class Segments, class Starts>
struct each_segment_job {
  Scan scan;
  Segments segments;
  Starts starts;
};

/// A block takes one segment at a time.
template <class Scan, class Segments, class Starts, class Output, int Threads = tuning::tile_threads>
struct each_segment_kernel {
  using value = typename Scan::accumulator;
  using carry = running_total<value>;
  static constexpr int threads = Threads;
  static constexpr int resident_blocks = 1;
  static constexpr int length = detail::clamp<int>(32 / sizeof(value), 1, 8);
  using shared = block::scan_storage<typename carry::held, threads>;

  each_segment_job<Scan, Segments, Starts> job;
  Output output;

  IMPEL_DEVICE void operator()(shared& storage) const {
    for (int64_t i = simt::block_index(); i < job.segments.count; i += simt::block_count()) {
      const detail::span segment = job.segments[i];
      int64_t shift = 0;
      if constexpr (!same<Starts, detail::absent>)
        shift = static_cast<int64_t>(job.starts[i]) - segment.begin;
      scan(storage, segment, shift);
    }
  }

 private:
  IMPEL_DEVICE void scan(shared& storage, detail::span segment, int64_t shift) const {
    const int place = simt::thread_index() * length;
    carry total;
    if constexpr (Scan::seeded) total = carry(detail::convert<value>(job.scan.mode.init));

    for (int64_t begin = segment.begin; begin < segment.end; begin += threads * length) {
      const int count = static_cast<int>(detail::least(segment.end - begin, threads * length));
      value items[length];
      IMPEL_UNROLL
      for (int i = 0; i < length; ++i) {
        if (place + i < count)
          items[i] = detail::convert<value>(detail::read(job.scan.items, begin + place + i));
      }
      if constexpr (Scan::exclusive) {
        block::exclusive_scan(storage, items, job.scan.op, total, count);
      } else {
        block::inclusive_scan(storage, items, job.scan.op, total, count);
      }
      IMPEL_UNROLL
      for (int i = 0; i < length; ++i) {
        if (place + i < count) detail::store(output, shift + begin + place + i, items[i]);
      }
    }
  }
};

/// For segments that lie back to back. Each block of a fixed grid takes an equal stretch of the chain's
/// tiles. It reads those of its last segment twice: first for the total that later blocks wait for.
template <class Link, class Few>
struct stretch_kernel : chain_kernel<Link> {
  using chain = chain_kernel<Link>;
  union shared {
    typename chain::shared tile;
    typename Few::shared segment;
  };

  Few few;  ///< is quicker where segments are few and short

  IMPEL_DEVICE void operator()(shared& storage) const {
    const detail::span all = this->link.covered();
    if (are_few_and_short() || all.size() == 0) return few(storage.segment);
    const auto tiles = this->tiles_of(all);
    const int64_t each = detail::ceil_div(tiles.count(), simt::block_count());
    const int64_t first = each * simt::block_index(), last = detail::least(first + each, tiles.count()) - 1;
    if (first > last) return;

    auto op = this->link.total_op();
    typename chain::partial sum;  // of the tiles so far: at first this block's alone
    bool complete = false;
    IMPEL_NO_UNROLL
    for (int64_t next = first_of_total(tiles, first, last); next <= last; ++next) {
      const auto own = tiles[next];
      this->prepare(storage.tile, own, all);
      simt::close_copies(storage.tile.copies[simt::warp_index()]);
      simt::sync_block();
      if (simt::warp_index() == 0) this->join(storage.tile, own);
      simt::sync_block();
      const auto total = storage.tile.totals[own.parts() - 1];
      if (!complete && next == last) {
        simt::append(op, sum, total);
        sum = this->earlier.exchange(storage.tile.chain, op, own.last, [&] { return sum.value; });
        complete = true;
        if (first < last) {
          next = first - 1;
          continue;
        }
      }
      if (complete) this->finish(storage.tile, own, sum);
      simt::append(op, sum, total);
      simt::sync_block();
    }
  }

 private:
  IMPEL_DEVICE bool are_few_and_short() const {
    const auto& segments = few.job.segments;
    if (segments.count > 2 * simt::block_count()) return false;
    bool any_long = false;
    for (int i = simt::thread_index(); i < segments.count; i += Few::threads)
      any_long |= segments[i].size() > 2 * Few::threads * Few::length;
    return !simt::sync_block_any(any_long);
  }

  /// The tile from which a stretch's total can be told: one with the end of a segment, or else its first.
  template <class Tiles>
  IMPEL_DEVICE int64_t first_of_total(const Tiles& tiles, int64_t first, int64_t last) const {
    if (first == last || last + 1 == tiles.count()) return last;
    const auto& tails = this->link.job.tails;
    const int64_t open =
        detail::least(tails.first_after(tiles[last + 1].begin - 1, 0), tails.segments.count - 1);
    return detail::clamp(tiles.holding(tails.segments.begin(open) - 1), first, last);
  }
};

inline namespace IMPEL_BUILD_NAMESPACE {

template <class Scan, class Segments, class Starts>
struct engine<each_segment_job<Scan, Segments, Starts>> {
  template <class Output>
  static void run(call& on, const each_segment_job<Scan, Segments, Starts>& job, const Output& output) {
    if (job.segments.count == 0) return;
    if constexpr (same<Starts, detail::absent> &&
                  sizeof(typename Scan::accumulator) <= tuning::max_staged_bytes) {
      const auto scan = job.scan.with(job.scan.items, listed_tails<Segments>{job.segments, {}}, {});
      using link = scan_link<lib::remove_const_t<decltype(scan)>, Output>;
      using kernel = stretch_kernel<link, each_segment_kernel<Scan, Segments, Starts, Output, link::threads>>;
      const int blocks = on.device().resident_blocks(kernel::threads, kernel::resident_blocks);
      // A size query does not know whether the segments are adjacent.
      if (job.segments.known_adjacent() || on.measuring()) {
        const auto earlier = reserve_look_back<typename link::total>(on, blocks).first;
        return on.launch(kernel{{{scan, output}, kernel::most_steps, 0, earlier}, {job, output}}, blocks);
      }
    }
    on.launch(each_segment_kernel<Scan, Segments, Starts, Output>{job, output}, job.segments.count);
  }
};

}  // namespace IMPEL_BUILD_NAMESPACE
}  // namespace impel::gpu
