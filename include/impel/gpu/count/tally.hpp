// What the count engine keeps in a cell. All tallies are of integers, so the order of the atomics never
// shows.
#pragma once

#include <impel/core/count_job.hpp>
#include <impel/simt/machine.hpp>

namespace impel::gpu {

/// Adds to an integer of several `Word`s. Whoever makes a word wrap carries into the next.
template <class Word, class Wide>
IMPEL_DEVICE void add_in_words(Wide* cell, Wide amount) {
  if constexpr (same<Wide, Word>) {
    simt::add(cell, amount);
  } else {
    IMPEL_UNROLL
    for (size_t i = 0; i * sizeof(Word) < sizeof(Wide); ++i) {
      const auto part = static_cast<Word>(amount);
      amount >>= 8 * sizeof(Word);
      if (part != 0) amount += Word(simt::add(reinterpret_cast<Word*>(cell) + i, part) + part) < part;
    }
  }
}

/// A block's `own` cells are in shared memory, whose atomics have 32 bits.
template <class Own, class Total>
struct adding_tally {
  using own = Own;
  using total = Total;

  IMPEL_DEVICE static void to_block(Own* cell, Own amount) { gpu::add_in_words<uint32_t>(cell, amount); }
  IMPEL_DEVICE static void to_grid(Total* cell, Total amount) { gpu::add_in_words<uint64_t>(cell, amount); }
  IMPEL_DEVICE static Own join(Own a, Own b) { return a + b; }
};

struct count_tally : adding_tally<uint32_t, uint64_t> {
  IMPEL_DEVICE static uint32_t amount(uint32_t, uint32_t times = 1) { return times; }
  IMPEL_DEVICE static uint64_t finish(int64_t, uint64_t sum) { return sum; }
};

template <class Weight>
struct integer_tally : adding_tally<uint64_t, uint64_t> {
  IMPEL_DEVICE static uint64_t amount(uint32_t, Weight weight) { return static_cast<uint64_t>(weight); }
  IMPEL_DEVICE static auto finish(int64_t, uint64_t sum) { return detail::as_sum<Weight>(sum); }
};

/// Float weights take two passes. The first finds each cell's highest exponent.
struct exponent_tally {
  using own = uint32_t;
  using total = uint32_t;

  template <class Weight>
  IMPEL_DEVICE static uint32_t amount(uint32_t, const Weight& weight) {
    return detail::most<uint32_t>(detail::bits_as<uint64_t>(detail::convert<double>(weight)) >> 52 & 0x7ff,
                                  1);
  }
  IMPEL_DEVICE static void to_block(uint32_t* cell, uint32_t exponent) { simt::raise(cell, exponent); }
  IMPEL_DEVICE static void to_grid(uint32_t* cell, uint32_t exponent) { simt::raise(cell, exponent); }
  IMPEL_DEVICE static uint32_t join(uint32_t a, uint32_t b) { return detail::most(a, b); }
};

/// The second adds in fixed point, with 32 bits below those of the cell's largest weight and room for 2^42
/// such.
struct fixed_point_tally : adding_tally<detail::uint128, detail::uint128> {
  static constexpr int spare_bits = 32;
  static constexpr int not_finite = 0x7ff;

  uint32_t* exponents;

  template <class Weight>
  IMPEL_DEVICE total amount(uint32_t cell, const Weight& weight) const {
    const auto bits = detail::bits_as<uint64_t>(detail::convert<double>(weight));
    const int top = static_cast<int>(exponents[cell]), exponent = static_cast<int>(bits >> 52 & 0x7ff);
    const uint64_t fraction = bits << 12 >> 12;
    const bool negative = bits >> 63;
    // The two halves of such a cell count the infinities of each sign, and a NaN counts as both.
    if (top == not_finite)
      return exponent < top ? 0 : total{fraction || negative} << 64 | (fraction || !negative);
    const total size = total{fraction | uint64_t{exponent > 0} << 52} << spare_bits >>
                       detail::least(top - detail::most(exponent, 1), 127);
    return negative ? -size : size;
  }

  /// Leaves the cell's exponent zero.
  IMPEL_DEVICE double finish(int64_t cell, total sum) const {
    const int top = static_cast<int>(exponents[cell]);
    exponents[cell] = 0;
    if (top == not_finite) {
      const auto infinity = detail::extreme<double>(true);
      return (static_cast<uint64_t>(sum) != 0 ? infinity : 0) - (sum >> 64 != 0 ? infinity : 0);
    }
    const double size = ::ldexp(static_cast<double>(sum >> 127 ? -sum : sum), top - 1075 - spare_bits);
    return sum >> 127 ? -size : size;
  }
};

}  // namespace impel::gpu
