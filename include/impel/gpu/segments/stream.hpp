// A warp reduces its share of back-to-back segments as one stream of items, at the same pace for any lengths.
// In each step it marks where segments end in a window of items, scans between the marks, and stores the
// results.
#pragma once

#include <impel/core/segments.hpp>
#include <impel/gpu/segments/share.hpp>
#include <impel/warp/fold.hpp>

namespace impel::gpu {

/// `Position` is a signed integer that holds the index of any item.
template <class Job, class Segments, class Position>
class segment_stream {
  using value = typename Job::value;
  using distance = detail::bits_of<Position>;

  // A lane holds a run of neighbouring items: at most one for each bit of a word, and 128 bytes of results.
  static constexpr int packs = detail::floor_pow2(
      detail::least(Job::lane_packs, detail::least<int>(32, 128 / sizeof(value)) / Job::pack_size));
  static constexpr uint32_t run = packs * Job::pack_size;
  static constexpr uint32_t window_size = run * simt::warp_size;
  // Runs of results lie an odd number of 16-byte units apart, so that all lanes store at full speed.
  static constexpr uint32_t gap = run * sizeof(value) % 32 == 0 ? 16 / sizeof(value) : 0;
  // A step takes only so many ends, so that they are still cached when it reads them again.
  static constexpr int end_rows = 4;
  static constexpr int max_ends = (1 + 8 * end_rows) * simt::warp_size;

  // Whether an empty place can become a value without running any of the caller's code.
  static constexpr bool lifts_anything =
      !Job::wide ||
      (same<typename Job::function, identity> && detail::number<typename Job::item> && detail::number<value>);

 public:
  static constexpr bool fits = sizeof(value) <= tuning::max_staged_bytes && run * sizeof(value) <= 128;

  union alignas(detail::most(alignof(value), 16)) shared {
    detail::words<run> flags[simt::warp_size];  // a byte for each place, 1 at the last item of a segment
    detail::slots<value, fits ? simt::warp_size*(run + gap) : 1> scanned;
  };

  IMPEL_DEVICE segment_stream(shared& storage, const Job& job, const Segments& segments, share work)
      : storage_(storage), job_(job), segments_(segments), work_(work) {}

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
      if (ended > 0) store_results(done, ended, result);
      if (finished) break;

      done = next;
      finished = distance(stop) - distance(done.start) <= window_size;
      const bool ragged = finished || done.low > 0;
      ended = 0;
      if (ragged || simt::ballot(done.place_of(next_ends_) <= window_size) != 0) {
        ended = flag_ends(done);
        scan_window(done, ragged ? idle_places(done, finished) : 0);
      } else {
        fold_window(done);
      }
      // After too many ends, the next step starts again from the last of them.
      if (ended == max_ends) {
        done.high = done.place_of(static_cast<Position>(segments_.end(segment_ + max_ends - 1)));
        open_.filled = finished = false;
      }
      const uint32_t low = done.high % Job::pack_size;
      next = window_at(done.start + (done.high - low), low, stop);
    }

    const int64_t begin = segment_ > work_.from.segment ? segments_.end(segment_ - 1) : work_.from.item;
    if (simt::lane() == 0 && begin < stop && done.low < done.high)
      result.tail = {scanned(done.high - 1), true};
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

  IMPEL_DEVICE value& scanned(uint32_t place) const { return storage_.scanned[place + place / run * gap]; }

  IMPEL_DEVICE unsigned char& flag_at(uint32_t place) const {
    constexpr uint32_t stride = sizeof storage_.flags[0];
    return reinterpret_cast<unsigned char*>(storage_.flags)[place / run * stride + place % run];
  }

