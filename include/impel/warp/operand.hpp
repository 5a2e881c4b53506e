// Brings a collective's argument into the form that lanes exchange, and its result back.
#pragma once

#include <impel/core/accumulator.hpp>
#include <impel/simt/combine.hpp>

namespace impel::detail {

template <class T, class Op>
struct operand {
  using accumulator = accumulator_t<T, Op>;
  using working = working_t<accumulator, plain_op_t<Op>>;

  plain_op_t<Op> op;

  IMPEL_DEVICE explicit operand(const Op& given) : op(op_parts<Op>::plain(given)) {}
  IMPEL_DEVICE static working in(const T& value) {
    return to_working<plain_op_t<Op>>(detail::convert<accumulator>(value));
  }

  template <int N>
  IMPEL_DEVICE working in(const T (&items)[N]) {
    working total = in(items[0]);
    IMPEL_UNROLL
    for (int i = 1; i < N; ++i) total = simt::combine(op, total, in(items[i]));
    return total;
  }

  /// What a thread without items holds: a valid value, made without the operator.
  IMPEL_DEVICE static working stand_in(const T& value) { return in(value); }
  IMPEL_DEVICE static working stand_in(const T* items) { return in(items[0]); }

  /// A named accumulator is the result's type too.
  IMPEL_DEVICE static auto out(const working& total) {
    using result = lib::conditional_t<same<typename op_parts<Op>::named_type, void>, T, accumulator>;
    return detail::convert<result>(from_working<accumulator>(total));
  }
};

template <class Items, class Op>
using operand_of = operand<lib::remove_cv_t<lib::remove_extent_t<Items>>, Op>;

}  // namespace impel::detail
