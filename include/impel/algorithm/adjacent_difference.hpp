// Combines each item with the one before it.
#pragma once

#include <impel/algorithm/map.hpp>
#include <impel/algorithm/scan.hpp>

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

struct latest {
  IMPEL_CALLS_ANYWHERE
  template <class T>
  IMPEL_HOST_DEVICE T operator()(const T&, const T& b) const {
    return b;
  }
};

template <class Value, class Op>
struct difference {
  mutable Op op;

  IMPEL_CALLS_ANYWHERE
  template <class T>
  IMPEL_HOST_DEVICE Value operator()(const T& item) const {
    return detail::convert<Value>(item);
  }
  IMPEL_CALLS_ANYWHERE
  template <class T>
  IMPEL_HOST_DEVICE Value operator()(const T& item, const T& previous) const {
    return detail::convert<Value>(op(item, previous));
  }
};

/// Going backwards, a scan that changes nothing reads each neighbour before anything overwrites it.
IMPEL_CALLS_ANYWHERE
template <class Value, class Policy, class Items, class Output, class Op>
IMPEL_HOST_DEVICE void differences_in_place(const char* name, const Policy& policy, const Items& from,
                                            int64_t size, const Output& to, const Op& op) {
  const with_neighbour<Value, 1, reverse_iterator<Items>, difference<Value, decltype(detail::on<Policy>(op))>>
      values{detail::backwards_from(from + size), {detail::on<Policy>(op)}, size - 1};
  detail::dispatch(
      name, policy,
      detail::scanning<inclusive_from, Value, Output>(values, no_tails{}, {size}, no_init{}, latest{}),
      detail::backwards_from(to + size));
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE

namespace impel::inline IMPEL_BUILD_NAMESPACE {

/// `output[0] = items[0]`, and `output[i] = op(items[i], items[i - 1])`. The output may be the input.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, items_for<Policy> Output, class Op = minus<>>
IMPEL_HOST_DEVICE auto adjacent_difference(const Policy& policy, Range&& items, Output&& output, Op op = {}) {
  constexpr const char* name = "impel::adjacent_difference";
  using value =
      std::conditional_t<same<detail::item_t<Output>, void>, detail::item_t<Range>, detail::item_t<Output>>;
  using function = detail::difference<value, decltype(detail::on<Policy>(op))>;
  const int64_t size = detail::room_in<Policy>(name, items);
  auto from = detail::lower_input(items);
  auto to = detail::lower_output_of<Policy>(name, output, size, items);
  if constexpr (std::is_pointer_v<decltype(from)> && std::is_pointer_v<decltype(to)>) {
    if (!detail::overlap(from, size, to, size)) {
      detail::map(
          name, policy,
          detail::with_neighbour<value, -1, decltype(from), function>{from, {detail::on<Policy>(op)}, 0},
          {size}, to);
      return detail::at(size, output);
    }
  }
  detail::differences_in_place<value>(name, policy, from, size, to, op);
  return detail::at(size, output);
}

IMPEL_ALSO_WITH_ITERATORS(adjacent_difference)

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