  /// This lane's flags, a bit each.
  IMPEL_DEVICE uint32_t own_flags() const {
    const auto bytes = storage_.flags[simt::lane()];
    uint32_t bits = 0;
    IMPEL_UNROLL
    for (int i = bytes.count - 1; i >= 0; --i) bits = simt::funnel(bytes.word[i] * 0x1020'4080, bits, 28);
    return bits;
  }

  /// This lane's places that come before `place`.
  IMPEL_DEVICE static uint32_t places_before(uint32_t place) {
    return detail::low_bits(detail::clamp<int>(place - simt::lane() * run, 0, run));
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

  /// Places without an item count as segments of their own, so the operator never meets them.
  IMPEL_DEVICE static uint32_t idle_places(const window& in, bool last) {
    return (places_before(in.low) | ~places_before(detail::most(in.high, 1) - last)) & detail::low_bits(run);
  }

  /// Flags the last item of each segment that ends in the window, and returns how many do. An end that is out
  /// of order stops the count, in this window and all later ones.
  IMPEL_DEVICE int flag_ends(const window& in) {
    const auto ends = segments_.ends + segment_;
    const int left = ends_left(segment_);
    storage_.flags[simt::lane()] = {};
    simt::sync_warp();
    int count = 0;
    uint32_t before = in.low;
    const auto flag_all = [&](Position index) {
      const uint32_t end = in.place_of(index);
      const uint32_t neighbour = simt::shuffle(end, simt::lane() - 1);
      const uint32_t begin = simt::lane() == 0 ? before : neighbour;
      before = neighbour;
      if (begin < end && end <= in.high) flag_at(end - 1) = 1;
      const uint32_t outside = simt::ballot(end < begin || end > in.high);
      count += outside == 0 ? simt::warp_size : simt::lowest_bit(outside);
      return outside == 0;
    };
    // Where ends are dense, several rows of them travel together.
    for (bool more = flag_all(next_ends_); more && count < max_ends;) {
      const int at = detail::least(count + simt::lane(), left);
      Position rows[end_rows];
      IMPEL_UNROLL
      for (int i = 0; i < end_rows; ++i) rows[i] = fetch_end(ends + at, i * simt::warp_size, left - at);
      IMPEL_UNROLL
      for (int i = 0; i < end_rows; ++i) more = more && flag_all(rows[i]);
    }
    next_ends_ = fetch_end(ends, count + simt::lane(), left);
    // The next window probably has about as many.
    if (count >= simt::warp_size)
      prefetch_ends(segments_.ends, segment_ + count + simt::warp_size, count + simt::warp_size);
    return count;
  }

  /// A whole window in which no segment ends.
  IMPEL_DEVICE void fold_window(const window& in) {
    const value total =
        detail::fold_lanes<warp::full_warp, false>(job_.op, job_.fold(items_, first_index(in)));
    if (simt::lane() == 0) simt::append(job_.op, open_, total);
    simt::sync_warp();
  }

  /// Leaves at each mark the fold since the mark before it, and keeps what follows the last one open.
  IMPEL_DEVICE void scan_window(const window& in, uint32_t idle) {
    const int lane = simt::lane();
    simt::sync_warp();
    const uint32_t marks = own_flags() | idle;
    simt::sync_warp();
    const uint32_t real = lifts_anything ? ~0u : places_before(in.high) & ~places_before(in.low);

    // Each lane scans its own run. Lane 0 goes on from the window before.
    value* own = &storage_.scanned[lane * (run + gap)];
    value total = open_.value;
    IMPEL_UNROLL
    for (int i = 0; i < int{run}; ++i) {
      const bool continues = i == 0 ? lane == 0 && open_.filled : !(marks >> (i - (i > 0)) & 1);
      if (real >> i & 1) {
        const value next = job_.lift(items_[i / Job::pack_size][i % Job::pack_size], first_index(in) + i);
        total = continues ? job_.combine(total, next) : next;
      }
      own[i] = total;
    }

    // What earlier lanes hold of a segment goes in at the lane's first mark. Lane 0 gets what stays open.
    const uint32_t closed = simt::ballot(marks >> (run - 1));
    const uint32_t fresh = closed << 1 | 1;
    const uint32_t restarts = simt::ballot(marks != 0) | fresh;
    total = detail::scan_lanes(job_.op, total, simt::highest_bit(restarts & ((2u << lane) - 1)));
    open_ = {simt::shuffle(total, lane - 1), ~closed >> 31};
    if (marks != 0 && !(fresh >> lane & 1)) {
      value& first = own[simt::lowest_bit(marks)];
      first = job_.combine(open_.value, first);
    }
    simt::sync_warp();
  }

  /// Stores the `count` segments that end in the window.
  IMPEL_DEVICE void store_results(const window& in, int count, loose_ends<value>& result) {
    const auto total_between = [&](Position begin, Position end) -> typename Job::partial {
      return {scanned(detail::most<int>(distance(end) - distance(in.start) - 1, 0)), begin < end};
    };
    // The share's first segment may have begun in an earlier share.
    int i = simt::lane();
    if (segment_ == work_.from.segment && i == 0) {
      result.segment = segment_;
      result.head = total_between(static_cast<Position>(work_.from.item),
                                  static_cast<Position>(segments_.end(segment_)));
      i = simt::warp_size;
    }
    const auto total_of = [&](int64_t segment) {
      return total_between(static_cast<Position>(segments_.end(segment - 1)),
                           static_cast<Position>(segments_.end(segment)));
    };
    int64_t segment = segment_ + i;
    IMPEL_NO_UNROLL
    for (; i + simt::warp_size < count; i += 2 * simt::warp_size, segment += 2 * simt::warp_size) {
      const typename Job::partial totals[2] = {total_of(segment), total_of(segment + simt::warp_size)};
      job_.finish_segment(segment, totals[0]);
      job_.finish_segment(segment + simt::warp_size, totals[1]);
    }
    if (i < count) job_.finish_segment(segment, total_of(segment));
    simt::sync_warp();
    segment_ += count;
  }

  shared& storage_;
  const Job& job_;
  const Segments& segments_;
  share work_;
  int64_t segment_ = work_.from.segment;  // the first that has not ended
  Position next_ends_ = 0;                // of that one and those after it, one for each lane
  typename Job::pack items_[packs] = {};
  typename Job::partial open_;  // in lane 0, the items since the last end
};

}  // namespace impel::gpu
