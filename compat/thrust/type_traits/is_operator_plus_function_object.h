#pragma once

#include <thrust/functional.h>

IMPEL_THRUST_BEGIN

namespace detail {

template <class Function, template <class> class... Families>
inline constexpr bool is_one_of = false;
template <template <class> class Family, class T, template <class> class... Families>
inline constexpr bool is_one_of<Family<T>, Families...> = one_of<Family<T>, Families<T>...>;

}  // namespace detail

#define IMPEL_THRUST_FUNCTION_TRAIT(name, ...)                                                      \
  template <class T>                                                                                \
  inline constexpr bool is_operator_##name##_function_object_v = detail::is_one_of<T, __VA_ARGS__>; \
  template <class T>                                                                                \
  using is_operator_##name##_function_object =                                                      \
      detail::lib::bool_constant<is_operator_##name##_function_object_v<T>>;
IMPEL_THRUST_FUNCTION_TRAIT(plus, plus, std::plus)
IMPEL_THRUST_FUNCTION_TRAIT(less, less, std::less)
IMPEL_THRUST_FUNCTION_TRAIT(greater, greater, std::greater)
IMPEL_THRUST_FUNCTION_TRAIT(less_or_greater, less, std::less, greater, std::greater)
#undef IMPEL_THRUST_FUNCTION_TRAIT

IMPEL_THRUST_END
