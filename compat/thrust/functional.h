#pragma once

#include <thrust/detail/placeholders.h>

IMPEL_THRUST_BEGIN

using detail::lib::bit_and;
using detail::lib::bit_or;
using detail::lib::bit_xor;
using detail::lib::divides;
using detail::lib::equal_to;
using detail::lib::greater;
using detail::lib::greater_equal;
using detail::lib::less;
using detail::lib::less_equal;
using detail::lib::logical_and;
using detail::lib::logical_not;
using detail::lib::logical_or;
using detail::lib::minus;
using detail::lib::modulus;
using detail::lib::multiplies;
using detail::lib::negate;
using detail::lib::not_equal_to;
using detail::lib::not_fn;
using detail::lib::plus;

#if IMPEL_THRUST_HAS_LIBCUDACXX
using ::cuda::maximum;
using ::cuda::minimum;
#else
using impel::maximum;
using impel::minimum;
#endif

template <class T = void>
struct square {
  IMPEL_ANYWHERE constexpr T operator()(const T& x) const { return x * x; }
};

template <>
struct square<void> {
  using is_transparent = void;

  IMPEL_CALLS_ANYWHERE
  template <class T>
  IMPEL_HOST_DEVICE constexpr T operator()(const T& x) const {
    return x * x;
  }
};

// NOLINTBEGIN(bugprone-return-const-ref-from-parameter)
template <class A = void, class B = void>
struct project1st {
  IMPEL_HOST_DEVICE constexpr const A& operator()(const A& a, const B&) const { return a; }
};

template <class A = void, class B = void>
struct project2nd {
  IMPEL_HOST_DEVICE constexpr const B& operator()(const A&, const B& b) const { return b; }
};
// NOLINTEND(bugprone-return-const-ref-from-parameter)

template <>
struct project1st<void, void> {
  using is_transparent = void;

  template <class A, class B>
  IMPEL_HOST_DEVICE constexpr A&& operator()(A&& a, B&&) const {
    return static_cast<A&&>(a);
  }
};

template <>
struct project2nd<void, void> {
  using is_transparent = void;

  template <class A, class B>
  IMPEL_HOST_DEVICE constexpr B&& operator()(A&&, B&& b) const {
    return static_cast<B&&>(b);
  }
};

namespace detail {

template <class T>
inline constexpr bool takes_copies<square<T>> = std::is_arithmetic_v<T>;

}  // namespace detail

IMPEL_THRUST_END
