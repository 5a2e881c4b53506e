// How a sort in one wave of blocks cuts its input.
#pragma once

#include <impel/gpu/tuning.hpp>

namespace impel::gpu {

struct wave_plan {
  int buckets = 0;   ///< a power of two, or none where the input is too long
  int capacity = 0;  ///< the items that a block holds
  int samples = 0;
  int tiles = 0;  ///< none where one block sorts it all
  int tile_size = 0;
};

/// The shared memory that depends on a block's capacity.
struct wave_bytes {
  int held;     ///< for each item
  int sorting;  ///< more for each, while it is sorted
  int dealing;  ///< in place of those, for a whole tile

  IMPEL_HOST_DEVICE constexpr int of(int capacity) const {
    return capacity * held + detail::most(capacity * sorting, dealing);
  }
  constexpr int capacity_in(int room) const {
    return detail::least(room / (held + sorting), (room - dealing) / held) & -64;
  }
};

enum class wave_order { by_comparison, by_few_ranks, by_ranks };

/// A block can hold `room` items. Up to `on_chip` items must do without scratch memory.
inline wave_plan plan_wave(const device_facts& device, int room, int on_chip, int64_t size,
                           wave_order order) {
  const int blocks = detail::least(device.multiprocessors, tuning::most_wave_buckets);
  // The level kernel catches up sooner where it compares keys, or takes at most two digits.
  const int rows = order == wave_order::by_ranks ? tuning::wave_rows : tuning::wave_rows / 2;
  const int longest_tile = detail::least(room, tuning::wave_threads * rows);
  if (device.threads_per_multiprocessor < tuning::wave_threads || size > int64_t{blocks} * longest_tile)
    return {};
  const int items = static_cast<int>(size);
  if (items <= detail::least(room, tuning::lone_wave_items)) return {1, detail::round_up(items, 64)};
  if (items <= on_chip) return {};

  const int tile_size =
      detail::most(detail::ceil_div(items, blocks), detail::least(tuning::least_wave_share, room));
  const int at_once = detail::floor_pow2(blocks);
  // Comparisons take too long for a second round of buckets.
  for (int buckets = detail::clamp(detail::floor_pow2(items / tuning::least_wave_share), 2, at_once);
       buckets <= (order == wave_order::by_comparison ? at_once : tuning::most_wave_buckets); buckets *= 2) {
    const int mean = detail::ceil_div(items, buckets);
    // More samples for each bucket take longer to sort, but let fuller buckets fit.
    for (int each = mean <= 2 * tuning::least_wave_share ? 4 : 8; each <= 16; each *= 2) {
      const int longest = mean * (9 + each * 7 / 4) / each;  // of all but one bucket in 10,000
      const int needed = detail::most(detail::least(longest, items), detail::most(tile_size, each * buckets));
      if (needed > room) continue;
      return {buckets, detail::least(detail::round_up(3 * needed / 2, 64), room), each * buckets,
              detail::ceil_div(items, tile_size), tile_size};
    }
  }
  return {};
}

}  // namespace impel::gpu
