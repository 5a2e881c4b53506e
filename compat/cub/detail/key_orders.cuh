// CUB's order of keys, as native orders. It differs from Impel's for floats, where a NaN lies beyond the
// infinity of its sign.
#pragma once

#include <cub/block/radix_rank_sort_operations.cuh>
#include <cub/detail/arguments.cuh>
#include <cuda/std/tuple>
#include <impel/core/sort_order.hpp>

CUB_NAMESPACE_BEGIN
namespace detail {

template <class Function, class Key>
concept decomposes = lib::is_class_v<Function> && requires(Function& function, Key& key) { function(key); };

/// The bits of a key that has `Traits`, as an integer in the same order. Both zeros give the same.
struct ordered_bits {
  static constexpr bool keeps_all_bits = true;
  static constexpr bool keeps_order = true;

  template <class Key, class Bits = typename Traits<Key>::UnsignedBits>
  IMPEL_HOST_DEVICE Bits operator()(const Key& key) const {
    return BaseDigitExtractor<Key>::ProcessFloatMinusZero(Traits<Key>::TwiddleIn(native::bits_as<Bits>(key)));
  }
};

/// `Less` is `impel::less<>` or `impel::greater<>`.
template <class Less, class Key>
auto key_order(int begin_bit = 0, int end_bit = 8 * sizeof(Key)) {
  if constexpr (native::integer<Key> || ::impel::same<Key, bool>) {
    return ::impel::by_bits{begin_bit, end_bit, Less{}};
  } else {
    static_assert(Traits<Key>::CATEGORY != NOT_A_NUMBER, "A key that is not a number needs a decomposer");
    return ::impel::by_bits{begin_bit, end_bit, ::impel::by{ordered_bits{}, Less{}}};
  }
}

template <class Key, class Decomposer>
using members_t = decltype(lib::declval<Decomposer&>()(lib::declval<Key&>()));

/// Makes a key into a tuple of integers that hold only the wanted bits, and rise as keys should come.
template <class Decomposer>
struct ordered_members {
  mutable Decomposer decomposer;
  int begin_bit, end_bit;
  bool descending;

  IMPEL_CALLS_ANYWHERE
  template <class Key>
  IMPEL_HOST_DEVICE auto operator()(Key key) const {
    using members = members_t<Key, Decomposer>;
    return of(decomposer(key), lib::make_index_sequence<::cuda::std::tuple_size_v<members>>{});
  }

 private:
  template <class Members, size_t... I>
  IMPEL_HOST_DEVICE auto of(const Members& members, lib::index_sequence<I...>) const {
    int lowest = ordered_bit_count<Members>;  // the first member is the most significant
    return ::impel::tuple<decltype(ordered_bits{}(::cuda::std::get<I>(members)))...>{
        wanted(ordered_bits{}(::cuda::std::get<I>(members)), lowest)...};
  }

  template <class Bits>
  IMPEL_HOST_DEVICE Bits wanted(Bits bits, int& lowest) const {
    using wide = native::rank_bits_t<Bits>;
    constexpr int width = 8 * sizeof(Bits);
    lowest -= width;
    const auto below = [&](int bit) { return native::all_ones<wide>(native::clamp(bit - lowest, 0, width)); };
    return static_cast<Bits>((descending ? Bits(~bits) : bits) & below(end_bit) & ~below(begin_bit));
  }
};

template <class Less, class Key, decomposes<Key> Decomposer,
          int Width = ordered_bit_count<members_t<Key, Decomposer>>>
auto key_order(const Decomposer& decomposer, int begin_bit = 0, int end_bit = Width) {
  native::require(0 <= begin_bit && begin_bit <= end_bit && end_bit <= Width, call_name,
                  "the range of bits is not within the key");
  return ::impel::by{
      ordered_members<Decomposer>{decomposer, begin_bit, end_bit, ::impel::same<Less, ::impel::greater<>>}};
}

}  // namespace detail
CUB_NAMESPACE_END
