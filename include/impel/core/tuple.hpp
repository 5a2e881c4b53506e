// A tuple that works in kernels and is quick to compile. Of values, it is trivially copyable if they are.
#pragma once

#include <impel/core/bits.hpp>

namespace impel {
namespace detail {

template <size_t I, class T>
struct tuple_leaf {
  T value;
};

template <class Indices, class... Ts>
struct tuple_leaves;

template <size_t... I, class... Ts>
struct tuple_leaves<lib::index_sequence<I...>, Ts...> : tuple_leaf<I, Ts>... {};

/// Calls `function` with the members of `from`.
IMPEL_CALLS_ANYWHERE
template <class Function, size_t... I, class... Ts>
IMPEL_HOST_DEVICE decltype(auto) unpack(Function&& function,
                                        const tuple_leaves<lib::index_sequence<I...>, Ts...>& from) {
  return function(static_cast<const tuple_leaf<I, Ts>&>(from).value...);
}

}  // namespace detail

// The overload for a constant tuple also serves temporaries. A reference member stays writable through it.
template <size_t I, class T>
IMPEL_HOST_DEVICE constexpr T& get(detail::tuple_leaf<I, T>& from) {
  return from.value;
}
template <size_t I, class T>
IMPEL_HOST_DEVICE constexpr lib::add_const_t<T>& get(const detail::tuple_leaf<I, T>& from) {
  return from.value;
}
template <size_t I, class T>
IMPEL_HOST_DEVICE constexpr T&& get(detail::tuple_leaf<I, T>&& from) {
  return static_cast<T&&>(from.value);
}

template <class... Ts>
struct tuple : detail::tuple_leaves<lib::index_sequence_for<Ts...>, Ts...> {
  tuple() = default;
  tuple(const tuple&) = default;
  tuple& operator=(const tuple&)
    requires(!lib::is_reference_v<Ts> && ...)
  = default;

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE tuple(lib::add_const_t<Ts>&... values) : tuple::tuple_leaves{{values}...} {}

  IMPEL_CALLS_ANYWHERE
  template <size_t... I, class... Us>
    requires(lib::is_convertible_v<const Us&, Ts> && ...)
  IMPEL_HOST_DEVICE tuple(const detail::tuple_leaves<lib::index_sequence<I...>, Us...>& other)
      : tuple::tuple_leaves{{static_cast<Ts>(impel::get<I>(other))}...} {}

  /// Assigns through references.
  IMPEL_CALLS_ANYWHERE
  template <size_t... I, class... Us>
    requires(sizeof...(Us) == sizeof...(Ts))
  IMPEL_HOST_DEVICE tuple& operator=(const detail::tuple_leaves<lib::index_sequence<I...>, Us...>& other) {
    return ((impel::get<I>(*this) = impel::get<I>(other)), ...), *this;
  }
};

template <class... Ts>
tuple(Ts...) -> tuple<Ts...>;

namespace detail {

IMPEL_CALLS_ANYWHERE
template <size_t... I, class... Ts, class... Us>
IMPEL_HOST_DEVICE bool operator==(const tuple_leaves<lib::index_sequence<I...>, Ts...>& a,
                                  const tuple_leaves<lib::index_sequence<I...>, Us...>& b) {
  return ((impel::get<I>(a) == impel::get<I>(b)) && ...);
}

IMPEL_CALLS_ANYWHERE
template <size_t... I, class... Ts, class... Us>
IMPEL_HOST_DEVICE bool operator<(const tuple_leaves<lib::index_sequence<I...>, Ts...>& a,
                                 const tuple_leaves<lib::index_sequence<I...>, Us...>& b) {
  bool less = false;
  static_cast<void>(
      (((less = impel::get<I>(a) < impel::get<I>(b)) || impel::get<I>(b) < impel::get<I>(a)) || ...));
  return less;
}

template <size_t I, class T>
IMPEL_HOST_DEVICE lib::type_identity<T> leaf_type(const tuple_leaf<I, T>&);

}  // namespace detail

/// Makes a function of several arguments into one of a tuple, such as the item of a zip.
template <class Function>
struct zip_function {
  mutable Function function;

  IMPEL_CALLS_ANYWHERE
  template <class... Ts>
  IMPEL_HOST_DEVICE decltype(auto) operator()(const tuple<Ts...>& arguments) const {
    return detail::unpack(function, arguments);
  }
};

template <class Function>
zip_function(Function) -> zip_function<Function>;

}  // namespace impel

#ifndef __CUDACC_RTC__
// NOLINTBEGIN(bugprone-std-namespace-modification): structured bindings ask for these
template <class... Ts>
struct std::tuple_size<impel::tuple<Ts...>> : std::integral_constant<size_t, sizeof...(Ts)> {};
template <std::size_t I, class... Ts>
struct std::tuple_element<I, impel::tuple<Ts...>>
    : decltype(impel::detail::leaf_type<I>(std::declval<impel::tuple<Ts...>>())) {};
// NOLINTEND(bugprone-std-namespace-modification)
#endif
