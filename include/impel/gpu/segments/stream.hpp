// A warp reduces its share of back-to-back segments as one stream of items, at the same pace for any lengths.
// In each step it marks where segments end in a window of items, scans between the marks, and stores the
// results.
#pragma once

#include <impel/core/segments.hpp>
#include <impel/gpu/segments/share.hpp>
#include <impel/warp/fold.hpp>

namespace impel::gpu {

template <class Job, class Segments>
class segment_stream {
  using value = typename Job::value;
  using offset = typename Segments::offset;

  // A lane holds a run of neighbouring items: at most one for each bit of a word, and 128 bytes of results.
  static constexpr int packs = detail::floor_pow2(
      detail::least(Job::lane_packs, detail::least<int>(32, 128 / sizeof(value)) / Job::pack_size));
  static constexpr int run = packs * Job::pack_size;
  static constexpr int window = run * simt::warp_size;
  static constexpr int max_ends = 256;  // in one step
  static constexpr uint16_t no_items = 0xffff;

  // Whether an empty place can become a value without running any of the caller's code.
  static constexpr bool lifts_anything =
      !Job::wide ||
      (same<typename Job::function, identity> && detail::number<typename Job::item> && detail::number<value>);

 public:
  static constexpr bool fits = sizeof(value) <= tuning::max_staged_bytes && run * sizeof(value) <= 128;

  struct shared {
    uint32_t marks[simt::warp_size];  // for each lane, the items that are the last of a segment
    uint16_t result_slots[max_ends];  // for each segment that ends, where `scanned` has its result
    detail::slots<value, fits ? (simt::warp_size + 1) * run : 1> scanned;
  };

  IMPEL_DEVICE segment_stream(shared& storage, const Job& job, const Segments& segments, share work)
      : storage_(storage), job_(job), segments_(segments), work_(work) {}

  /// Lane 0 fills in `result`. Returns false at the first end that is out of order.
  IMPEL_DEVICE bool reduce(loose_ends<value>& result, int prefetch) {
    prefetch_ends(0, max_ends);
    int low = -job_.lead(work_.from.item) & (Job::pack_size - 1);  // the first place that is not yet folded
    start_ = work_.from.item - low;
    bool loaded = false;
    for (int ended = 0;;) {
      // The next items travel while the last step's results are stored.
      const int high = static_cast<int>(detail::clamp(work_.to.item - start_, low, window));
      if (!loaded) load(low, high);
      if constexpr (Job::wide) {
        const int64_t ahead = start_ + prefetch * window + simt::lane() * run;
        if (!loaded && prefetch > 0 && ahead < work_.to.item) simt::prefetch(job_.source.items + ahead);
      }
      loaded = true;
      if (ended > 0) store_results(ended, result);

      const int64_t next_end = segment_ < work_.to.segment ? segments_.end(segment_) : detail::max_int64;
      if (next_end < start_ + low) return false;
      if (low == high && next_end > start_ + low) break;

      ended = 0;
      int reached = high;
      if (next_end <= start_ + high) ended = mark_ends(low, reached);
      if (ended == 0 && high - low == window) {
        fold_window();
      } else if (low < reached) {
        scan_window(low, reached, ended > 0);
      }
      low = reached;
      if (low == window) start_ += window, low = 0, loaded = false;
    }
    if (simt::lane() == 0) result.tail = open_;
    return segment_ == work_.to.segment;
  }

 private:
  /// Rows are padded, so that neighbouring places lie in different banks.
  IMPEL_DEVICE static uint32_t slot_of(uint32_t place) {
    return place % run * (simt::warp_size + 1) + place / run;
  }

  IMPEL_DEVICE void load(int low, int high) {
    const int first = simt::lane() * run;
    if (high - low == window) {
      IMPEL_UNROLL
      for (int i = 0; i < packs; ++i) items_[i] = job_.load_pack(start_ + first + i * Job::pack_size);
      return;
    }
    IMPEL_UNROLL
    for (int i = 0; i < packs; ++i) {
      const int at = first + i * Job::pack_size;
      const bool whole = low <= at && at + Job::pack_size <= high;
      items_[i] = whole ? job_.load_pack(start_ + at) : job_.load_part(start_ + at, low - at, high - at);
    }
  }

  IMPEL_DEVICE void prefetch_ends(int skip, int count) const {
    if constexpr (lib::is_pointer_v<decltype(segments_.ends)>) {
      const int step = simt::lane() * (max_ends / simt::warp_size);
      if (step < count && segment_ + skip + step < work_.to.segment)
        simt::prefetch(segments_.ends + segment_ + skip + step);
    }
  }

