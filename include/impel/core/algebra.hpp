// What the engines know about an operator on a type.
#pragma once

#include <impel/core/key_order.hpp>
#include <impel/core/operators.hpp>

namespace impel::detail {

template <class Op>
concept extremum_op = one_of<Op, minimum<>, maximum<>>;

template <class Op>
concept bitwise_op = one_of<Op, bit_and<>, bit_or<>, bit_xor<>>;

template <class Op>
concept arg_op = one_of<Op, arg_minimum, arg_maximum>;

template <class Op>
concept library_op = one_of<Op, plus<>, multiplies<>> || extremum_op<Op> || bitwise_op<Op>;

/// Specialised, with a `value()` that changes nothing, for the operators that commute on `T`.
template <class Op, class T>
struct neutral {};

/// The operands may be reordered, and idle lanes may contribute `neutral<Op, T>::value()`.
template <class Op, class T>
concept commutative = requires { neutral<Op, T>::value(); };

template <library_op Op, number T>
struct neutral<Op, T> {
  IMPEL_HOST_DEVICE static T value() {
    using bits = bits_of<T>;
    if constexpr (same<Op, multiplies<>>) {
      return convert<T>(1);
    } else if constexpr (ieee_float<T>) {
      return bits_as<T>(same<Op, plus<>> ? sign_bit<T> : bits(sign_bit<T> - 1));  // -0, or a NaN
    } else if constexpr (extremum_op<Op>) {
      return extreme<T>(same<Op, minimum<>>);
    } else {
      return same<Op, bit_and<>> ? T(~bits{0}) : T{0};
    }
  }
};

template <library_op Op, class T>
  requires(Op::rule::template by_component<twin<T>>)
struct neutral<Op, twin<T>> {
  IMPEL_HOST_DEVICE static twin<T> value() { return {neutral<Op, T>::value(), neutral<Op, T>::value()}; }
};

template <arg_op Op, number T, integer Index>
struct neutral<Op, indexed<T, Index>> {
  IMPEL_HOST_DEVICE static indexed<T, Index> value() {
    return {neutral<typename Op::of_values, T>::value(), extreme<Index>(true)};
  }
};

/// Splits `plus<T>` and its kin into the plain operator and the accumulator that they name.
template <class Op>
struct op_parts {
  using named_type = void;
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE static Op plain(const Op& op) { return op; }
};

template <template <class> class Op, class T>
  requires library_op<Op<void>>
struct op_parts<Op<T>> {
  using named_type = T;
  IMPEL_HOST_DEVICE static Op<void> plain(const Op<T>&) { return {}; }
};

template <class Op>
using plain_op_t = decltype(op_parts<Op>::plain(lib::declval<const Op&>()));

}  // namespace impel::detail
