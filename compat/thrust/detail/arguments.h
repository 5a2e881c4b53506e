// How a caller's function must receive its arguments.
#pragma once

#include <thrust/detail/pointer.h>

#if IMPEL_THRUST_HAS_LIBCUDACXX
#include <cuda/__functional/address_stability.h>
#include <cuda/__functional/maximum.h>
#include <cuda/__functional/minimum.h>
#include <cuda/__functional/proclaim_return_type.h>
#endif

IMPEL_THRUST_BEGIN
namespace detail {

template <class... Parameters>
struct parameter_list {
  static constexpr bool all_values = (!std::is_reference_v<Parameters> && ...);
  static constexpr bool any_mutable =
      ((std::is_lvalue_reference_v<Parameters> && !std::is_const_v<std::remove_reference_t<Parameters>>) ||
       ...);
};

template <class Result, class Class, class... Parameters>
parameter_list<Parameters...> parameters_of(Result (Class::*)(Parameters...));
template <class Result, class Class, class... Parameters>
parameter_list<Parameters...> parameters_of(Result (Class::*)(Parameters...) const);

/// nvcc gives such a lambda another class on the host. That of a `__device__` lambda hides its parameters.
template <class F>
concept extended_lambda =
#ifdef __NVCC__
    __nv_is_extended_device_lambda_closure_type(F) || __nv_is_extended_host_device_lambda_closure_type(F);
#else
    false;
#endif

template <class F>
using parameters_t = decltype(detail::parameters_of(&F::operator()));

template <class F>
concept takes_values = !impel::detail::device_lambda<F> && parameters_t<F>::all_values;

template <class F>
concept takes_mutable = !extended_lambda<F> && parameters_t<F>::any_mutable;

/// Impel passes constant items to a function that only reads. Thrust lets it leave out the `const`.
template <class F>
struct lenient {
  mutable F function;

  IMPEL_CALLS_ANYWHERE
  template <class... Items>
  IMPEL_HOST_DEVICE decltype(auto) operator()(const Items&... items) const {
    return function(const_cast<Items&>(items)...);
  }
};

template <class F>
using lenient_t = std::conditional_t<takes_mutable<F>, lenient<F>, F>;

/// Whether a function cannot tell a copy of an item from the item.
template <class F>
inline constexpr bool takes_copies = takes_values<F>
#if IMPEL_THRUST_HAS_LIBCUDACXX
                                     || ::cuda::proclaims_copyable_arguments<F>::value
#endif
    ;

/// The item that an iterator is at, never a proxy for it.
IMPEL_CALLS_ANYWHERE
template <class It>
IMPEL_HOST_DEVICE decltype(auto) item_at(const It& it) {
  if constexpr (std::is_lvalue_reference_v<decltype(*it)>) {
    return *it;
  } else {
    return static_cast<it_value_t<It>>(*it);
  }
}

}  // namespace detail
IMPEL_THRUST_END
