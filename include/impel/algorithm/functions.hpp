// The small functions from which algorithms are composed.
#pragma once

#include <impel/algorithm/arguments.hpp>

namespace impel {
namespace detail {

/// Calls a function from device-only code, so that nvcc rejects one that is for the host.
template <class Function>
struct on_device {
  mutable Function function;

  template <class... Arguments>
  IMPEL_DEVICE decltype(auto) operator()(Arguments&&... arguments) const {
    return function(static_cast<Arguments&&>(arguments)...);
  }
};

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

template <class Predicate>
struct negated {
  mutable Predicate predicate;

  IMPEL_CALLS_ANYWHERE
  template <class... Items>
  IMPEL_HOST_DEVICE bool operator()(const Items&... items) const {
    return !predicate(items...);
  }
};

template <class Equal, class T>
struct matches {
  Equal equal;
  T value;

  IMPEL_CALLS_ANYWHERE
  template <class Item>
  IMPEL_HOST_DEVICE bool operator()(const Item& item) const {
    return equal(item, value);
  }
};

/// A predicate for items that equal `value`.
IMPEL_CALLS_ANYWHERE
template <class Policy, class T>
IMPEL_HOST_DEVICE auto equals(const T& value) {
  return matches<decltype(on<Policy>(equal_to{})), T>{{}, value};
}

/// Applies a function to one member of a tuple.
template <int I, class Function = identity>
struct of_member {
  mutable Function function;

  IMPEL_CALLS_ANYWHERE
  template <class Tuple>
  IMPEL_HOST_DEVICE decltype(auto) operator()(const Tuple& members) const {
    return function(impel::get<I>(members));
  }
};

/// For `with_neighbour`: whether a predicate holds for two neighbours in their order, or `AtEdge`.
template <class Predicate, int Step, bool AtEdge>
struct of_neighbours {
  mutable Predicate predicate;

  template <class T>
  IMPEL_HOST_DEVICE bool operator()(const T&) const {
    return AtEdge;
  }

  IMPEL_CALLS_ANYWHERE
  template <class T>
  IMPEL_HOST_DEVICE bool operator()(const T& item, const T& neighbour) const {
    return Step > 0 ? predicate(item, neighbour) : predicate(neighbour, item);
  }
};

/// Flags each of `size` items by `predicate(item, next)`, and the last as `AtEnd`.
IMPEL_CALLS_ANYWHERE
template <bool AtEnd, class Items, class Predicate>
IMPEL_HOST_DEVICE auto against_next(const Items& items, int64_t size, const Predicate& predicate) {
  return with_neighbour<bool, 1, Items, of_neighbours<Predicate, 1, AtEnd>>{items, {predicate}, size - 1};
}

/// Flags each item by `predicate(previous, item)`, and the first as `AtStart`.
IMPEL_CALLS_ANYWHERE
template <bool AtStart, class Items, class Predicate>
IMPEL_HOST_DEVICE auto against_previous(const Items& items, const Predicate& predicate) {
  return with_neighbour<bool, -1, Items, of_neighbours<Predicate, -1, AtStart>>{items, {predicate}, 0};
}

}  // namespace detail
}  // namespace impel