  /// Marks the last item of each segment that ends by place `high`, and returns how many do. If there are too
  /// many for one step, `high` comes down to the last of them.
  IMPEL_DEVICE int mark_ends(int low, int& high) {
    const auto ends = segments_.ends + segment_;
    const int candidates = static_cast<int>(detail::least(work_.to.segment - segment_, max_ends));
    const auto first_item = static_cast<offset>(start_ + low);
    const auto last_end = static_cast<offset>(start_ + high);
    storage_.marks[simt::lane()] = 0;
    simt::sync_warp();
    int count = 0;
    for (int passed = simt::warp_size; passed == simt::warp_size && count < candidates; count += passed) {
      const int i = detail::least(count + simt::lane(), candidates - 1);
      const offset begin = i > 0 ? static_cast<offset>(ends[i - 1]) : first_item;
      const auto end = static_cast<offset>(ends[i]);
      passed = simt::lowest_bit(simt::ballot(i != count + simt::lane() || end < begin || end > last_end));
      if (simt::lane() < passed) {
        const uint32_t place = static_cast<uint32_t>(end) - static_cast<uint32_t>(start_) - 1;
        storage_.result_slots[i] = begin < end ? static_cast<uint16_t>(slot_of(place)) : no_items;
        if (begin < end) simt::atomic_or(&storage_.marks[place / run], 1u << place % run);
      }
    }
    simt::sync_warp();
    if (count == max_ends) high = static_cast<int>(static_cast<int64_t>(ends[count - 1]) - start_);
    prefetch_ends(max_ends, count);
    return count;
  }

  /// A whole window in which no segment ends.
  IMPEL_DEVICE void fold_window() {
    const value mine = job_.fold(items_, start_ + simt::lane() * run);
    const value total = detail::fold_lanes<warp::full_warp, false>(job_.op, mine);
    if (simt::lane() == 0) simt::append(job_.op, open_, total);
  }

  /// Leaves at each mark the fold since the mark before it, and keeps what follows the last one open.
  IMPEL_DEVICE void scan_window(int low, int high, bool marked) {
    const int lane = simt::lane();
    const auto places_before = [&](int place) {
      return detail::low_bits(detail::clamp(place - lane * run, 0, run));
    };
    const bool closed = marked && (storage_.marks[(high - 1) / run] >> (high - 1) % run & 1);

    // Places without an item count as segments of their own, so the operator never meets them.
    const uint32_t real = places_before(high) & ~places_before(low);
    const uint32_t marks =
        ((marked ? storage_.marks[lane] : 0) | ~(real & places_before(high - 1))) & detail::low_bits(run);

    // Each lane scans its own run. Lane 0 goes on from the window before.
    simt::sync_warp();
    value total = open_.value;
    IMPEL_UNROLL
    for (int i = 0; i < run; ++i) {
      const bool continues = i == 0 ? lane == 0 && low == 0 && open_.filled : !(marks >> (i - (i > 0)) & 1);
      if (lifts_anything || (real >> i & 1)) {
        const value next = job_.lift(items_[i / Job::pack_size][i % Job::pack_size], start_ + lane * run + i);
        total = continues ? job_.combine(total, next) : next;
      }
      storage_.scanned[i * (simt::warp_size + 1) + lane] = total;
    }

    // What earlier lanes hold of a segment goes in at the lane's first mark.
    const uint32_t after_mark = simt::ballot(marks >> (run - 1) & 1) << 1 | 1;
    const uint32_t restarts = simt::ballot(marks != 0) | after_mark;
    total = detail::scan_lanes(job_.op, total, simt::highest_bit(restarts & ((2u << lane) - 1)));
    const value earlier = simt::shuffle<simt::route::up>(total, 1);
    if (marks != 0 && !(after_mark >> lane & 1)) {
      value& first = storage_.scanned[slot_of(lane * run + simt::lowest_bit(marks))];
      first = job_.combine(earlier, first);
    }
    simt::sync_warp();
    open_ = {storage_.scanned[slot_of(high - 1)], !closed};
  }

  IMPEL_DEVICE typename Job::partial result_of(int i) const {
    const uint16_t slot = storage_.result_slots[i];
    return {storage_.scanned[slot == no_items ? 0 : slot], slot != no_items};
  }

  /// The share's first segment may have begun in an earlier share, so it waits in `result`.
  IMPEL_DEVICE void store_results(int count, loose_ends<value>& result) {
    int i = simt::lane();
    if (segment_ == work_.from.segment && i == 0) {
      result.segment = segment_;
      result.head = result_of(0);
      i = simt::warp_size;
    }
    IMPEL_NO_UNROLL
    for (; i < count; i += simt::warp_size) job_.finish_segment(segment_ + i, result_of(i));
    segment_ += count;
  }

  shared& storage_;
  const Job& job_;
  const Segments& segments_;
  share work_;
  int64_t segment_ = work_.from.segment;  // the first that has not ended
  int64_t start_ = 0;                     // the index of the window's first place
  typename Job::pack items_[packs] = {};
  typename Job::partial open_;  // in lane 0, the items since the last end
};

}  // namespace impel::gpu
