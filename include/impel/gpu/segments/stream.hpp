// A warp reduces its share of back-to-back segments as one stream of items, at the same pace for any lengths.
// In each step it lists where segments end in a window of items, folds between those places, and stores the
// results.
#pragma once

#include <impel/core/segments.hpp>
#include <impel/gpu/segments/scanned_window.hpp>
#include <impel/gpu/segments/share.hpp>
#include <impel/gpu/segments/summed_window.hpp>

namespace impel::gpu {

/// `Position` is a signed integer that holds the index of any item.
template <class Job, class Segments, class Position>
class segment_stream {
  using value = typename Job::value;
  using distance = detail::bits_of<Position>;
  using folder = lib::conditional_t<Job::sums_words, summed_window<Job>, scanned_window<Job>>;
  static constexpr int packs = folder::packs;
  static constexpr uint32_t run = folder::run, window_size = run * simt::warp_size;
  static constexpr int end_rows = 4;
  // A step takes only as many ends as shared memory has room for.
  static constexpr int max_ends = (sizeof(typename folder::shared) <= 3072 ? 33 : 17) * simt::warp_size;

 public:
  static constexpr bool fits = folder::fits;

  struct shared {
    typename folder::shared folded;
    uint16_t places[1 + max_ends];  // where the window's items begin, and then where each segment ends
  };

  IMPEL_DEVICE segment_stream(shared& storage, const Job& job, const Segments& segments, share work)
      : places_(storage.places), folder_{storage.folded, job}, job_(job), segments_(segments), work_(work) {}

  /// Lane 0 fills in `result`. Returns false if the ends are out of order.
  IMPEL_DEVICE bool reduce(loose_ends<value>& result) {
    const auto stop = static_cast<Position>(detail::most(work_.to.item, work_.from.item));
    const uint32_t skipped = -job_.lead(work_.from.item) & (Job::pack_size - 1);
    window next = window_at(static_cast<Position>(work_.from.item - skipped), skipped, stop);
    window done{};
    prefetch_ends(segments_.ends, segment_, max_ends / 4);
    next_ends_ = fetch_end(segments_.ends + segment_, simt::lane(), ends_left(segment_));

    for (int ended = 0, finished = false;;) {
      // The next items travel while the last step's results are stored.
      if (!finished) load(next);
      if (ended > 0) store_results(ended, result);
      if (finished) break;

      done = next;
      finished = distance(stop) - distance(done.start) <= window_size;
      const bool ragged = finished || done.low > 0;
      ended = 0;
      if (ragged || simt::ballot(done.place_of(next_ends_) <= window_size) != 0) {
        ended = list_ends(done);
        folder_.take(items_, first_index(done), done.low, done.high, places_[ended], finished);
        simt::sync_warp();
      } else {
        fold_window(done);
      }
      // After too many ends, the next step starts again from the last of them.
      if (ended == max_ends) {
        done.high = places_[max_ends];
        folder_.open.filled = finished = false;
      }
      const uint32_t low = done.high % Job::pack_size;
      next = window_at(done.start + (done.high - low), low, stop);
    }

    const int64_t begin = segment_ > work_.from.segment ? segments_.end(segment_ - 1) : work_.from.item;
    if (simt::lane() == 0 && begin < stop && done.low < done.high)
      result.tail = {folder_.tail(done.high), true};
    return segment_ == work_.to.segment;
  }

 private:
  /// The items from place `low` up to `high`. Place 0 has the index `start`, where a pack begins.
  struct window {
    Position start;
    uint32_t low;
    uint32_t high;

    /// Far beyond the window for an index before it.
    IMPEL_DEVICE uint32_t place_of(Position index) const {
      return static_cast<uint32_t>(detail::least<distance>(distance(index) - distance(start), ~0u));
    }
  };

  IMPEL_DEVICE static window window_at(Position start, uint32_t low, Position stop) {
    return {start, low,
            static_cast<uint32_t>(detail::least<distance>(distance(stop) - distance(start), window_size))};
  }

  IMPEL_DEVICE int64_t first_index(const window& in) const { return int64_t{in.start} + simt::lane() * run; }

  IMPEL_DEVICE void load(const window& in) {
    const int64_t first = first_index(in);
    if (in.high - in.low == window_size) return job_.load_packs(items_, first, Job::pack_size);
    IMPEL_UNROLL
    for (int i = 0; i < packs; ++i) {
      const int low = in.low - simt::lane() * run - i * Job::pack_size;
      const int high = in.high - simt::lane() * run - i * Job::pack_size;
      const int64_t index = first + i * Job::pack_size;
      if (low <= 0 && Job::pack_size <= high) {
        items_[i] = job_.load_pack(index);
      } else if (high > 0) {
        items_[i] = job_.load_part(index, low, high);
      }
    }
  }

