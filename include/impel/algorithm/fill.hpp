// Writes values that come from no input.
#pragma once

#include <impel/algorithm/map.hpp>

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

template <class T>
struct arithmetic_sequence {
  T first, step;

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE T operator()(int64_t i) const {
    return static_cast<T>(plus{}(first, static_cast<T>(multiplies{}(step, detail::convert<T>(i)))));
  }
};

template <class Function>
struct ignoring_index {
  mutable Function function;

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE auto operator()(int64_t) const { return function(); }
};

IMPEL_CALLS_ANYWHERE
template <class Policy, class Range, class Function>
IMPEL_HOST_DEVICE auto overwrite_by_index(const char* name, const Policy& policy, Range& items,
                                          const Function& function) {
  return detail::overwrite(name, policy, items, detail::mapped(counting_iterator<int64_t>(0), function));
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE

namespace impel::inline IMPEL_BUILD_NAMESPACE {

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, class T>
IMPEL_HOST_DEVICE auto fill(const Policy& policy, Range&& items, const T& value) {
  return detail::overwrite("impel::fill", policy, items, constant_iterator<T>(value));
}

/// `items[i] = function()`, in no particular order. Each thread may have a copy of `function`.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, class Function>
IMPEL_HOST_DEVICE auto generate(const Policy& policy, Range&& items, Function function) {
  using ignoring = detail::ignoring_index<decltype(detail::on<Policy>(function))>;
  return detail::overwrite_by_index("impel::generate", policy, items, ignoring{detail::on<Policy>(function)});
}

/// `items[i] = function(i)`, with an `int64_t` index.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, class Function>
IMPEL_HOST_DEVICE auto tabulate(const Policy& policy, Range&& items, Function function) {
  return detail::overwrite_by_index("impel::tabulate", policy, items, function);
}

/// `items[i] = first + step * i`, computed in the type of the items.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range>
IMPEL_HOST_DEVICE auto sequence(const Policy& policy, Range&& items, const detail::item_t<Range>& first = 0,
                                const detail::item_t<Range>& step = 1) {
  return detail::overwrite_by_index("impel::sequence", policy, items,
                                    detail::arithmetic_sequence<detail::item_t<Range>>{first, step});
}

IMPEL_ALSO_WITH_ITERATORS(fill)
IMPEL_ALSO_WITH_ITERATORS(generate)
IMPEL_ALSO_WITH_ITERATORS(tabulate)
IMPEL_ALSO_WITH_ITERATORS(sequence)
IMPEL_ALSO_WITH_COUNT(fill)
IMPEL_ALSO_WITH_COUNT(generate)

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
