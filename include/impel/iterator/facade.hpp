// Makes a random-access iterator from `operator[]`, `advance` and `distance_from`.
#pragma once

#include <impel/core/access.hpp>

#ifndef __CUDACC_RTC__
#include <iterator>
#include <new>
#endif

namespace impel::detail {

/// An adaptor lists the iterators that it wraps as `Bases`, and can rebuild itself over others:
/// `with_bases(f)` replaces each with `f(base)`.
template <class Self, class Value, class Reference, class... Bases>
struct facade {
  using value_type = Value;
  using reference = Reference;
  using pointer = void;
  using difference_type = int64_t;
#ifndef __CUDACC_RTC__
  using iterator_category = std::random_access_iterator_tag;
#endif

  template <template <class> class Trait>
  static constexpr bool any_base = (Trait<Bases>::value || ...);

  // clang-format off
  IMPEL_HOST_DEVICE decltype(auto) operator*() const { return static_cast<const Self&>(*this)[0]; }
  IMPEL_HOST_DEVICE Self& operator+=(int64_t n) { return self().advance(n), self(); }
  IMPEL_HOST_DEVICE Self& operator-=(int64_t n) { return *this += -n; }
  IMPEL_HOST_DEVICE Self& operator++() { return *this += 1; }
  IMPEL_HOST_DEVICE Self& operator--() { return *this += -1; }
  IMPEL_HOST_DEVICE Self operator++(int) { return ++*this - 1; }
  IMPEL_HOST_DEVICE Self operator--(int) { return --*this + 1; }

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE friend Self operator+(Self it, int64_t n) { return it += n; }
  IMPEL_HOST_DEVICE friend Self operator+(int64_t n, const Self& it) { return it + n; }
  IMPEL_HOST_DEVICE friend Self operator-(const Self& it, int64_t n) { return it + -n; }
  IMPEL_HOST_DEVICE friend int64_t operator-(const Self& a, const Self& b) { return a.distance_from(b); }
  IMPEL_HOST_DEVICE friend bool operator==(const Self& a, const Self& b) { return a - b == 0; }
  IMPEL_HOST_DEVICE friend bool operator<(const Self& a, const Self& b) { return a - b < 0; }
  IMPEL_HOST_DEVICE friend bool operator>(const Self& a, const Self& b) { return a - b > 0; }
  IMPEL_HOST_DEVICE friend bool operator<=(const Self& a, const Self& b) { return a - b <= 0; }
  IMPEL_HOST_DEVICE friend bool operator>=(const Self& a, const Self& b) { return a - b >= 0; }
  // clang-format on

 private:
  IMPEL_HOST_DEVICE Self& self() { return static_cast<Self&>(*this); }
};

/// Moves an iterator that may have only `+`.
IMPEL_CALLS_ANYWHERE
template <class It>
IMPEL_HOST_DEVICE void step(It& it, int64_t n) {
  if constexpr (requires { it += n; }) {
    it += n;
  } else {
    it = it + n;
  }
}

/// An iterator that moves as its `base` does.
template <class Self, class Base, class Value, class Reference, class... Others>
struct adaptor : facade<Self, Value, Reference, Base, Others...> {
  Base base;

  IMPEL_HOST_DEVICE void advance(int64_t n) { detail::step(base, n); }
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE int64_t distance_from(const Self& other) const { return base - other.base; }
};

/// An iterator that moves by counting.
template <class Self, class Value, class Reference, class... Bases>
struct positioned : facade<Self, Value, Reference, Bases...> {
  int64_t position = 0;

  IMPEL_HOST_DEVICE void advance(int64_t n) { position += n; }
  IMPEL_HOST_DEVICE int64_t distance_from(const Self& other) const { return position - other.position; }
};

/// Holds a function, and can be assigned even where that is a lambda.
template <class Function>
struct held {
  mutable Function function;

  held() = default;
  held(const held&) = default;
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE held(const Function& given) : function(given) {}

  held& operator=(const held&)
    requires lib::is_copy_assignable_v<Function>
  = default;

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE held& operator=(const held& other)
    requires(!lib::is_copy_assignable_v<Function>)
  {
    if (this == &other) return *this;
    function.~Function();
    new (&function) Function(other.function);
    return *this;
  }
};

}  // namespace impel::detail