  /// How many of the share's segments end from `first` on, up to what a step can use.
  IMPEL_DEVICE int ends_left(int64_t first) const {
    return static_cast<int>(detail::least(work_.to.segment - first, 4 * max_ends));
  }

  /// `ends` may wrap the array that it reads.
  template <class Ends>
  IMPEL_DEVICE void prefetch_ends([[maybe_unused]] const Ends& ends, int64_t first, int count) const {
    if constexpr (requires { ends.ends; }) {
      prefetch_ends(ends.ends, first, count);
    } else if constexpr (lib::is_pointer_v<Ends>) {
      constexpr int stride = 64 / sizeof *ends;
      count = detail::least(count, ends_left(first));
      IMPEL_NO_UNROLL
      for (int i = simt::lane() * stride; i < count; i += simt::warp_size * stride)
        simt::prefetch(ends + first + i);
    }
  }

  /// An end that is not among the first `count`, or too large, lies beyond every window.
  template <class Ends>
  IMPEL_DEVICE static Position fetch_end(const Ends& ends, int i, int count) {
    constexpr auto beyond = static_cast<Position>(detail::sign_bit<Position>);
    if (i >= count) return beyond;
    const auto end = static_cast<int64_t>(ends[i]);
    return Segments::narrow || static_cast<Position>(end) == end ? static_cast<Position>(end) : beyond;
  }

  /// Lists the segments that end in the window, and returns how many do. An end that is out
  /// of order stops the count, in this window and all later ones.
  IMPEL_DEVICE int list_ends(const window& in) {
    const auto ends = segments_.ends + segment_;
    const int left = ends_left(segment_);
    simt::sync_warp();
    folder_.clear();
    if (simt::lane() == 0) places_[0] = in.low;
    simt::sync_warp();
    int count = 0;
    uint32_t before = in.low;
    const auto list_row = [&](Position index) {
      const uint32_t end = in.place_of(index);
      const uint32_t neighbour = simt::shuffle(end, simt::lane() - 1);
      const uint32_t begin = simt::lane() == 0 ? before : neighbour;
      before = neighbour;
      if (begin < end && end <= in.high) folder_.flag(end);
      places_[1 + count + simt::lane()] = end;
      const uint32_t outside = simt::ballot(end < begin || end > in.high);
      count += outside == 0 ? simt::warp_size : simt::lowest_bit(outside);
      return outside == 0;
    };
    // Where ends are dense, several rows of them travel together.
    for (bool more = list_row(next_ends_); more && count < max_ends;) {
      const int at = detail::least(count + simt::lane(), left);
      Position rows[end_rows];
      IMPEL_UNROLL
      for (int i = 0; i < end_rows; ++i) rows[i] = fetch_end(ends + at, i * simt::warp_size, left - at);
      IMPEL_UNROLL
      for (int i = 0; i < end_rows; ++i) more = more && list_row(rows[i]);
    }
    next_ends_ = fetch_end(ends, count + simt::lane(), left);
    // The next window probably has about as many.
    if (count >= simt::warp_size)
      prefetch_ends(segments_.ends, segment_ + count + simt::warp_size, count + simt::warp_size);
    simt::sync_warp();
    return count;
  }

  /// A whole window in which no segment ends.
  IMPEL_DEVICE void fold_window(const window& in) {
    const value total =
        detail::fold_lanes<warp::full_warp, false>(job_.op, job_.fold(items_, first_index(in)));
    if (simt::lane() == 0) simt::append(job_.op, folder_.open, total);
  }

  /// Stores the `count` segments that end in the window.
  IMPEL_DEVICE void store_results(int count, loose_ends<value>& result) {
    const auto total_of = [&](int i) -> typename Job::partial {
      const uint32_t begin = places_[i], end = places_[i + 1];
      return {folder_.between(begin, end, i == 0), begin < end};
    };
    // The share's first segment may have begun in an earlier share.
    int i = simt::lane();
    if (i < count) {
      const auto total = total_of(i);
      if (segment_ == work_.from.segment && i == 0) {
        result.segment = segment_, result.head = total;
      } else {
        job_.finish_segment(segment_ + i, total);
      }
    }
    IMPEL_UNROLL_BY((sizeof(value) <= 8 ? 2 : 1))
    for (i += simt::warp_size; i < count; i += simt::warp_size)
      job_.finish_segment(segment_ + i, total_of(i));
    segment_ += count;
  }

  uint16_t* places_;
  folder folder_;
  const Job& job_;
  const Segments& segments_;
  share work_;
  int64_t segment_ = work_.from.segment;  // the first that has not ended
  Position next_ends_ = 0;                // of that one and those after it, one for each lane
  typename Job::pack items_[packs] = {};
};

}  // namespace impel::gpu
