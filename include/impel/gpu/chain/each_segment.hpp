// Scans each segment in one warp or block, which needs no look-back and no search of the offsets.
#pragma once

#include <impel/block/scan.hpp>
#include <impel/gpu/chain/kernel.hpp>
#include <impel/gpu/segments/look.hpp>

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

/// With `Warps`, a warp takes each segment, unless there is a block for each and it is too long for one
/// round.
template <class Scan, class Segments, class Starts, class Output, int Threads, bool Warps>
struct each_segment_kernel {
  using value = typename Scan::accumulator;
  using carry = running_total<value>;
  static constexpr int threads = Threads, teams = Warps ? Threads / simt::warp_size : 1;
  static constexpr int resident_blocks = 1;
  static constexpr int length = detail::clamp<int>(32 / sizeof(value), 1, 8),
                       warp_round = simt::warp_size * length;
  template <int Team>
  using storage_of = block::scan_storage<typename carry::held, Team>;
  using shared = storage_of<Threads>;

  each_segment_job<Scan, Segments, Starts> job;
  Output output;

  IMPEL_DEVICE void operator()(shared& storage) const {
    const int team = Warps ? simt::warp_index() : 0;
    const bool whole_blocks = has_block_each(job.segments.count, simt::block_count());
    IMPEL_NO_UNROLL
    for (int64_t i = (whole_blocks ? 0 : team * simt::block_count()) + simt::block_index();
         i < job.segments.count; i += teams * simt::block_count()) {
      const detail::span segment = job.segments[i];
      int64_t shift = 0;
      if constexpr (!same<Starts, detail::absent>)
        shift = static_cast<int64_t>(job.starts[i]) - segment.begin;
      if (!Warps || (whole_blocks && segment.size() > warp_round)) {
        scan(storage, segment, shift);
      } else if (storage_of<simt::warp_size> unused; !whole_blocks || team == 0) {
        scan(unused, segment, shift);
      }
    }
  }

  /// Whether this is quicker than a chain, as all blocks find alike. Where it `checks`, bad segments never
  /// suit. It holds a barrier.
  IMPEL_DEVICE bool suits(bool checks) const {
    if (job.segments.count > tuning::most_short_segments) return false;
    const int most = longest(job.segments.count, simt::block_count());
    return !gpu::any_segment<threads>(job.segments, [&](detail::span items) {
      return (checks && !job.segments.allows(items)) | (items.size() > most);
    });
  }

  /// A block's scan of large values is no quicker than a chain.
  IMPEL_HOST_DEVICE static bool has_block_each(int64_t segments, int64_t blocks) {
    return !Warps || (sizeof(value) <= 16 && segments <= blocks);
  }

  /// The most items in a segment that `suits`.
  IMPEL_HOST_DEVICE static int longest(int64_t segments, int64_t blocks) {
    return has_block_each(segments, blocks) ? tuning::block_segment_rounds * Threads * length
                                            : tuning::warp_segment_rounds * warp_round;
  }

 private:
  template <int Team>
  IMPEL_DEVICE void scan(storage_of<Team>& storage, detail::span segment, int64_t shift) const {
    const int place = simt::thread_index() % Team * length;
    carry total;
    if constexpr (Scan::seeded) total = carry(detail::convert<value>(job.scan.mode.init));
    if (Warps && segment.size() > Team * length && simt::thread_index() % Team < simt::warp_size)
      run<typename Scan::items_type, 1>::prefetch(
          job.scan.items, segment.begin,
          static_cast<int>(detail::least(segment.size(), tuning::warp_segment_rounds * Team * length)));

    IMPEL_NO_UNROLL
    for (int64_t begin = segment.begin; begin < segment.end; begin += Team * length) {
      const int count = static_cast<int>(detail::least(segment.end - begin, Team * length));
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
        Link::items::prefetch(few.job.scan.items, first,
                              static_cast<int>(detail::least(few.job.segments.limit - first, share)));
      if (few.suits(true)) return few(storage.segment);
    }
    chain_kernel<Link>::operator()(storage.tile);
  }
};

}  // namespace impel::gpu
