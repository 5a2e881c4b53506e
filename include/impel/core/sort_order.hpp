// The orders of a sort. An engine takes the `rank` of each key, and asks which rank comes `before` another.
#pragma once

#include <impel/core/access.hpp>
#include <impel/core/functions.hpp>
#include <impel/core/key_order.hpp>
#include <impel/core/operators.hpp>
#include <impel/core/tuple.hpp>

#ifndef __CUDACC_RTC__
#include <numeric>  // has the operators of <functional>, which is slow to compile
#endif

namespace impel {

/// Orders keys by what `projection` makes of them.
template <class Projection, class Less = less<>>
struct by {
  Projection projection;
  Less compare = {};
};

template <class Projection>
by(Projection) -> by<Projection>;
template <class Projection, class Less>
by(Projection, Less) -> by<Projection, Less>;

/// Orders keys by the bits of their rank from `begin` up to `end`, where 0 is the lowest.
template <class Order = less<>>
struct by_bits {
  int begin, end;
  Order order = {};
};

by_bits(int, int) -> by_bits<>;
template <class Order>
by_bits(int, int, Order) -> by_bits<Order>;

}  // namespace impel

namespace impel::detail {

/// The bits in the rank of a number or a tuple of numbers. Other types have far too many.
template <class T>
inline constexpr int rank_width = number<T> || same<T, bool> ? 8 * sizeof(T) : 1024;
template <class... Ts>
inline constexpr int rank_width<tuple<Ts...>> = (rank_width<lib::remove_cvref_t<Ts>> + ...);

template <class T>
using rank_bits_t = lib::conditional_t<rank_width<T> <= 32, uint32_t,
                                       lib::conditional_t<rank_width<T> <= 64, uint64_t, uint128>>;

template <class Bits>
IMPEL_HOST_DEVICE constexpr Bits all_ones(int width) {
  return width == 0 ? 0 : ~Bits{0} >> (8 * sizeof(Bits) - width);
}

/// Both zeros have one rank, and every NaN has the highest. `flip` is all ones to turn the order round.
template <class Bits, class T>
IMPEL_HOST_DEVICE Bits rank_of(const T& x, Bits flip) {
  constexpr Bits top = detail::all_ones<Bits>(rank_width<T>);
  if constexpr (ieee_float<T>) {
    // The magnitude is added to the middle rank, or taken from it.
    const auto bits = detail::bits_as<bits_of<T>>(x);
    const auto minus = static_cast<bits_of<T>>(-(bits >> (rank_width<T> - 1)));
    const auto rank = static_cast<bits_of<T>>((bits ^ (minus | sign_bit<T>)) - minus);
    return (bits & top >> 1) > infinity_bits<T> ? top : Bits{rank} ^ (flip & top);
  } else if constexpr (number<T>) {
    return Bits{detail::to_ordered(x)} ^ (flip & top);
  } else if constexpr (same<T, bool>) {
    return Bits{x} ^ (flip & top);
  } else {
    return detail::unpack(
        [flip]<class... Members>(const Members&... members) {
          Bits rank = 0;
          ((rank = rank << 1 << (rank_width<Members> - 1) | detail::rank_of(members, flip)), ...);
          return rank;
        },
        x);
  }
}

/// Whether a number shares its rank with another, and is not the +0 that stands for both zeros.
template <class T>
IMPEL_HOST_DEVICE bool has_twin([[maybe_unused]] const T& x) {
  if constexpr (ieee_float<T>) return (detail::bits_as<bits_of<T>>(x) == sign_bit<T>) | detail::is_nan(x);
  return false;
}

/// Ranks are unsigned integers, so keys can be placed by arithmetic. `Projection` gives a `Number`.
template <class Number, class Projection = identity>
struct radix_order {
  static constexpr bool radix = true;
  static constexpr int width = rank_width<Number>;
  using rank_type = rank_bits_t<Number>;

  mutable Projection projection;
  rank_type flip = 0;
  int shift = 0;
  rank_type highest = all_ones<rank_type>(width);  ///< of all ranks

