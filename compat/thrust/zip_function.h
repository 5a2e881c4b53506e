#pragma once

#include <thrust/detail/arguments.h>

IMPEL_THRUST_BEGIN

/// Makes a function of several arguments into one of a tuple.
template <class Function>
class zip_function {
 public:
  zip_function() = default;
  IMPEL_ANYWHERE zip_function(Function function) : function_(static_cast<Function&&>(function)) {}

  IMPEL_CALLS_ANYWHERE
  template <class Tuple>
  IMPEL_HOST_DEVICE decltype(auto) operator()(Tuple&& arguments) const {
    return call(static_cast<Tuple&&>(arguments),
                std::make_index_sequence<tuple_size<std::remove_cvref_t<Tuple>>::value>{});
  }

  IMPEL_HOST_DEVICE Function& underlying_function() const { return function_; }

 private:
  IMPEL_CALLS_ANYWHERE
  template <class Tuple, size_t... I>
  IMPEL_HOST_DEVICE decltype(auto) call(Tuple&& arguments, std::index_sequence<I...>) const {
    return function_(thrust::get<I>(static_cast<Tuple&&>(arguments))...);
  }

  mutable Function function_;
};

IMPEL_CALLS_ANYWHERE
template <class Function>
IMPEL_HOST_DEVICE zip_function<Function> make_zip_function(Function function) {
  return function;
}

namespace detail {

template <class Function>
inline constexpr bool takes_copies<zip_function<Function>> = takes_copies<Function>;

}  // namespace detail

IMPEL_THRUST_END
