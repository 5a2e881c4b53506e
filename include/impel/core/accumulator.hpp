// The type in which a reduction is computed.
#pragma once

#include <impel/core/algebra.hpp>

namespace impel::detail {

template <class Op>
concept growing_op = one_of<plain_op_t<Op>, plus<>, multiplies<>>;

// clang-format off
template <class Pair> struct pair_of_floats { using type = float2; };
template <template <class> class Pair, class T> struct pair_of_floats<Pair<T>> { using type = Pair<float>; };
// clang-format on

/// Sums and products of half types are computed in `float`.
template <class T, class Op>
IMPEL_HOST_DEVICE constexpr auto promote() {
  if constexpr (half_float<T> && growing_op<Op>) {
    return lib::type_identity<float>{};
  } else if constexpr (same<plain_op_t<Op>, plus<>> && requires { requires half_float<component_t<T>>; }) {
    return pair_of_floats<T>{};
  } else {
    return lib::type_identity<T>{};
  }
}

template <class T>
concept scalar = number<T> || lib::is_arithmetic_v<T>;

/// The type of `Init`, unless it would cut the items short: a start value of 0 does not truncate floats.
template <class Item, class Op, class Init>
IMPEL_HOST_DEVICE constexpr auto start_from() {
  if constexpr (same<Init, void>) {
    return promote<Item, Op>();
  } else if constexpr (scalar<Init> && scalar<Item> && !half_float<Init>) {
    return lib::type_identity<lib::common_type_t<Init, lib::conditional_t<half_float<Item>, float, Item>>>{};
  } else {
    return lib::type_identity<Init>{};
  }
}

/// `Init` and `Output` are `void` where the call has none.
template <class Item, class Op, class Init, class Output>
IMPEL_HOST_DEVICE constexpr auto choose_accumulator() {
  using named = typename op_parts<Op>::named_type;
  using start = typename decltype(start_from<Item, Op, Init>())::type;
  if constexpr (!same<named, void>) {
    return lib::type_identity<named>{};
  } else if constexpr (growing_op<Op> && scalar<start> && scalar<Output> && !half_float<start> &&
                       !half_float<Output>) {
    constexpr bool wider = sizeof(Output) > sizeof(start) && (ieee_float<Output> || !ieee_float<start>);
    return lib::type_identity<lib::conditional_t<wider, Output, start>>{};
  } else {
    return lib::type_identity<start>{};
  }
}

template <class Item, class Op, class Init = void, class Output = void>
using accumulator_t = typename decltype(choose_accumulator<Item, Op, Init, Output>())::type;

}  // namespace impel::detail
