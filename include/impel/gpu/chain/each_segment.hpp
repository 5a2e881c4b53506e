// Scans each segment in one block, which needs no look-back and no search of the offsets.
#pragma once

#include <impel/block/scan.hpp>
#include <impel/gpu/chain/kernel.hpp>

namespace impel::gpu {

/// `Scan` is a `scan_job` with no tails and no size. A segment that ends before it begins is empty. Segment
/// `i` is written from `starts[i]` on, or where its items are if those are `absent`.
template <class Scan, class Segments, class Starts>
struct each_segment_job {
  Scan scan;
  Segments segments;
  Starts starts;
};

template <class Scan>
concept scans_each_segment = sizeof(typename Scan::accumulator) <= tuning::max_staged_bytes;

/// A block takes one segment at a time.
template <class Scan, class Segments, class Starts, class Output, int Threads = tuning::tile_threads>
struct each_segment_kernel {
  using value = typename Scan::accumulator;
  using carry = running_total<value>;
  static constexpr int threads = Threads;
  static constexpr int resident_blocks = 1;
  static constexpr int length = detail::clamp<int>(32 / sizeof(value), 1, 8);
  static constexpr int longest = 2 * threads * length;  ///< that `suits`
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

  /// Whether this is quicker than a chain, as all blocks find alike. It holds a barrier.
  IMPEL_DEVICE bool suits() const {
    const Segments& segments = job.segments;
    if (segments.count > tuning::segments_per_block * simt::block_count()) return false;
    const auto count = static_cast<int>(segments.count);
    const auto is_short = [&](detail::span items) { return segments.allows(items) & (items.size() <= longest); };
    // Each warp asks for one of the block's segments.
    const detail::span own = segments[detail::least(simt::block_index() + simt::warp_index() * simt::block_count(), count - 1)];
    bool all_short = true;
    IMPEL_NO_UNROLL
    for (int first = simt::thread_index(); first < count; first += 4 * threads) {
      IMPEL_UNROLL
      for (int i = 0; i < 4; ++i) all_short &= is_short(segments[detail::least(first + i * threads, count - 1)]);
    }
    if (simt::warp_index() < tuning::segments_per_block && is_short(own))
      run<typename Scan::items_type, 1>::prefetch(job.scan.items, own.begin, static_cast<int>(own.size()));
    return !simt::sync_block_any(!all_short);
  }

 private:
  IMPEL_DEVICE void scan(shared& storage, detail::span segment, int64_t shift) const {
    const int place = simt::thread_index() * length;
    carry total;
    if constexpr (Scan::seeded) total = carry(detail::convert<value>(job.scan.mode.init));

    for (int64_t begin = segment.begin; begin < segment.end; begin += threads * length) {
      const int count = static_cast<int>(detail::least(segment.end - begin, threads * length));
      detail::slots<value, length> room = {};
      auto& items = reinterpret_cast<value(&)[length]>(room);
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

/// A chain over listed segments, unless `Few` suits them.
template <class Link, class Few>
struct few_or_chain_kernel : chain_kernel<Link> {
  union shared {
    typename chain_kernel<Link>::shared tile;
    typename Few::shared segment;
  };

  Few few;
  int share;  ///< of the items, which each block asks for beforehand, or 0 where the segments cannot suit

  IMPEL_DEVICE void operator()(shared& storage) const {
    if (share > 0) {
      const int64_t first = int64_t{share} * simt::block_index();
      if (simt::warp_index() == this->warps - 1)
        Link::items::prefetch(few.job.scan.items, first, static_cast<int>(detail::least(few.job.segments.limit - first, share)));
      if (few.suits()) return few(storage.segment);
    }
    chain_kernel<Link>::operator()(storage.tile);
  }
};

}  // namespace impel::gpu
