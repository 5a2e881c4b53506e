// A warp reduces its share of back-to-back segments as one stream of items, at the same pace for any lengths.
// For each window of items it marks where segments end, scans between the marks, and collects the results.
#pragma once

#include <impel/core/segments.hpp>
#include <impel/gpu/fault.hpp>
#include <impel/gpu/segments/share.hpp>
#include <impel/warp/fold.hpp>

namespace impel::gpu {

template <class Job, class Segments>
class segment_stream {
  using value = typename Job::value;
  using partial = typename Job::partial;
  using pack = typename Job::pack;

  // A lane holds a run of neighbouring items: one for each bit of a word, and 128 bytes of results, at most.
  static constexpr int packs = detail::floor_pow2(
      detail::least(Job::lane_packs, detail::least<int>(32, 128 / sizeof(value)) / Job::pack_size));
  static constexpr int run = packs * Job::pack_size;
  static constexpr int window = run * simt::warp_size;

  // Whether an empty place can become a value without running any of the caller's code.
  static constexpr bool lifts_anything =
      !Job::wide || (same<typename Job::function, identity> && detail::number<typename Job::item> && detail::number<value>);

 public:
  static constexpr bool fits = sizeof(value) <= tuning::max_staged_bytes && run * sizeof(value) <= 160;

  struct shared {
    uint32_t marks[simt::warp_size];  // for each lane, the items that are the last of a segment
    detail::slots<value, fits ? run*(simt::warp_size + 1) : 1> scanned;
  };

  IMPEL_DEVICE segment_stream(shared& storage, const Job& job, const Segments& segments, fault_flag fault,
                              share work, int64_t first_item)
      : storage_(storage), job_(job), segments_(segments), fault_(fault), work_(work), first_item_(first_item) {}

  /// The result is in lane 0.
  IMPEL_DEVICE loose_ends<value> reduce(int prefetch) {
    if (work_.from.item < work_.to.item) {
      start_ = work_.from.item - (-job_.lead(work_.from.item) & (Job::pack_size - 1));
      load(start_);
      int64_t next_end = end_of(segment_);
      for (; start_ < work_.to.item; start_ += window) {
        const int low = static_cast<int>(detail::most(work_.from.item - start_, 0));
        const int high = static_cast<int>(detail::least(work_.to.item - start_, window));
        int64_t stop = segment_;
        if constexpr (Job::wide) {
          const int64_t ahead = start_ + prefetch * window + simt::lane() * run;
          if (prefetch > 0 && ahead < work_.to.item) simt::prefetch(job_.source.items + ahead);
        }
        if (high - low == window && next_end > start_ + window) {
          fold_window();
        } else {
          stop = scan_window(low, high);
        }
        // The next items travel while this window's results are stored.
        if (start_ + window < work_.to.item) load(start_ + window);
        if (stop > segment_) {
          collect(stop, low, high);
          next_end = end_of(segment_);
        }
      }
    }
    collect(work_.to.segment, 0, 0);
    return ends_;
  }

 private:
  IMPEL_DEVICE int64_t end_of(int64_t segment) const {
    return segment < work_.to.segment ? segments_.end(segment) : detail::max_int64;
  }

  /// Rows are padded, so that neighbouring places lie in different banks.
  IMPEL_DEVICE value& scanned(uint32_t place) const {
    return storage_.scanned[place % run * (simt::warp_size + 1) + place / run];
  }

  IMPEL_DEVICE void load(int64_t start) {
    const int64_t index = start + simt::lane() * run;
    if (start >= work_.from.item && start + window <= work_.to.item) {
      IMPEL_UNROLL
      for (int i = 0; i < packs; ++i) items_[i] = job_.load_pack(index + i * Job::pack_size);
      return;
    }
    const int low = static_cast<int>(detail::clamp(work_.from.item - index, 0, run));
    const int high = static_cast<int>(detail::clamp(work_.to.item - index, 0, run));
    IMPEL_UNROLL
    for (int i = 0; i < packs; ++i) {
      const int at = i * Job::pack_size;
      items_[i] = low <= at && at + Job::pack_size <= high ? job_.load_pack(index + at)
                                                           : job_.load_part(index + at, low - at, high - at);
    }
  }

  /// A whole window in which no segment ends.
  IMPEL_DEVICE void fold_window() {
    const value mine = job_.fold(items_, start_ + simt::lane() * run);
    const value total = detail::fold_lanes<warp::full_warp, false>(job_.op, mine);
    if (simt::lane() == 0) simt::append(job_.op, ends_.tail, total);
  }

