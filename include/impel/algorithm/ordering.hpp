// Turns the comparator of a call into the order that its engine takes.
#pragma once

#include <impel/algorithm/functions.hpp>
#include <impel/core/sort_order.hpp>

namespace impel::detail {

IMPEL_CALLS_ANYWHERE
template <class Policy, class Key, class Less>
IMPEL_HOST_DEVICE auto ordering(const char*, const Less& compare) {
  return detail::order_by<Key, Key, Less>(identity{}, detail::on<Policy>(compare));
}

IMPEL_CALLS_ANYWHERE
template <class Policy, class Key, class Projection, class Less>
IMPEL_HOST_DEVICE auto ordering(const char*, const by<Projection, Less>& given) {
  return detail::order_by<Key, typename result_for<Projection, Key>::type, Less>(
      detail::on<Policy>(given.projection), detail::on<Policy>(given.compare));
}

IMPEL_CALLS_ANYWHERE
template <class Policy, class Key, class Order>
IMPEL_HOST_DEVICE auto ordering(const char* name, const by_bits<Order>& given) {
  auto order = detail::ordering<Policy, Key>(name, given.order);
  using order_type = decltype(order);
  static_assert(order_type::radix, "by_bits needs keys that are numbers, in the order of less or greater");
  require(0 <= given.begin && given.begin <= given.end && given.end <= order_type::width, name,
          "the range of bits is not within the key");
  order.shift = given.begin < given.end ? given.begin : 0;
  order.highest = detail::all_ones<typename order_type::rank_type>(given.end - given.begin);
  return order;
}

/// An engine's own order, for callers that learn its direction at run time.
IMPEL_CALLS_ANYWHERE
template <class Policy, class Key, class Number, class Projection>
IMPEL_HOST_DEVICE auto ordering(const char*, const radix_order<Number, Projection>& given) {
  return given;
}

/// Tells a comparator from an output, where either can be a call's next argument.
template <class T>
concept comparator = !input_range<T> && !indexable_iterator<T>;

template <class T>
inline constexpr bool is_order = false;
template <class... Parts>
inline constexpr bool is_order<by<Parts...>> = true;
template <class Order>
inline constexpr bool is_order<by_bits<Order>> = true;

/// The comparator for items `A` and `B` that a sort with `compare` has put in order.
IMPEL_CALLS_ANYWHERE
template <class Policy, class A, class B, class Less>
IMPEL_HOST_DEVICE auto comparing(const char* name, const Less& compare) {
  if constexpr (ieee_float<A> && ieee_float<B> && sizeof(A) <= 8 && sizeof(B) <= 8 &&
                direction_of<Less, A> != 0) {
    return nan_last<direction_of<Less, A>>{};
  } else if constexpr (is_order<Less> || (same<A, B> && !integer<A> && ranks_by_bits<Less, A>)) {
    return in_order<decltype(detail::ordering<Policy, A>(name, compare))>{
        detail::ordering<Policy, A>(name, compare)};
  } else {
    return detail::on<Policy>(compare);
  }
}

}  // namespace impel::detail
