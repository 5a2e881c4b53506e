#pragma once

#include <thrust/type_traits/is_contiguous_iterator.h>

IMPEL_THRUST_BEGIN

template <class T>
struct proclaim_trivially_relocatable : detail::false_type {};

template <class T>
inline constexpr bool is_trivially_relocatable_v =
    std::is_trivially_copyable_v<T> || impel::detail::half_float<T> || impel::detail::paired<T> ||
    proclaim_trivially_relocatable<std::remove_all_extents_t<T>>::value;
template <class... Ts>
inline constexpr bool is_trivially_relocatable_v<tuple<Ts...>> = (is_trivially_relocatable_v<Ts> && ...);
template <class A, class B>
inline constexpr bool is_trivially_relocatable_v<pair<A, B>> = is_trivially_relocatable_v<tuple<A, B>>;

template <class From, class To>
inline constexpr bool is_trivially_relocatable_to_v =
    detail::same<From, To> && is_trivially_relocatable_v<To>;

template <class From, class To>
inline constexpr bool is_indirectly_trivially_relocate_to_v =
    is_contiguous_iterator_v<From> && is_contiguous_iterator_v<To> &&
    is_trivially_relocatable_to_v<detail::it_value_t<From>, detail::it_value_t<To>>;

template <class T>
using is_trivially_relocatable = detail::lib::bool_constant<is_trivially_relocatable_v<T>>;
template <class From, class To>
using is_trivially_relocatable_to = detail::lib::bool_constant<is_trivially_relocatable_to_v<From, To>>;
template <class From, class To>
using is_indirectly_trivially_relocatable_to =
    detail::lib::bool_constant<is_indirectly_trivially_relocate_to_v<From, To>>;

IMPEL_THRUST_END

#define THRUST_PROCLAIM_TRIVIALLY_RELOCATABLE(T)                   \
  IMPEL_THRUST_BEGIN                                               \
  template <>                                                      \
  struct proclaim_trivially_relocatable<T> : detail::true_type {}; \
  IMPEL_THRUST_END
