#pragma once

#include <thrust/detail/config.h>

#include <bit>
#include <cstddef>

IMPEL_THRUST_BEGIN
namespace mr {

/// A pool cuts chunks of upstream memory into blocks, whose sizes are powers of two.
struct pool_options {
  std::size_t min_blocks_per_chunk;
  std::size_t min_bytes_per_chunk;
  std::size_t max_blocks_per_chunk;
  std::size_t max_bytes_per_chunk;
  std::size_t smallest_block_size;
  std::size_t largest_block_size;
  std::size_t alignment;
  /// Whether to keep freed memory that was too large, or too aligned, for a block.
  bool cache_oversized;
  /// Such memory serves a request that it exceeds by less than these factors.
  std::size_t cached_size_cutoff_factor;
  std::size_t cached_alignment_cutoff_factor;

  bool validate() const {
    return std::has_single_bit(smallest_block_size) && std::has_single_bit(largest_block_size) &&
           std::popcount(alignment) <= 1 && alignment <= smallest_block_size &&
           smallest_block_size <= largest_block_size && max_blocks_per_chunk > 0 &&
           min_blocks_per_chunk <= max_blocks_per_chunk && min_bytes_per_chunk <= max_bytes_per_chunk &&
           min_blocks_per_chunk <= max_bytes_per_chunk / largest_block_size &&
           min_bytes_per_chunk / smallest_block_size <= max_blocks_per_chunk;
  }
};

}  // namespace mr
IMPEL_THRUST_END
