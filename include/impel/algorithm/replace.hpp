// Replaces some items with one value. Each call returns the end of what it wrote.
#pragma once

#include <impel/algorithm/map.hpp>

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

template <class Predicate, class T>
struct replacing {
  mutable Predicate predicate;
  T value;

  IMPEL_CALLS_ANYWHERE
  template <class Item>
  IMPEL_HOST_DEVICE T operator()(const Item& item) const {
    return (*this)(item, item);
  }

  IMPEL_CALLS_ANYWHERE
  template <class Item, class Stencil>
  IMPEL_HOST_DEVICE T operator()(const Item& item, const Stencil& stencil) const {
    return predicate(stencil) ? value : detail::convert<T>(item);
  }
};

/// The new value has the type of the output's items, or else of the input's.
IMPEL_CALLS_ANYWHERE
template <class Policy, class Output, class Predicate, class T, class Range, class... Stencil>
IMPEL_HOST_DEVICE auto replace_items(const char* name, const Policy& policy, Output& output,
                                     const Predicate& predicate, const T& value, Range& items,
                                     Stencil&... stencil) {
  using result = std::conditional_t<same<item_t<Output>, void>, item_t<Range>, item_t<Output>>;
  const replacing<decltype(detail::on<Policy>(predicate)), result> function{detail::on<Policy>(predicate),
                                                                            detail::convert<result>(value)};
  return detail::map_items(name, policy, output, function, items, stencil...);
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE

namespace impel::inline IMPEL_BUILD_NAMESPACE {

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, class Old, class New>
IMPEL_HOST_DEVICE auto replace(const Policy& policy, Range&& items, const Old& old_value, const New& value) {
  return detail::replace_items("impel::replace", policy, items, detail::equals<Policy>(old_value), value,
                               items);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, class Predicate, class T>
IMPEL_HOST_DEVICE auto replace_if(const Policy& policy, Range&& items, Predicate predicate, const T& value) {
  return detail::replace_items("impel::replace_if", policy, items, predicate, value, items);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, items_for<Policy> Stencil, class Predicate,
          class T>
IMPEL_HOST_DEVICE auto replace_if(const Policy& policy, Range&& items, Stencil&& stencil, Predicate predicate,
                                  const T& value) {
  return detail::replace_items("impel::replace_if", policy, items, predicate, value, items, stencil);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, items_for<Policy> Output, class Old, class New>
IMPEL_HOST_DEVICE auto replace_copy(const Policy& policy, Range&& items, Output&& output,
                                    const Old& old_value, const New& value) {
  return detail::replace_items("impel::replace_copy", policy, output, detail::equals<Policy>(old_value),
                               value, items);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, items_for<Policy> Output, class Predicate,
          class T>
IMPEL_HOST_DEVICE auto replace_copy_if(const Policy& policy, Range&& items, Output&& output,
                                       Predicate predicate, const T& value) {
  return detail::replace_items("impel::replace_copy_if", policy, output, predicate, value, items);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, items_for<Policy> Stencil,
          items_for<Policy> Output, class Predicate, class T>
IMPEL_HOST_DEVICE auto replace_copy_if(const Policy& policy, Range&& items, Stencil&& stencil,
                                       Output&& output, Predicate predicate, const T& value) {
  return detail::replace_items("impel::replace_copy_if", policy, output, predicate, value, items, stencil);
}

IMPEL_ALSO_WITH_ITERATORS(replace)
IMPEL_ALSO_WITH_ITERATORS(replace_if)
IMPEL_ALSO_WITH_ITERATORS(replace_copy)
IMPEL_ALSO_WITH_ITERATORS(replace_copy_if)

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