  /// By all bits.
  IMPEL_CALLS_ANYWHERE
  template <class Key>
  IMPEL_HOST_DEVICE rank_type whole_rank(const Key& key) const {
    return detail::rank_of<rank_type, Number>(projection(key), flip);
  }
  template <class Key>
  IMPEL_HOST_DEVICE rank_type rank(const Key& key) const {
    return (whole_rank(key) & highest << shift) >> shift;
  }
  IMPEL_HOST_DEVICE static bool before(rank_type a, rank_type b) { return a < b; }
};

/// The projection of a radix order, as its caller gave it.
template <class Order>
struct projection_of : lib::type_identity<void> {};
template <class Number, class Projection>
struct projection_of<radix_order<Number, Projection>> : lib::type_identity<Projection> {};
template <class Number, class Projection>
struct projection_of<radix_order<Number, on_device<Projection>>> : lib::type_identity<Projection> {};

/// Whether keys of one rank have the same bits, unless one `has_twin` or a range of bits is set.
template <class Order, class Key, class Projection = typename projection_of<Order>::type>
concept ranks_all_bits = number<Key> && (same<Projection, identity> || Projection::keeps_all_bits);

/// Whether numbers other than NaNs and zeros rank as they compare, unless a range of bits is set.
template <class Order, class Projection = typename projection_of<Order>::type>
concept ranks_like_less = same<Projection, identity> || Projection::keeps_order;

/// A key is its own rank.
template <class Key, class Less, class Projection = identity>
struct comparison_order {
  static constexpr bool radix = false;
  using rank_type = Key;

  mutable Projection projection;
  mutable Less compare;

  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter)
  IMPEL_HOST_DEVICE static const Key& rank(const Key& key) { return key; }
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE bool before(const Key& a, const Key& b) const {
    return compare(projection(a), projection(b));
  }
};

/// Orders indices by the keys that they name.
template <class Keys, class Order>
struct indirect_order {
  static constexpr bool radix = Order::radix;
  using rank_type = lib::conditional_t<radix, typename Order::rank_type, int64_t>;

  Keys keys;
  Order order;
  rank_type highest = ~rank_type{0};

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE rank_type rank(int64_t index) const {
    if constexpr (radix) {
      return order.rank(detail::read(keys, index));
    } else {
      return index;
    }
  }
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE bool before(rank_type a, rank_type b) const {
    if constexpr (radix) {
      return a < b;
    } else {
      return order.before(detail::read(keys, a), detail::read(keys, b));
    }
  }
};

/// 1 or -1 where `Less` is known to put values of type `T` in rising or falling order, else 0.
template <class Less, class T>
inline constexpr int direction_of = one_of<Less, less<>, less<T>> - one_of<Less, greater<>, greater<T>>;

#ifndef __CUDACC_RTC__
template <class Named, class T>
inline constexpr int direction_of<std::less<Named>, T> = one_of<Named, void, T>;
template <class Named, class T>
inline constexpr int direction_of<std::greater<Named>, T> = -int{one_of<Named, void, T>};
#endif

template <class Less, class T>
concept ranks_by_bits = direction_of<Less, T> != 0 && rank_width<T> <= 128;

/// The order that `compare` gives to what `projection` makes of a `Key`, which is a `Projected`.
/// `Less` is the type that the caller gave, and `compare` may wrap it.
IMPEL_CALLS_ANYWHERE
template <class Key, class Projected, class Less, class Projection, class Compare>
IMPEL_HOST_DEVICE auto order_by(const Projection& projection, [[maybe_unused]] const Compare& compare) {
  if constexpr (ranks_by_bits<Less, Projected>) {
    return radix_order<Projected, Projection>{
        projection, direction_of<Less, Projected> < 0 ? ~rank_bits_t<Projected>{0} : 0};
  } else {
    return comparison_order<Key, Compare, Projection>{projection, compare};
  }
}

/// Compares floats as a sort ranks them.
template <int Direction>
struct nan_last {
  IMPEL_CALLS_ANYWHERE
  template <class A, class B>
  IMPEL_HOST_DEVICE bool operator()(const A& a, const B& b) const {
    using wide = lib::conditional_t<(sizeof(A) > 4 || sizeof(B) > 4), double, float>;
    const wide x = detail::convert<wide>(a), y = detail::convert<wide>(b);
    return !(Direction > 0 ? x >= y : x <= y) & !detail::is_nan(x);
  }
};

/// Compares keys as an order does.
template <class Order>
struct in_order {
  Order order;

  IMPEL_CALLS_ANYWHERE
  template <class Key>
  IMPEL_HOST_DEVICE bool operator()(const Key& a, const Key& b) const {
    return order.before(order.rank(a), order.rank(b));
  }
};

template <class Bits>
IMPEL_HOST_DEVICE int bit_width(Bits bits) {
  int width = 0;
  IMPEL_UNROLL
  for (int step = 4 * sizeof(Bits); step > 0; step /= 2) {
    if (bits >> step != 0) bits >>= step, width += step;
  }
  return width + static_cast<int>(bits);
}

}  // namespace impel::detail
