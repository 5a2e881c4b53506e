// Takes digits from keys, in CUB's order: by their bits, except that -0 equals +0.
#pragma once

#include <cub/util_ptx.cuh>
#include <cuda/std/tuple>

CUB_NAMESPACE_BEGIN

template <class Key, bool Floating = Traits<Key>::CATEGORY == FLOATING_POINT>
struct BaseDigitExtractor {
  using TraitsT = Traits<Key>;
  using UnsignedBits = typename TraitsT::UnsignedBits;

  /// Of a twiddled key, in which -0 comes just before +0.
  IMPEL_HOST_DEVICE static UnsignedBits ProcessFloatMinusZero(UnsignedBits key) {
    return Floating && key == UnsignedBits(~TraitsT::HIGH_BIT) ? UnsignedBits{TraitsT::HIGH_BIT} : key;
  }
};

template <class Key>
struct BFEDigitExtractor : BaseDigitExtractor<Key> {
  ::impel::uint32_t bit_start, num_bits;

  IMPEL_HOST_DEVICE explicit BFEDigitExtractor(::impel::uint32_t first = 0, ::impel::uint32_t bits = 0)
      : bit_start(first), num_bits(bits) {}
  IMPEL_DEVICE ::impel::uint32_t Digit(typename Traits<Key>::UnsignedBits key) const {
    return BFE(this->ProcessFloatMinusZero(key), bit_start, num_bits);
  }
};

template <class Key>
struct ShiftDigitExtractor : BaseDigitExtractor<Key> {
  ::impel::uint32_t bit_start, mask;

  IMPEL_HOST_DEVICE explicit ShiftDigitExtractor(::impel::uint32_t first = 0, ::impel::uint32_t bits = 0)
      : bit_start(first), mask(detail::native::low_bits(static_cast<int>(bits))) {}
  IMPEL_DEVICE ::impel::uint32_t Digit(typename Traits<Key>::UnsignedBits key) const {
    return static_cast<::impel::uint32_t>(this->ProcessFloatMinusZero(key) >> bit_start) & mask;
  }
};

template <bool Descending, class Key>
struct RadixSortTwiddle {
  using bits = typename Traits<Key>::UnsignedBits;
  static constexpr bits flip = Descending ? bits(~bits{0}) : bits{0};

  IMPEL_HOST_DEVICE static bits In(bits key) { return Traits<Key>::TwiddleIn(key) ^ flip; }
  IMPEL_HOST_DEVICE static bits Out(bits key) { return Traits<Key>::TwiddleOut(key ^ flip); }
  /// The key that sorts last.
  IMPEL_HOST_DEVICE static bits DefaultKey() { return Out(bits(~bits{0})); }
};

namespace detail {

/// A word of a number's bits in sorting order, from `bit` on, which may lie on either side of the number.
template <class Number>
IMPEL_DEVICE ::impel::uint32_t ordered_bits_from(const Number& number, int bit) {
  using traits = Traits<Number>;
  const auto key = BaseDigitExtractor<Number>::ProcessFloatMinusZero(
      traits::TwiddleIn(native::bits_as<typename traits::UnsignedBits>(number)));
  if (bit <= -32 || bit >= 8 * int{sizeof(Number)}) return 0;
  return bit < 0 ? static_cast<::impel::uint32_t>(key) << -bit : static_cast<::impel::uint32_t>(key >> bit);
}

/// The same of what a decomposer returns, from member `I` on: numbers side by side, the first being the
/// highest.
template <int I = 0, class... Members>
IMPEL_DEVICE ::impel::uint32_t ordered_bits_from(const ::cuda::std::tuple<Members...>& members, int bit,
                                                 int bits_left = 8 * int{(sizeof(Members) + ...)}) {
  if constexpr (I == sizeof...(Members)) {
    return 0;
  } else {
    const auto& member = ::cuda::std::get<I>(members);
    const int below = bits_left - 8 * int{sizeof(member)};
    return detail::ordered_bits_from(member, bit - below) |
           detail::ordered_bits_from<I + 1>(members, bit, below);
  }
}

template <class Number>
inline constexpr int ordered_bit_count = 8 * sizeof(Number);
template <class... Members>
inline constexpr int ordered_bit_count<::cuda::std::tuple<Members...>> = 8 * (sizeof(Members) + ...);

}  // namespace detail
CUB_NAMESPACE_END
