// A warp folds a window of items between the places where segments end, for any operator: it flags those
// places and scans between the flags.
#pragma once

#include <impel/gpu/fold/job.hpp>
#include <impel/warp/fold.hpp>

namespace impel::gpu {

template <class Job>
class scanned_window {
  using value = typename Job::value;

 public:
  // A lane holds a run of neighbouring items: at most one for each bit of a word, and 128 bytes of results.
  static constexpr int packs = detail::floor_pow2(
      detail::least(Job::lane_packs, detail::least<int>(32, 128 / sizeof(value)) / Job::pack_size));
  static constexpr uint32_t run = packs * Job::pack_size;
  static constexpr bool fits = sizeof(value) <= tuning::max_staged_bytes && run * sizeof(value) <= 128;
  // Runs of results lie an odd number of 16-byte units apart, so that all lanes store at full speed.
  static constexpr uint32_t gap = run * sizeof(value) % 32 == 0 ? 16 / sizeof(value) : 0;

  union alignas(detail::most(alignof(value), 16)) shared {
    detail::words<run> flags[simt::warp_size];  // a byte for each place, 1 at the last item of a segment
    detail::slots<value, fits ? simt::warp_size*(run + gap) : 1> scanned;
  };

  shared& storage;
  const Job& job;
  typename Job::partial open = {};  ///< in lane 0, the items since the last end

  IMPEL_DEVICE void clear() { storage.flags[simt::lane()] = {}; }

  /// A segment that is not empty ends before this place.
  IMPEL_DEVICE void flag(uint32_t end) {
    constexpr uint32_t stride = sizeof storage.flags[0];
    reinterpret_cast<unsigned char*>(storage.flags)[(end - 1) / run * stride + (end - 1) % run] = 1;
  }

  /// Takes in the lanes' items, which fill the places from `low` up to `high`. `index` is that of this lane's
  /// run. Unless the window is the `last`, what follows the last end stays open.
  IMPEL_DEVICE void take(const typename Job::pack (&items)[packs], int64_t index, uint32_t low, uint32_t high,
                         uint32_t /*last_end*/, bool last) {
    const int lane = simt::lane();
    uint32_t marks = own_flags();
    simt::sync_warp();
    // Places without an item count as segments of their own, so the operator never meets them.
    if (last || low > 0)
      marks |= (places_before(low) | ~places_before(detail::most(high, 1) - last)) & detail::low_bits(run);
    const uint32_t real = lifts_anything ? ~0u : places_before(high) & ~places_before(low);

    // Each lane scans its own run. Lane 0 goes on from the window before.
    value* own = &storage.scanned[lane * (run + gap)];
    value total = open.value;
    IMPEL_UNROLL
    for (int i = 0; i < int{run}; ++i) {
      const bool continues = i == 0 ? lane == 0 && open.filled : !(marks >> (i - (i > 0)) & 1);
      if (real >> i & 1) {
        const value next = job.lift(items[i / Job::pack_size][i % Job::pack_size], index + i);
        total = continues ? job.combine(total, next) : next;
      }
      own[i] = total;
    }

    // What earlier lanes hold of a segment goes in at the lane's first mark. Lane 0 gets what stays open.
    const uint32_t closed = simt::ballot(marks >> (run - 1));
    const uint32_t fresh = closed << 1 | 1;
    const uint32_t restarts = simt::ballot(marks != 0) | fresh;
    total = detail::scan_lanes(job.op, total, simt::highest_bit(restarts & ((2u << lane) - 1)));
    open = {simt::shuffle(total, lane - 1), ~closed >> 31};
    if (marks != 0 && !(fresh >> lane & 1)) {
      value& first = own[simt::lowest_bit(marks)];
      first = job.combine(open.value, first);
    }
  }

  /// The fold of a segment, or junk if it is empty. The window's `first` has what was open before.
  IMPEL_DEVICE value between(uint32_t /*begin*/, uint32_t end, bool /*first*/) const {
    const uint32_t place = detail::most(end, 1) - 1;
    return storage.scanned[place + place / run * gap];
  }

  /// What follows the last end of the last window, in lane 0.
  IMPEL_DEVICE value tail(uint32_t high) const { return between(0, high, false); }

 private:
  // Whether an empty place can become a value without running any of the caller's code.
  static constexpr bool lifts_anything =
      !Job::wide ||
      (same<typename Job::function, identity> && detail::number<typename Job::item> && detail::number<value>);

  /// This lane's flags, a bit each.
  IMPEL_DEVICE uint32_t own_flags() const {
    const auto bytes = storage.flags[simt::lane()];
    uint32_t bits = 0;
    IMPEL_UNROLL
    for (int i = bytes.count - 1; i >= 0; --i) bits = simt::funnel(bytes.word[i] * 0x1020'4080, bits, 28);
    return bits;
  }

  /// This lane's places that come before `place`.
  IMPEL_DEVICE static uint32_t places_before(uint32_t place) {
    return detail::low_bits(detail::clamp<int>(place - simt::lane() * run, 0, run));
  }
};

}  // namespace impel::gpu
