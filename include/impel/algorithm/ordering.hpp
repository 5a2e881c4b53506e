// Turns the comparator of a call into the order that its engine takes.
#pragma once

#include <impel/algorithm/functions.hpp>
#include <impel/core/sort_order.hpp>

namespace impel::detail {

template <class Named, class T>
inline constexpr int direction_of<std::less<Named>, T> = one_of<Named, void, T>;
template <class Named, class T>
inline constexpr int direction_of<std::greater<Named>, T> = -int{one_of<Named, void, T>};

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

}  // namespace impel::detail
