// Turns a problem's type and operator into template arguments.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cuda/std/complex>
#include <stdexcept>
#include <type_traits>

#include "problem.hpp"

namespace bench {

using complex = cuda::std::complex<float>;

template <class T>
inline constexpr bool is_half = std::is_same_v<T, __half> || std::is_same_v<T, __nv_bfloat16>;

/// Calls `make(T{})`, if `T` is among the types that the caller lists.
template <type... Wanted, class Make>
auto with_type(type item, Make make) {
  decltype(make(0.f)) result{};
  const auto consider = [&]<type Name, class T>() {
    if constexpr (sizeof...(Wanted) == 0 || ((Wanted == Name) || ...)) {
      if (item == Name) result = make(T{});
    }
  };
  consider.template operator()<type::i8, int8_t>();
  consider.template operator()<type::i16, int16_t>();
  consider.template operator()<type::i32, int32_t>();
  consider.template operator()<type::i64, int64_t>();
  consider.template operator()<type::i128, __int128>();
  consider.template operator()<type::f16, __half>();
  consider.template operator()<type::bf16, __nv_bfloat16>();
  consider.template operator()<type::f32, float>();
  consider.template operator()<type::f64, double>();
  consider.template operator()<type::c64, complex>();
  return result;
}

/// `Side::template make<T, Operation>(given)` for the problem's sum or minimum.
template <class Side, type... Wanted>
run sum_or_min(const problem& given) {
  return with_type<Wanted...>(given.item, [&]<class T>(T) -> run {
    if constexpr (!std::is_same_v<T, complex>) {
      if (given.operation == op::min) return Side::template make<T, op::min>(given);
    }
    return Side::template make<T, op::sum>(given);
  });
}

/// Both sides sum half types in float.
template <class T, op Operation>
using result_t = std::conditional_t<is_half<T> && Operation == op::sum, float, T>;

}  // namespace bench
