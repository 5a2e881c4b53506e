// The sizes that shape a sort, and the room that its lists of work can need.
#pragma once

#include <impel/core/steps.hpp>
#include <impel/gpu/tuning.hpp>

namespace impel::gpu {

struct on_chip_plan {
  int capacity;  ///< the items that a block sorts at once
  int most_capacity;
  int resident_blocks;
};

/// A block has `fixed_bytes` of shared memory, and then its items. What it leaves is the L1 cache, which
/// limits the loads in flight. So it takes less than it could for a `whole_input` that has to be partitioned
/// anyway.
inline on_chip_plan plan_on_chip(const device_facts& device, size_t fixed_bytes, size_t item_bytes,
                                 int64_t whole_input) {
  const int sharing = device.shared_bytes >= tuning::roomy_shared_bytes ? 2 : 1;
  const auto capacity_in = [&](int shared_bytes) {
    // Each block but the first costs the multiprocessor 1 KiB.
    const int room = (shared_bytes + 1024) / sharing - 1024 - static_cast<int>(fixed_bytes);
    const int part = 32 * tuning::sort_rows(item_bytes);
    return detail::least(room / static_cast<int>(item_bytes) / part, tuning::sort_threads / 32) * part;
  };
  const int most = capacity_in(device.shared_bytes);
  return {whole_input <= most
              ? most
              : capacity_in(detail::least(device.shared_bytes, tuning::partition_shared_bytes)),
          most, device.resident_blocks(tuning::sort_threads, sharing)};
}

struct sort_plan {
  /// The counts of so many chunks are also summed, which shortens the way to a chunk's offsets.
  static constexpr int chunks_per_group = 32;
  /// Keeps that sum within 32 bits.
  static constexpr int64_t longest_chunk = 1 << 25;
  /// What a chunk can need, for the buckets of one level or for all digits.
  static constexpr int counts_per_chunk = 4 << tuning::most_pass_bits;

  /// A curve takes the room of this many counts, which is too much for each of many short pieces.
  static constexpr int curve_counts = 2 * tuning::sort_threads;
  static constexpr int tiles_per_curve = 32;
  static constexpr int spare_curves = 256;

  int capacity;
  int target;       ///< the items that a bucket should have
  int group_shift;  ///< buckets or segments that begin in the same 2^`group_shift` places are sorted together
  int most_buckets;
  int64_t chunk_size;
  int64_t fine_chunk_size;      ///< for pieces of uneven sizes, whose chunks cannot all be alike
  int64_t longest_dense_piece;  ///< that one block may count by itself
  int64_t blocks;

  /// The fewest that reach `target` in the fewest levels.
  IMPEL_HOST_DEVICE int buckets_for(int64_t size) const {
    const int64_t needed = detail::ceil_div(size, target);
    const int fewest = detail::least(tuning::min_buckets, most_buckets);
    if (needed <= most_buckets) return detail::most(static_cast<int>(needed), fewest);
    return detail::first_where(fewest, most_buckets, [&](int tried) {
      int64_t reach = tried;
      for (int64_t most = most_buckets; most < needed; most *= most_buckets) reach *= tried;
      return reach >= needed;
    });
  }

  /// Fewer than those `buckets` where they are the last and many, so that they nearly fill their windows.
  IMPEL_HOST_DEVICE int snug_buckets(int64_t size, int buckets) const {
    const int64_t fewer = detail::ceil_div(size, capacity * tuning::snug_bucket_eighths / 8);
    return fewer >= 2 * tuning::min_buckets && fewer < buckets ? static_cast<int>(fewer) : buckets;
  }

  /// For the last `buckets` of a piece, where a sample bounds them and one that comes out too long costs
  /// another level. The fuller they are, the more samples each needs. It is 0 where the usual number must do.
  IMPEL_HOST_DEVICE int close_samples(int64_t size, int buckets) const {
    const int eighth = buckets * capacity / 8,
              wanted = (size <= 4 * eighth ? 2 : 4) * tuning::samples_per_bucket * buckets;
    return size > 3 * eighth && size <= 8 * eighth && wanted <= capacity * 3 / 4 ? wanted : 0;
  }

