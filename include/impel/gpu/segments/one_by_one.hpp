// A warp reduces its share segment by segment. This serves any bounds and any type.
#pragma once

#include <impel/gpu/fold/warp_fold.hpp>
#include <impel/gpu/segments/share.hpp>

namespace impel::gpu {

/// A lane folds a short segment alone, and the warp folds each longer one together.
/// Returns false at the first segment that is bad, or outside `allowed`.
template <class Job, class Segments>
IMPEL_DEVICE bool reduce_one_by_one(const Job& job, const Segments& segments, share work,
                                    detail::span allowed, loose_ends<typename Job::value>& result) {
  constexpr int short_size = 64;
  const int64_t stop = detail::least(work.to.segment + 1, segments.count);
  for (int64_t batch = work.from.segment; batch < stop; batch += simt::warp_size) {
    const int64_t segment = batch + simt::lane();
    detail::span items = segment < stop ? segments[segment] : detail::span{allowed.begin, allowed.begin};
    if (simt::ballot(!items.within(allowed)) != 0) return false;
    if (segment == work.from.segment) items.begin = detail::most(items.begin, work.from.item);
    if (segment == work.to.segment) items.end = detail::least(items.end, work.to.item);

    typename Job::partial total{.filled = items.size() > 0};
    if (total.filled && items.size() <= short_size) {
      total.value = job.at(items.begin);
      for (int i = 1; i < static_cast<int>(items.size()); ++i)
        total.value = job.combine(total.value, job.at(items.begin + i));
    }
    for (uint32_t longer = simt::ballot(items.size() > short_size); longer != 0; longer &= longer - 1) {
      const int owner = simt::lowest_bit(longer);
      const auto folded = simt::shuffle(warp_fold(job, simt::shuffle(items, owner)), 0);
      if (simt::lane() == owner) total.value = folded;
    }

    if (segment == work.to.segment) result.tail = total;
    if (segment >= work.to.segment) continue;
    if (segment == work.from.segment) {
      result.segment = segment;
      result.head = total;
    } else {
      job.finish_segment(segment, total);
    }
  }
  return true;
}

}  // namespace impel::gpu
