// The numbers that shape the kernels, apart from their logic. They are chosen for Hopper.
#pragma once

#include <impel/core/bits.hpp>

namespace impel::gpu {

/// What a plan knows about the device.
struct device_facts {
  int multiprocessors;
  int threads_per_multiprocessor;
  int shared_bytes;  ///< the most that one block can have

  constexpr int resident_blocks(int threads, int wanted_each) const {
    return multiprocessors * detail::clamp(threads_per_multiprocessor / threads, 1, wanted_each);
  }
};

namespace tuning {

/// Every reduction kernel but the one for short rows has blocks of this size.
inline constexpr int threads = 256;
inline constexpr int warps = threads / 32;

/// The bytes that a lane has in flight from global memory.
inline constexpr int lane_bytes = 64;

/// Wide accumulators need more registers, and so leave room for fewer blocks.
IMPEL_HOST_DEVICE constexpr int fold_blocks(size_t accumulator_bytes) {
  return accumulator_bytes <= 32 ? 4 : accumulator_bytes <= 64 ? 2 : 1;
}
IMPEL_HOST_DEVICE constexpr int merge_blocks(size_t accumulator_bytes) {
  return accumulator_bytes <= 8 ? 4 : 2;
}

/// Rows get enough warps to fill the device this many times, up to a block each.
inline constexpr int fold_waves = 8;
/// After this many waves of blocks, a thin last one hardly matters.
inline constexpr int even_waves = 5;
/// A row is cut finer than one wave needs only into blocks of at least this size.
inline constexpr int min_extra_block_bytes = 96 * 1024;
/// A row up to this long stays in one block: a second would cost more in handing over than it saves.
inline constexpr int single_block_bytes = 48 * 1024;
inline constexpr int min_warp_bytes = 2048;

/// Rows up to this long are reduced from a tile in shared memory.
inline constexpr int short_row_bytes = 4096;
inline constexpr int tile_bytes = 16 * 1024;
inline constexpr int tile_threads = 128;

/// Larger items and accumulators are never staged in shared memory.
inline constexpr size_t max_staged_bytes = 64;

/// Up to this many listed segments for each multiprocessor, every block can afford to look at them all.
inline constexpr int few_segments = 64;
/// Few segments over an input this short are not worth balancing.
inline constexpr int unbalanced_bytes = 128 * 1024;
/// Balancing takes as long as a warp needs for this many bytes, and twice that where segments have gaps.
inline constexpr int balancing_cost_bytes = 16 * 1024;
/// A segment costs as much time as this many bytes of items.
inline constexpr int segment_cost_bytes = 16;

/// The bytes that a lane of the map engine moves.
inline constexpr int map_lane_bytes = 32;

/// The shared memory in which a tile of the chain engine waits for those before it.
inline constexpr int chain_tile_bytes = 44 * 1024;
/// The most that a warp's part takes of that, and that a lane's run takes of registers.
inline constexpr int chain_part_bytes = chain_tile_bytes / warps - 128;
inline constexpr int chain_register_bytes = 80;
inline constexpr int longest_chain_run = 48;
/// An iterator with no arrays may read memory all the same, in more accesses the further apart its lanes are.
inline constexpr int unstaged_run_bytes = 48;
/// Tiles are prefetched this share of a wave ahead. From further, they would leave the cache unread.
inline constexpr int prefetch_share = 4;
inline constexpr size_t max_chained_bytes = 512;
IMPEL_HOST_DEVICE constexpr int chain_threads(size_t item_bytes) { return item_bytes <= 128 ? threads : 64; }
IMPEL_HOST_DEVICE constexpr int chain_blocks(size_t item_bytes) {
  return item_bytes <= 8 ? 5 : item_bytes <= 16 ? 4 : item_bytes <= 64 ? 2 : 1;
}
/// Up to this many segments get a warp or a block each, if none takes that more than so many rounds.
inline constexpr int most_short_segments = 2048;
inline constexpr int warp_segment_rounds = 8;
inline constexpr int block_segment_rounds = 4;
/// The segments that a block of a scan checks, where they outnumber the items.
inline constexpr int checked_per_block = 8192;

/// The bytes of registers in which a thread of the merge engine keeps its results.
IMPEL_HOST_DEVICE constexpr int merge_lane_bytes(bool has_values) { return has_values ? 112 : 124; }
/// Up to this many waves of merging blocks find their own cuts.
inline constexpr int self_cutting_waves = 2;

inline constexpr int search_tree_bytes = 16 * 1024;
/// A node of an index is one sector, or two where that saves a level.
inline constexpr int search_node_bytes = 32;
/// Needles whose neighbours' places are this close are looked for between them.
inline constexpr uint64_t near_items = 256;

/// Up to this many blocks read the same samples, each for a slice of the bins.
inline constexpr int most_slices = 4;
/// The samples that a lane of the count engine holds at once.
inline constexpr int count_lane_items = 32;
/// A block of it asks for the tile that it will count after this many more.
inline constexpr int count_prefetch_tiles = 2;
/// An input that gives half of the multiprocessors at most this many samples each is cut into such tiles.
inline constexpr int small_count_tile = 4096;
/// Up to this many cells, the last block to finish writes the results.
inline constexpr int cells_of_last_block = 4000;
/// The tiles after which a block empties its cache of bins.
inline constexpr int cached_tiles = 16;

/// A buffer of a batch costs as much time as this many bytes.
inline constexpr int buffer_cost_bytes = 32;
/// From this size on, a whole warp copies one buffer.
inline constexpr int long_buffer_bytes = 512;
inline constexpr int most_piece_bytes = 8 * 1024;

inline constexpr int sort_threads = 512;
/// Larger keys and values are sorted through their indices.
inline constexpr size_t max_key_bytes = 64;
inline constexpr size_t max_value_bytes = 16;
/// From this many bytes on, the arrays of a zip are gathered one at a time.
inline constexpr size_t cached_gather_bytes = 64 << 20;
/// The items that a thread holds, in up to 32 registers.
IMPEL_HOST_DEVICE constexpr int sort_rows(size_t item_bytes) {
  return detail::least(detail::floor_pow2(static_cast<int>(128 / item_bytes)), 16);
}
/// Two blocks share a multiprocessor that has this much shared memory for one.
inline constexpr int roomy_shared_bytes = 160 * 1024;
/// Hopper's largest setting that leaves the L1 cache more than 28 KiB.
inline constexpr int partition_shared_bytes = 195 * 1024;
/// With fewer buckets, lanes collide on their counters.
inline constexpr int min_buckets = 32;
inline constexpr int samples_per_bucket = 16;
/// Buckets aim at this many eighths of what fits on chip, so that few come out too large.
inline constexpr int bucket_eighths = 5;
inline constexpr int snug_bucket_eighths = 7;
/// Where one bucket that is too large would double the levels.
inline constexpr int safe_bucket_eighths = 3;
/// Wider digits make a pass's runs so short that another pass is quicker.
inline constexpr int most_pass_bits = 8;
/// From this many pairs on, a level has no more buckets than such a digit. Each block has a line open in each
/// bucket of both arrays, and the L2 cache drops too many of them before the next tile completes them.
inline constexpr int many_pairs = 7 << 26;
inline constexpr int many_pairs_of_few_ranks = 1 << 25;
/// In a sort of up to this many, crowded wide ranks are merged with no second try by cells.
inline constexpr int hurried_items = 3 << 19;
/// Floats that span fewer exponents are not searched for a gap around zero.
inline constexpr int gapless_exponents = 48;
/// The gap ends this far below the least of a sample.
inline constexpr int unsampled_exponents = 6;
inline constexpr int min_bucket_items = 1024;
inline constexpr int min_chunk_items = 2048;
/// The items of short segments are compared in pairs where that takes this many steps for each item, or, in a
/// window of up to two items for each thread, this many for each thread.
inline constexpr int compared_each = 4;
inline constexpr int compared_in_turn = 64;
/// The steps for each item that still pay where cells have failed to part their ranks.
inline constexpr int crowded_compared_each = 24;
/// From this many segments on, the length of a window is nearly certain.
inline constexpr int many_segments = 512;
/// A bucket that is in order is copied as up to this many windows, which spares it the phases of a level.
inline constexpr int most_copied_windows = 256;
/// A top-k drops keys unranked where it wants up to this share of a piece, and must keep up to twice that.
inline constexpr int sieved_share = 8;
/// From this many keys of one or two bytes on, they are counted and written anew.
inline constexpr int counting_sort_items = 8193;
/// The tables of 2^16 counts that such a sort may take, however few its keys.
inline constexpr int spare_count_tables = 16;
/// A block counts this many tiles of integers that are close together sooner than the device partitions them.
inline constexpr int dense_tiles = 4;
/// A sort compares all pairs where a multiprocessor gets up to this many. Against a sort by bits that needs
/// no check of segments, only a quarter of that pays.
inline constexpr int pairs_each = 512 << 10;
/// The items and segments that it takes where every block reads all segments, or the last one all items.
inline constexpr int most_paired_items = 8192;

/// A sort in one wave has a block of this size on each multiprocessor, and up to so many buckets.
inline constexpr int wave_threads = 1024;
inline constexpr int most_wave_buckets = 256;
/// A tile of it has up to this many items for each thread.
inline constexpr int wave_rows = 8;
/// Up to this many items, one block is quicker than two phases. Tiles and buckets have at least the second
/// number.
inline constexpr int lone_wave_items = 2048;
inline constexpr int least_wave_share = 256;
/// With more items in one cell, splitters are quicker than comparing each with each.
inline constexpr int fullest_wave_cell = 64;

inline constexpr int top_k_threads = 512;
/// The keys that a thread of a top-k looks at in one step.
IMPEL_HOST_DEVICE constexpr int top_k_items(size_t entry_bytes) { return static_cast<int>(64 / entry_bytes); }
/// The tiles that a block has on their way into the cache.
inline constexpr int top_k_prefetched = 2;
/// A part of a row up to this many tiles is read again if need be. A longer one keeps all of its top k.
inline constexpr int top_k_reread_tiles = 4;
/// From this many long parts of a row on, they tell each other their bounds.
inline constexpr int min_pooled_parts = 8;
/// With more entries in one cell, splitters are quicker than comparing each with each.
inline constexpr int fullest_top_k_cell = 128;
/// A warp gets through this many items in the time that a multiprocessor's blocks need for a short row.
inline constexpr int warp_row_items = 512;
/// A top-k streams through rows at least this long.
inline constexpr int min_streamed_row = 2048;
/// With this many rows for each multiprocessor, a top-k gives each a warp, unless a sort of all is quicker.
inline constexpr int many_rows = 12;
inline constexpr int min_warp_row = 64;

}  // namespace tuning
}  // namespace impel::gpu
