// Iterators with no memory behind them.
#pragma once

#include <impel/core/operators.hpp>
#include <impel/iterator/facade.hpp>

namespace impel {

/// `first`, `first + 1`, and so on. Integers wrap.
template <class T>
struct counting_iterator : detail::positioned<counting_iterator<T>, T, T> {
  T first{};

  counting_iterator() = default;
  IMPEL_HOST_DEVICE explicit counting_iterator(T start) : first(start) {}

  IMPEL_HOST_DEVICE T operator[](int64_t i) const { return T(plus{}(first, T(this->position + i))); }
  IMPEL_HOST_DEVICE int64_t distance_from(const counting_iterator& other) const {
    return static_cast<int64_t>(first) - static_cast<int64_t>(other.first) +
           (this->position - other.position);
  }
};

/// The same value at every index.
template <class T>
struct constant_iterator : detail::positioned<constant_iterator<T>, T, T> {
  T value;

  constant_iterator() = default;
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE explicit constant_iterator(T given) : value(given) {}

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE T operator[](int64_t) const { return value; }
};

namespace detail {

/// Assigning to it calls `function(index, value)`.
template <class Function>
struct calling_reference {
  Function& function;
  int64_t index;

  IMPEL_CALLS_ANYWHERE
  template <class T>
  IMPEL_HOST_DEVICE const calling_reference& operator=(const T& value) const {
    return function(index, value), *this;
  }
};

struct ignore_item {
  template <class T>
  IMPEL_HOST_DEVICE void operator()(int64_t, const T&) const {}
};

}  // namespace detail

/// An output that calls `function(index, value)` for each value written to it.
template <class Function>
struct tabulate_output_iterator
    : detail::positioned<tabulate_output_iterator<Function>, void, detail::calling_reference<Function>> {
  detail::held<Function> held;

  tabulate_output_iterator() = default;
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE explicit tabulate_output_iterator(Function function) : held(function) {}

  IMPEL_HOST_DEVICE detail::calling_reference<Function> operator[](int64_t i) const {
    return {held.function, this->position + i};
  }
};

/// An output that keeps nothing.
using discard_iterator = tabulate_output_iterator<detail::ignore_item>;

}  // namespace impel
