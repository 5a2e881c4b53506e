// The operations and item types of the reducing instructions: which pairs exist, and how they are written.
#pragma once

#include <impel/ptx/detail/operand.hpp>

// NOLINTBEGIN(bugprone-reserved-identifier): the toolkit's types, without its slow headers
struct __half;
struct __nv_bfloat16;
// NOLINTEND(bugprone-reserved-identifier)

namespace impel::ptx::detail {

template <class Op>
concept bitwise = one_of<Op, op_and_op_t, op_or_op_t, op_xor_op_t>;
template <class Op>
concept extremum = one_of<Op, op_min_t, op_max_t>;
template <class Op>
concept arithmetic = extremum<Op> || one_of<Op, op_add_t>;
template <class T>
concept half_float = one_of<T, __half, __nv_bfloat16>;

/// What redux.sync does with integers.
template <class Op, class T>
concept warp_reduction = (bitwise<Op> && sized<T, 4>) || (arithmetic<Op> && integer<T, 4>);

/// What red.async and cp.reduce.async.bulk do in a cluster's shared memory.
template <class Op, class T>
concept cluster_reduction = warp_reduction<Op, T> || (one_of<Op, op_add_t> && integer<T, 8>) ||
                            (one_of<Op, op_inc_t, op_dec_t> && one_of<T, uint32_t>);

/// What cp.reduce.async.bulk does in global memory.
template <class Op, class T>
concept global_reduction = cluster_reduction<Op, T> || (bitwise<Op> && sized<T, 8>) ||
                           (arithmetic<Op> && (integer<T, 8> || half_float<T>)) ||
                           (one_of<Op, op_add_t> && one_of<T, float, double>);

/// The end of the opcode, such as ".min.s32".
template <class Op, class T>
IMPEL_HOST_DEVICE constexpr text reduction() {
  const char* const bits = sizeof(T) == 8 ? "64" : "32";
  const bool adds = one_of<Op, op_add_t>;
  if (bitwise<Op>) return join(Op{}, ".b", bits);
  if (half_float<T>) return join(Op{}, adds ? ".noftz" : "", one_of<T, __half> ? ".f16" : ".bf16");
  if (lib::is_floating_point_v<T>) return join(Op{}, ".f", bits);
  // PTX has no add.s64 here, but a sum has the same bits with or without a sign.
  return join(Op{}, lib::is_signed_v<T> && !adds ? ".s" : ".u", bits);
}

}  // namespace impel::ptx::detail