  /// Marks the last item of each segment that ends in the window, and returns the first that does not.
  IMPEL_DEVICE int64_t mark(int low, int high) {
    storage_.marks[simt::lane()] = 0;
    simt::sync_warp();
    for (int64_t batch = segment_;; batch += simt::warp_size) {
      const int64_t segment = batch + simt::lane();
      const int64_t end = end_of(segment);
      if constexpr (lib::is_pointer_v<decltype(segments_.ends)>) {
        if (segment + 256 < work_.to.segment) simt::prefetch(segments_.ends + segment + 256);
      }
      const int inside = simt::lowest_bit(simt::ballot(end > start_ + high));
      const uint32_t place = static_cast<uint32_t>(end) - static_cast<uint32_t>(start_) - 1;
      // Of several equal ends, the first marks.
      const bool repeated = simt::shuffle<simt::route::up>(place, 1) == place && simt::lane() > 0;
      if (simt::lane() < inside && end > start_ + low && !repeated) {
        simt::atomic_or(&storage_.marks[place / run], 1u << place % run);
      }
      if (inside < simt::warp_size) return simt::sync_warp(), batch + inside;
    }
  }

  /// Leaves at each mark the fold since the mark before it, and keeps what follows the last for the next window.
  IMPEL_DEVICE int64_t scan_window(int low, int high) {
    const int lane = simt::lane();
    simt::sync_warp();
    const int64_t stop = mark(low, high);
    const bool closed = storage_.marks[(high - 1) / run] >> (high - 1) % run & 1;

    // Places without an item count as segments of their own, so the operator never meets them.
    const uint32_t real = detail::low_bits(detail::clamp(high - lane * run, 0, run)) &
                          ~detail::low_bits(detail::clamp(low - lane * run, 0, run));
    const uint32_t before_last = detail::low_bits(detail::clamp(high - 1 - lane * run, 0, run));
    const uint32_t marks = (storage_.marks[lane] | ~(real & before_last)) & detail::low_bits(run);

    // Each lane scans its own run. Lane 0 goes on from the window before.
    value total = ends_.tail.value;
    IMPEL_UNROLL
    for (int i = 0; i < run; ++i) {
      const bool continues = i == 0 ? lane == 0 && ends_.tail.filled : !(marks >> (i - (i > 0)) & 1);
      if (lifts_anything || (real >> i & 1)) {
        const value next = job_.lift(items_[i / Job::pack_size][i % Job::pack_size], start_ + lane * run + i);
        total = continues ? job_.combine(total, next) : next;
      }
      storage_.scanned[i * (simt::warp_size + 1) + lane] = total;
    }

    // What earlier lanes hold of a segment goes in at the lane's first mark.
    const uint32_t after_closed = simt::ballot(marks >> (run - 1) & 1) << 1 | 1;
    const uint32_t restarts = simt::ballot(marks != 0) | after_closed;
    total = detail::scan_lanes(job_.op, total, simt::highest_bit(restarts & ((2u << lane) - 1)));
    const value earlier = simt::shuffle<simt::route::up>(total, 1);
    if (marks != 0 && !(after_closed >> lane & 1)) {
      value& first = scanned(lane * run + simt::lowest_bit(marks));
      first = job_.combine(earlier, first);
    }
    simt::sync_warp();
    ends_.tail = {scanned(high - 1), !closed};
    return stop;
  }

  /// Stores the results of the segments up to `stop`. Those that end outside `low` to `high` have no items here.
  IMPEL_DEVICE void collect(int64_t stop, int low, int high) {
    for (int64_t segment = segment_ + simt::lane(); segment < stop; segment += simt::warp_size) {
      const int64_t begin = segment > 0 ? segments_.end(segment - 1) : first_item_;
      const int64_t end = segments_.end(segment);
      if (end < begin) fault_.raise();
      partial total{.filled = end > begin && end > start_ + low && end <= start_ + high};
      if (total.filled) total.value = scanned(static_cast<uint32_t>(end - start_) - 1);
      if (segment == work_.from.segment) {
        ends_.segment = segment;
        ends_.head = total;
      } else {
        job_.finish_segment(segment, total);
      }
    }
    segment_ = stop;
  }

  shared& storage_;
  const Job& job_;
  const Segments& segments_;
  fault_flag fault_;
  share work_;
  int64_t first_item_;                    // where segment 0 begins
  int64_t segment_ = work_.from.segment;  // the first that has not ended
  int64_t start_ = 0;                     // the index of the window's first place
  pack items_[packs] = {};
  loose_ends<value> ends_;
};

}  // namespace impel::gpu
