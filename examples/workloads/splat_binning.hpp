// Gaussian splatting lists, for each tile of the screen, the splats that touch it from near to far. The
// renderer's own kernel, which writes a key for each touch between the two steps, is left out.
#pragma once

#include <bit>
#include <impel/scan.hpp>
#include <impel/sort.hpp>

#include "serial.hpp"

namespace workloads {

struct splat_binning {
  static constexpr int tiles = 120 * 68;
  static constexpr int key_bits = 13 + 32;

  impel::device_vector<uint32_t> counts, offsets;    ///< of the tiles that each splat touches
  impel::device_vector<uint64_t> keys, sorted_keys;  ///< a tile, above the bits of a depth
  impel::device_vector<uint32_t> splats, sorted_splats;

  void run(const auto& policy) {
    impel::exclusive_scan(policy, counts, offsets);
    impel::sort_by_key_copy(policy, keys, splats, sorted_keys, sorted_splats, impel::by_bits{0, key_bits});
  }

  /// A splat touches 8/3 tiles on average.
  splat_binning(int size, std::mt19937_64& random) : offsets(size) {
    std::geometric_distribution<uint32_t> touches(3.0 / 11);
    std::lognormal_distribution<float> depths(1.5F, 0.8F);
    std::vector<uint32_t> all_counts(size), all_splats;
    std::vector<uint64_t> all_keys;
    for (int splat = 0; splat < size; ++splat) {
      const uint64_t first = random() % tiles, depth = std::bit_cast<uint32_t>(depths(random));
      all_counts[splat] = touches(random);
      for (uint32_t i = 0; i < all_counts[splat]; ++i) {
        all_keys.push_back((first + i) % tiles << 32 | depth);
        all_splats.push_back(splat);
      }
    }
    counts = all_counts, keys = all_keys, splats = all_splats;
    sorted_keys.resize(keys.size()), sorted_splats.resize(keys.size());
  }

  auto results() const {
    return std::tuple(offsets.to_host(), sorted_keys.to_host(), sorted_splats.to_host());
  }

  auto expected() const {
    std::vector<uint32_t> sums = counts.to_host();
    std::exclusive_scan(sums.begin(), sums.end(), sums.begin(), 0U);
    const std::vector<int> order = stable_order(keys.to_host());
    return std::tuple(sums, picked(keys.to_host(), order), picked(splats.to_host(), order));
  }
};

}  // namespace workloads
