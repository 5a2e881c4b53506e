// How a top-k shares out its rows.
#pragma once

#include <impel/gpu/tuning.hpp>

namespace impel::gpu {

struct top_k_plan {
  int capacity;     ///< the entries that a block's shared memory holds, or 0 if k is too large for that
  int parts;        ///< blocks that take the tiles of a row in turn
  int kept;         ///< the entries that each hands on
  int head;         ///< those of them that are always read
  bool pooled;      ///< they tell each other their bounds
  uint32_t stride;  ///< items between tiles that a block visits one after the other
  uint32_t cycle;   ///< items in a row, rounded up to as many tiles for each part
};

/// Longer rows would make `cycle` wrap.
inline constexpr int64_t longest_streamed_row = 0xff00'0000;

inline top_k_plan plan_top_k(const device_facts& device, int threads, size_t fixed_bytes, size_t entry_bytes,
                             int64_t rows, int64_t length, int64_t k, bool often_tied) {
  const int tile_size = threads * tuning::top_k_items(entry_bytes);
  const int room = static_cast<int>((device.shared_bytes - fixed_bytes) / entry_bytes) & -64;
  const int capacity = detail::least(tile_size * 5 / 2, room);
  // A thinned list leaves room for another tile, and for the copy that a sort needs.
  if (k > length || length > longest_streamed_row ||
      k + k / 4 > detail::least(capacity - tile_size, capacity / 2))
    return {};

  const int64_t tiles = detail::ceil_div(length, tile_size);
  const int most_parts =
      threads == 32 ? 1 : detail::least(device.resident_blocks(threads, 1024 / threads), threads);
  const auto turns = static_cast<int>(detail::ceil_div(tiles, detail::most<int64_t>(most_parts / rows, 1)));
  const auto parts = static_cast<int>(detail::ceil_div(tiles, turns));

  // Of keys in random order, a part seldom has more than its share of the best plus four deviations. Ties
  // favour the first parts.
  int64_t margin = 0;
  while (margin * margin * parts < 16 * k) ++margin;
  const auto head = static_cast<int>(detail::least((k / parts + margin + 3) << often_tied, k));

  // With steps of the golden ratio, few tiles of a sorted row beat all that came before.
  int step = detail::most(static_cast<int>(turns * 0.618), 1);
  while (detail::common_divisor(step, turns) != 1) ++step;
  const auto round = static_cast<uint32_t>(parts * tile_size);
  const bool long_parts = turns > tuning::top_k_reread_tiles;
  return {capacity,
          parts,
          long_parts ? static_cast<int>(k) : head,
          head,
          long_parts && parts >= tuning::min_pooled_parts,
          step * round,
          turns * round};
}

}  // namespace impel::gpu
