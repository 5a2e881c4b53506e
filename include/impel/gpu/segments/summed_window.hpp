// `scanned_window` for sums of 1- and 2-byte integers. A segment is the difference of two running sums, so
// items cost an instruction for each word.
#pragma once

#include <impel/gpu/fold/job.hpp>
#include <impel/warp/fold.hpp>

namespace impel::gpu {

template <class Job>
class summed_window {
  using value = typename Job::value;
  using item = typename Job::item;

 public:
  static constexpr int packs = Job::lane_packs;
  static constexpr uint32_t run = packs * Job::pack_size;
  static constexpr bool fits = true;

  /// Records lie an odd number of 16-byte units apart, so that all lanes store at full speed.
  struct alignas(16) record {
    uint32_t words[4 * packs];
    uint32_t sums[2 * packs + 4];  // of the window's items before each two words
  };
  struct shared {
    record records[simt::warp_size];
  };

  shared& storage;
  const Job& job;
  typename Job::partial open = {};
  value carried = {};  ///< what was open before this window

  IMPEL_DEVICE void clear() {}
  IMPEL_DEVICE void flag(uint32_t) {}

  /// The places before `low` hold zeros.
  IMPEL_DEVICE void take(const typename Job::pack (&items)[packs], int64_t, uint32_t low, uint32_t high,
                         uint32_t last_end, bool) {
    record& own = storage.records[simt::lane()];
    uint32_t sums[2 * packs], total = 0;
    IMPEL_UNROLL
    for (int i = 0; i < 4 * packs; ++i) {
      if (i % 2 == 0) sums[i / 2] = total;
      total = simt::add_parts<item>(items[i / 4].bits.word[i % 4], total);
    }
    const plus<> add;
    const uint32_t before = detail::scan_lanes(add, total, 0) - total;
    IMPEL_UNROLL
    for (uint32_t& sum : sums) sum += before;
    IMPEL_UNROLL
    for (int i = 0; i < packs; ++i) simt::store_words<4>(own.words + 4 * i, items[i].bits.word);
    IMPEL_UNROLL
    for (int i = 0; i < 2 * packs; i += 4) simt::store_words<4>(own.sums + i, sums + i);
    simt::sync_warp();
    carried = open.filled ? open.value : value{};
    open = {between(last_end, high, last_end == low), true};
  }

  IMPEL_DEVICE value between(uint32_t begin, uint32_t end, bool first) const {
    const auto within = value(detail::working_t<item, plus<>>(sum_before(end) - sum_before(begin)));
    return first ? job.combine(carried, within) : within;
  }

  IMPEL_DEVICE value tail(uint32_t) const { return open.value; }

 private:
  IMPEL_DEVICE uint32_t sum_before(uint32_t place) const {
    const uint32_t last = detail::most<uint32_t>(place * sizeof(item), 1) - 1, pair = last / 8 % (2 * packs);
    const record& holder = storage.records[last / (16 * packs)];
    detail::words<8> bits;
    simt::load_words<2>(bits.word, holder.words + 2 * pair);
    // Later items are shifted out.
    const uint64_t kept = detail::bits_as<uint64_t>(bits) << (~last % 8 * 8);
    const uint32_t sum =
        simt::add_parts<item>(uint32_t(kept), simt::add_parts<item>(kept >> 32, holder.sums[pair]));
    return place > 0 ? sum : 0;
  }
};

}  // namespace impel::gpu
