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

#ifndef LAB
#define LAB(name, usual) (usual)
#endif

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

/// A block can have up to `room` items.
inline wave_plan plan_wave(const device_facts& device, int room, int64_t size) {
  constexpr int threads = tuning::wave_threads, most = tuning::most_wave_buckets;
  const int blocks = detail::least(device.multiprocessors, most);
  const int longest_tile = detail::least(room, threads * tuning::wave_rows);
  if (device.threads_per_multiprocessor < threads || size > int64_t{blocks} * longest_tile || LAB("OFF", 0)) return {};
  const int items = static_cast<int>(size);
  if (items <= detail::least(room, LAB("ALONE", 4096))) return {1, detail::round_up(items, 64)};

  const int tile_size = detail::most(detail::ceil_div(items, blocks), detail::least(LAB("TILE", 256), room));
  const int tiles = detail::ceil_div(items, tile_size);
  const int fewest = detail::clamp(detail::floor_pow2(items / LAB("BUCKET", 256)), 2, detail::floor_pow2(blocks));
  for (int buckets = fewest; buckets <= most; buckets *= 2) {
    const int mean = detail::ceil_div(items, buckets);
    if (buckets < most && mean > LAB("MEAN", 8192)) continue;
    for (int each = mean > LAB("MANY", 1024) ? LAB("EACH2", 16) : LAB("EACH", 8); each <= 16; each *= 2) {
      // Fewer than one bucket in 10,000 is longer.
      const int longest = detail::least(mean * (9 + each * 7 / 4) / each, items);
      const int least_room = detail::most(detail::most(longest, tile_size), each * buckets);
      if (least_room <= room) return {buckets, detail::least(detail::round_up(3 * least_room / 2, 64), room), each * buckets, tiles, tile_size};
    }
  }
  return {};
}

}  // namespace impel::gpu
