#pragma once

#include <thrust/iterator/iterator_traits.h>

IMPEL_THRUST_BEGIN

template <class It>
struct proclaim_contiguous_iterator : detail::false_type {};

template <class It>
inline constexpr bool is_contiguous_iterator_v = requires {
  requires detail::is_iterator<std::remove_cvref_t<It>>;
  requires detail::contiguous<std::remove_cvref_t<It>>;
} || proclaim_contiguous_iterator<std::remove_cvref_t<It>>::value;

template <class It>
using is_contiguous_iterator = detail::lib::bool_constant<is_contiguous_iterator_v<It>>;

IMPEL_CALLS_ANYWHERE
template <class It>
  requires is_contiguous_iterator_v<It>
IMPEL_HOST_DEVICE auto unwrap_contiguous_iterator(It it) {
  if constexpr (detail::contiguous<It>) {
    return impel::detail::lower(it);
  } else {
    const auto address = &*it;
    return impel::detail::lower(address);
  }
}

IMPEL_CALLS_ANYWHERE
template <class It>
IMPEL_HOST_DEVICE auto try_unwrap_contiguous_iterator(It it) {
  if constexpr (is_contiguous_iterator_v<It>) {
    return thrust::unwrap_contiguous_iterator(it);
  } else {
    return it;
  }
}

template <class It>
using unwrap_contiguous_iterator_t = decltype(thrust::unwrap_contiguous_iterator(std::declval<It>()));
template <class It>
using try_unwrap_contiguous_iterator_t = decltype(thrust::try_unwrap_contiguous_iterator(std::declval<It>()));

IMPEL_THRUST_END

#define THRUST_PROCLAIM_CONTIGUOUS_ITERATOR(It)                   \
  IMPEL_THRUST_BEGIN                                              \
  template <>                                                     \
  struct proclaim_contiguous_iterator<It> : detail::true_type {}; \
  IMPEL_THRUST_END