  /// More than those `buckets` where they are the last, for a curve whose errors no sample shows.
  IMPEL_HOST_DEVICE int safe_buckets(int64_t size, int buckets) const {
    const int64_t more = detail::ceil_div(size, capacity * tuning::safe_bucket_eighths / 8);
    return size > int64_t{buckets} * capacity
               ? buckets
               : static_cast<int>(detail::clamp<int64_t>(more, buckets, most_buckets));
  }

  /// The buckets that a piece of a larger sort may take.
  IMPEL_HOST_DEVICE int bucket_limit(int64_t size) const {
    return static_cast<int>(
        detail::least<int64_t>(tuning::min_buckets + 2 + 2 * size / target, most_buckets));
  }

  IMPEL_HOST_DEVICE bool may_bend(int piece, int64_t size) const {
    return piece < spare_curves || size >= tiles_per_curve * capacity;
  }

  IMPEL_HOST_DEVICE int chunks_for(int64_t size, bool fine) const {
    return static_cast<int>(detail::most<int64_t>(size / (fine ? fine_chunk_size : chunk_size), 1));
  }

  /// Of a piece's `count_table`.
  IMPEL_HOST_DEVICE static int table_rows(int chunks) {
    return detail::ceil_div(chunks, chunks_per_group) + chunks;
  }

  // What one level of a sort of `size` items can have at most.
  int64_t pieces(int64_t size) const { return size / capacity; }
  int64_t windows(int64_t size) const { return 3 * (size >> group_shift); }
  int64_t chunks(int64_t size) const { return pieces(size) + size / fine_chunk_size; }
  int64_t buckets(int64_t size) const {
    return (tuning::min_buckets + 2) * pieces(size) + 2 * size / target + tuning::sort_threads;
  }
  int64_t counts(int64_t size) const {
    const int64_t more_chunks = size / fine_chunk_size;
    return 2 * buckets(size) + counts_per_chunk * (more_chunks + more_chunks / chunks_per_group + 1) +
           curve_counts * (pieces(size) / tiles_per_curve + detail::least(pieces(size), spare_curves));
  }
};

/// Skewed keys may be sorted from the low end instead, which takes the same time for any distribution.
struct digit_plan {
  int passes = 0;  ///< none where that will not do
  int width = 0;
};

/// An odd number of passes begins by writing the output, which must be `apart` from the input.
inline digit_plan plan_digits(const sort_plan& plan, int rank_bits, bool apart) {
  const int widest = detail::least(detail::ceil_log2(plan.most_buckets), tuning::most_pass_bits);
  const int passes = detail::round_up(detail::ceil_div(detail::most(rank_bits, 1), widest), apart ? 1 : 2);
  return {passes, detail::ceil_div(rank_bits, passes)};
}

inline sort_plan plan_sort(on_chip_plan chip, int64_t size, int most_buckets) {
  const int64_t share = size / chip.resident_blocks;
  // A small input gets small buckets, so that all blocks have one to sort.
  const auto target =
      static_cast<int>(detail::least<int64_t>(detail::most<int64_t>(share + 1, tuning::min_bucket_items),
                                              chip.capacity * tuning::bucket_eighths / 8));
  const int64_t waves = detail::clamp<int64_t>(share / (8 * chip.capacity), 1, 4);
  const int64_t chunk = detail::clamp<int64_t>(
      share / waves, detail::least(tuning::min_chunk_items, chip.capacity), sort_plan::longest_chunk);
  return {chip.capacity,
          target,
          detail::ceil_log2(detail::floor_pow2(detail::least(chip.capacity / 2, target))),
          detail::least(most_buckets, detail::floor_pow2(chip.capacity / 4)),
          chunk,
          detail::least(chunk, detail::most<int64_t>(share / 4, chip.capacity)),
          detail::clamp<int64_t>(2 * share, tuning::dense_tiles * chip.capacity, 1 << 30),
          detail::least<int64_t>(detail::ceil_div(size, target), chip.resident_blocks)};
}

}  // namespace impel::gpu
