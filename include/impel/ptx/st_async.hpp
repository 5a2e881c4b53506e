// st.async and red.async: write to the shared memory of a block in the cluster, then count the bytes off a
// barrier in that block. Both pointers come from `mapa`.
#pragma once

#include <impel/ptx/detail/reduction.hpp>

namespace impel::ptx {
namespace detail {

#define IMPEL_PTX_WRITE(value, ...)                                                                          \
  asm volatile("%0 [%1], " value ", [%2];"                                                                   \
               :                                                                                             \
               : IMPEL_PTX_TEXT(Opcode, ".shared::cluster.mbarrier::complete_tx::bytes", Suffix),            \
                 "r"(address(space_cluster, destination)), "r"(address(space_cluster, barrier)), __VA_ARGS__ \
               : "memory")

template <text Opcode, text Suffix, class T>
IMPEL_DEVICE void write_async(void* destination, const T& value, void* barrier) {
  if constexpr (sizeof(T) == 4) {
    IMPEL_PTX_WRITE("%3", "r"(to_bits(value)));
  } else if constexpr (sizeof(T) == 8) {
    IMPEL_PTX_WRITE("%3", "l"(to_bits(value)));
  } else {
    const auto bits = to_bits(value);
    IMPEL_PTX_WRITE("{%3, %4}", "l"(bits.at[0]), "l"(bits.at[1]));
  }
}
#undef IMPEL_PTX_WRITE

}  // namespace detail

/// Stores 4, 8 or 16 bytes, at an address aligned to that size.
template <detail::sized<4, 8, 16> T>
IMPEL_DEVICE void st_async(T* destination, const lib::type_identity_t<T>& value, uint64_t* barrier) {
  IMPEL_PTX_NEEDS(90, "st.async");
  detail::write_async<"st.async.weak", detail::bits_type<sizeof(T)>()>(destination, value, barrier);
}

/// Stores several items at once.
template <class T, int Count>
  requires detail::sized<T[Count], 8, 16>
IMPEL_DEVICE void st_async(T* destination, const T (&values)[Count], uint64_t* barrier) {
  IMPEL_PTX_NEEDS(90, "st.async");
  detail::write_async<"st.async.weak", detail::bits_type<sizeof(values)>()>(destination, values, barrier);
}

/// Atomically combines `value` into `*destination`.
template <class Op, class T, detail::integer<8> Barrier>
  requires detail::cluster_reduction<Op, T>
IMPEL_DEVICE void red_async(Op, T* destination, const lib::type_identity_t<T>& value, Barrier* barrier) {
  IMPEL_PTX_NEEDS(90, "red.async");
  detail::write_async<"red.async.relaxed.cluster", detail::reduction<Op, T>()>(destination, value, barrier);
}

}  // namespace impel::ptx
