// Floats that lie on both sides of zero, or include it, leave most of their range of ranks empty: all the
// exponents below the least one. With that gap closed, equal cells part them many times as finely.
#pragma once

#include <impel/gpu/sort/ruler.hpp>
#include <impel/gpu/tuning.hpp>

namespace impel::gpu {

template <class Order, class Key>
concept may_have_gap = Order::radix && one_of<Key, float, double> && detail::ranks_like_less<Order>;

/// On either side of the middle rank, from one exponent away to `reach`. So zeros keep a cell of their own.
/// It is measured in the high words of ranks.
template <class Bits>
struct zero_gap {
  static constexpr int low_bits = 8 * sizeof(Bits) - 32;
  static constexpr uint32_t middle = 1u << 31, exponent = 1 << (low_bits == 0 ? 23 : 20);

  uint32_t reach = exponent;
  uint32_t low_mask = ~0u;  ///< low words would disorder the ranks within a gap

  /// Of a list whose ranks span `all`, from one that each thread brings. It holds barriers, unless they span
  /// few exponents.
  template <int Warps>
  IMPEL_DEVICE static zero_gap in(rank_range<Bits> all, Bits own, rank_range<Bits> (&of_warps)[Warps]) {
    if ((all.high - all.low) >> low_bits < tuning::gapless_exponents * exponent) return {};
    simt::sync_block();
    // The distance of a zero, in either direction of the order, wraps round.
    const auto high = static_cast<uint32_t>(own >> low_bits);
    const uint32_t distance = (high < middle ? middle - 1 - high : high - middle) - 1;
    const auto nearest =
        static_cast<uint32_t>(rank_range<Bits>{distance, distance}.across_block(of_warps).low);
    constexpr uint32_t margin = tuning::unsampled_exponents * exponent;
    if (nearest <= margin + exponent || nearest >= middle) return {};
    return {nearest - margin, 0};
  }

  /// A higher rank never gets a lower one.
  IMPEL_DEVICE Bits closed(Bits rank) const {
    const auto high = static_cast<uint32_t>(rank >> low_bits);
    const uint32_t moved = high - detail::clamp(high, middle - reach, middle + reach) +
                           detail::clamp(high, middle - exponent, middle + exponent);
    return Bits{moved} << low_bits | (low_bits > 0 ? static_cast<uint32_t>(rank) & low_mask : 0);
  }

  IMPEL_DEVICE rank_range<Bits> closed(rank_range<Bits> all) const {
    return {closed(all.low), closed(all.high)};
  }
};

/// For ranks of anything else.
struct no_gap {
  template <class Ranks>
  IMPEL_DEVICE static Ranks closed(Ranks given) {
    return given;
  }
};

/// The arguments are as for `zero_gap::in`.
template <class Order, class Key, class Bits, int Warps>
IMPEL_DEVICE auto gap_in([[maybe_unused]] rank_range<Bits> all, [[maybe_unused]] Bits own,
                         [[maybe_unused]] rank_range<Bits> (&of_warps)[Warps]) {
  if constexpr (may_have_gap<Order, Key>) {
    return zero_gap<Bits>::in(all, own, of_warps);
  } else {
    return no_gap{};
  }
}

}  // namespace impel::gpu
