// A random permutation that needs no memory.
#pragma once

#include <impel/random/distributions.hpp>

namespace impel {

/// Maps the indices below `size` one to one onto themselves. An index is a cell of a grid with about `size`
/// cells, and each round moves its row by a hash of its column, and then its column by a hash of its row.
class random_permutation {
 public:
  template <class Generator>
    requires random_generator<lib::remove_reference_t<Generator>>
  IMPEL_HOST_DEVICE random_permutation(int64_t size, Generator&& generator)
      : size_(size),
        key_(detail::random_bits<64>(generator)),
        column_bits_(detail::most(detail::ceil_log2(size) / 2, 2)) {
    // Even sides make odd permutations possible. A round leaves a trace about as often as two hashes collide.
    rows_ = static_cast<uint32_t>(detail::most<int64_t>((((size - 1) >> column_bits_) + 2) & -2, 4));
    rounds_ = detail::most(32 / column_bits_, 3);
  }

  IMPEL_HOST_DEVICE int64_t size() const { return size_; }

  /// A result beyond `size` goes through again, which ends at the latest back at `index`.
  IMPEL_HOST_DEVICE int64_t operator()(int64_t index) const {
    const uint32_t columns = detail::low_bits(column_bits_);
    auto row = static_cast<uint32_t>(index >> column_bits_), column = static_cast<uint32_t>(index) & columns;
    do {
      uint64_t key = key_;
      for (int round = 0; round < rounds_; ++round) {
        const auto step = static_cast<uint32_t>(uint64_t{hash(key, column)} * rows_ >> 32);
        row = row < rows_ - step ? row + step : row - (rows_ - step);
        column = (column + hash(key, row)) & columns;
      }
      index = int64_t{row} << column_bits_ | column;
    } while (index >= size_);
    return index;
  }

 private:
  /// Also moves on to the next key.
  IMPEL_HOST_DEVICE static uint32_t hash(uint64_t& key, uint32_t x) {
    constexpr uint64_t odd = 0xd6e8'feb8'6659'fd93;
    uint64_t mixed = (key += 0x9e37'79b9'7f4a'7c15) ^ x;
    mixed = (mixed ^ mixed >> 32) * odd;
    return static_cast<uint32_t>((mixed ^ mixed >> 32) * odd >> 32);
  }

  int64_t size_;
  uint64_t key_;
  int column_bits_;
  uint32_t rows_;
  int rounds_;
};

}  // namespace impel
