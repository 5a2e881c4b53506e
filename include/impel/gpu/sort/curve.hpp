// Bends a ruler to a distribution that is smooth but far from even, such as that of most floats.
#pragma once

#include <impel/gpu/sort/tags.hpp>

namespace impel::gpu {

/// Maps the `cells` of a fine ruler to buckets, by straight pieces. A higher cell never gets a lower bucket.
struct curve {
  static constexpr int pieces = 2 * tuning::sort_threads;
  static constexpr int step_bits = 8;
  static constexpr int cells = pieces << step_bits;

  /// Where each begins, above how much it rises. Both are in 64ths of a bucket.
  uint32_t piece[pieces];

  IMPEL_DEVICE uint32_t bucket(uint32_t cell) const {
    const uint32_t own = piece[cell >> step_bits];
    // The low half of `own` adds less than one step would.
    return (own + (own & 0xffff) * (cell << (16 - step_bits) & 0xffff)) >> (16 + 6);
  }

  /// A block calls.
  IMPEL_DEVICE static void copy(uint32_t* to, const uint32_t* from) {
    const int i = simt::thread_index();
    const uint32_t first = from[i], second = from[pieces / 2 + i];
    to[i] = first, to[pieces / 2 + i] = second;
  }

  /// A block gives each of `buckets` an equal share of a sample, whose cells are dealt by `rows`. It ends
  /// with a barrier.
  template <int Rows>
  IMPEL_DEVICE void fit(const detail::warp_rows<Rows>& rows, const uint32_t (&sample)[Rows], int buckets,
                        uint32_t* totals) {
    uint32_t* const own = piece + 2 * simt::thread_index();
    own[0] = own[1] = 0;
    simt::sync_block();
    rows.each([&](int row, int) { simt::add(piece + (sample[row] >> step_bits), 1); });
    simt::sync_block();
    const uint32_t before = detail::sum_threads<pieces / 2>(totals, own[0] + own[1]).before;
    const auto height = [&](uint32_t samples) { return samples * (64 * buckets - 1) / rows.size; };
    const uint32_t low = height(before), middle = height(before + own[0]);
    own[1] = middle << 16 | (height(before + own[0] + own[1]) - middle);
    own[0] = low << 16 | (middle - low);
    simt::sync_block();
  }
};

}  // namespace impel::gpu
