// The small functions from which algorithms are composed.
#pragma once

#include <impel/algorithm/arguments.hpp>
#include <impel/core/functions.hpp>

namespace impel {
namespace detail {

/// A caller's function, as the engine of `Policy` must hold it.
IMPEL_CALLS_ANYWHERE
template <class Policy, class Function>
IMPEL_HOST_DEVICE auto on(const Function& function) {
  if constexpr (Policy::runs_on == back_end::cuda) {
    return on_device<Function>{function};
  } else {
    return function;
  }
}

// The namesakes in `std` are adopted, because they are not marked for kernels.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define IMPEL_ADOPT_STANDARD_FUNCTION(name)                      \
  template <template <class> class Function, class T>            \
    requires one_of<Function<T>, name<T>, std::name<T>>          \
  struct on_device<Function<T>> {                                \
    Function<T> unused;                                          \
    template <class A, class B>                                  \
    IMPEL_DEVICE auto operator()(const A& a, const B& b) const { \
      return name<T>{}(a, b);                                    \
    }                                                            \
  };
IMPEL_ADOPT_STANDARD_FUNCTION(equal_to)
IMPEL_ADOPT_STANDARD_FUNCTION(less)
IMPEL_ADOPT_STANDARD_FUNCTION(greater)
IMPEL_ADOPT_STANDARD_FUNCTION(minus)
// NOLINTEND(bugprone-macro-parentheses)
#undef IMPEL_ADOPT_STANDARD_FUNCTION

/// What `Function` gives for an item. Where host code cannot ask, `Otherwise` stands in.
template <class Function, class Item, class Otherwise>
using mapped_t = typename std::conditional_t<hides_result<Function>, std::type_identity<Otherwise>,
                                             result_for<Function, Item>>::type;

/// Reads `function(item)` as a `Value`; `void` keeps its type.
IMPEL_CALLS_ANYWHERE
template <class Value = void, class Items, class Function>
IMPEL_HOST_DEVICE auto mapped(const Items& items, const Function& function) {
  return transform_iterator<Items, Function, Value>(items, function);
}

/// A predicate for items that equal `value`.
IMPEL_CALLS_ANYWHERE
template <class Policy, class T>
IMPEL_HOST_DEVICE auto equals(const T& value) {
  return matches<decltype(on<Policy>(equal_to{})), T>{{}, value};
}

/// Flags each item by `predicate(item, next)`, and that at index `last` as `AtEnd`.
IMPEL_CALLS_ANYWHERE
template <bool AtEnd, class Items, class Index, class Predicate>
IMPEL_HOST_DEVICE auto against_next(const Items& items, Index last, const Predicate& predicate) {
  return with_neighbour<bool, 1, Items, of_neighbours<Predicate, 1, AtEnd>, Index>{items, {predicate}, last};
}

/// Flags each item by `predicate(previous, item)`, and the first as `AtStart`.
IMPEL_CALLS_ANYWHERE
template <bool AtStart, class Items, class Predicate>
IMPEL_HOST_DEVICE auto against_previous(const Items& items, const Predicate& predicate) {
  return with_neighbour<bool, -1, Items, of_neighbours<Predicate, -1, AtStart>>{items, {predicate}, 0};
}

}  // namespace detail
}  // namespace impel
