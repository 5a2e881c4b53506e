// ld and st in global memory, with cache hints or a memory order. An item has 1, 2, 4, 8, 16 or 32 bytes, and
// its address is aligned to its size.
#pragma once

#include <impel/ptx/detail/operand.hpp>

namespace impel::ptx {
namespace detail {

template <class T>
concept transferable = sized<T, 1, 2, 4, 8, 16, 32>;

// The operands of every load and store, apart from the item's registers. A load's registers come first, so it
// is told the numbers of these four.
#define IMPEL_PTX_ACCESS                                                               \
  IMPEL_PTX_TEXT(Opcode, bits_type<sizeof(T)>()), "l"(address(space_global, pointer)), \
      IMPEL_PTX_TEXT(Policy ? ", policy" : ""), "l"(policy)
#define IMPEL_PTX_LOAD(item, opcode, pointer, with_policy, policy, ...)                               \
  asm volatile("{ .reg .b64 policy; mov.b64 policy, %" #policy "; %" #opcode " " item ", [%" #pointer \
               "]%" #with_policy "; }"                                                                \
               : __VA_ARGS__                                                                          \
               : IMPEL_PTX_ACCESS                                                                     \
               : "memory")
#define IMPEL_PTX_STORE(item, ...)                                              \
  asm volatile("{ .reg .b64 policy; mov.b64 policy, %3; %0 [%1], " item "%2; }" \
               :                                                                \
               : IMPEL_PTX_ACCESS, __VA_ARGS__                                  \
               : "memory")

template <text Opcode, bool Policy = false, class T>
IMPEL_DEVICE T load(const T* pointer, uint64_t policy = 0) {
  registers<sizeof(T)> bits;
  if constexpr (sizeof(T) <= 2) {
    IMPEL_PTX_LOAD("%0", 1, 2, 3, 4, "=h"(bits));
  } else if constexpr (sizeof(T) == 4) {
    IMPEL_PTX_LOAD("%0", 1, 2, 3, 4, "=r"(bits));
  } else if constexpr (sizeof(T) == 8) {
    IMPEL_PTX_LOAD("%0", 1, 2, 3, 4, "=l"(bits));
  } else if constexpr (sizeof(T) == 16) {
    IMPEL_PTX_LOAD("{%0, %1}", 2, 3, 4, 5, "=l"(bits.at[0]), "=l"(bits.at[1]));
  } else {
    IMPEL_PTX_NEEDS(100, "a load of 32 bytes");
    IMPEL_PTX_LOAD("{%0, %1, %2, %3}", 4, 5, 6, 7, "=l"(bits.at[0]), "=l"(bits.at[1]), "=l"(bits.at[2]),
                   "=l"(bits.at[3]));
  }
  return from_bits<T>(bits);
}

template <text Opcode, bool Policy = false, class T>
IMPEL_DEVICE void store(T* pointer, const T& item, uint64_t policy = 0) {
  const auto bits = to_bits(item);
  if constexpr (sizeof(T) <= 2) {
    IMPEL_PTX_STORE("%4", "h"(bits));
  } else if constexpr (sizeof(T) == 4) {
    IMPEL_PTX_STORE("%4", "r"(bits));
  } else if constexpr (sizeof(T) == 8) {
    IMPEL_PTX_STORE("%4", "l"(bits));
  } else if constexpr (sizeof(T) == 16) {
    IMPEL_PTX_STORE("{%4, %5}", "l"(bits.at[0]), "l"(bits.at[1]));
  } else {
    IMPEL_PTX_NEEDS(100, "a store of 32 bytes");
    IMPEL_PTX_STORE("{%4, %5, %6, %7}", "l"(bits.at[0]), "l"(bits.at[1]), "l"(bits.at[2]), "l"(bits.at[3]));
  }
}
#undef IMPEL_PTX_STORE
#undef IMPEL_PTX_LOAD
#undef IMPEL_PTX_ACCESS

}  // namespace detail

// The names are ld[_nc][_L1_<priority>][_L2_cache_hint][_L2_256B] and st[_L1_<priority>][_L2_cache_hint].
// `_nc` reads data that nothing writes during the kernel, `_L2_256B` also fetches the surrounding 256 bytes,
// and `_L2_cache_hint` takes a policy from createpolicy.
#define IMPEL_PTX_LD(oldest, name, opcode, suffix, prefetch)                                 \
  template <detail::transferable T>                                                          \
  [[nodiscard]] IMPEL_DEVICE T name##suffix(space_global_t, const T* source) {               \
    IMPEL_PTX_NEEDS(oldest, opcode prefetch);                                                \
    return detail::load<opcode prefetch>(source);                                            \
  }                                                                                          \
  template <detail::transferable T>                                                          \
  [[nodiscard]] IMPEL_DEVICE T name##_L2_cache_hint##suffix(space_global_t, const T* source, \
                                                            uint64_t policy) {               \
    IMPEL_PTX_NEEDS(80, opcode ".L2::cache_hint");                                           \
    return detail::load<opcode ".L2::cache_hint" prefetch, true>(source, policy);            \
  }
#define IMPEL_PTX_LD_ST(suffix, priority)                                                                    \
  IMPEL_PTX_LD(75, ld##suffix, "ld.global" priority, , "")                                                   \
  IMPEL_PTX_LD(80, ld##suffix, "ld.global" priority, _L2_256B, ".L2::256B")                                  \
  IMPEL_PTX_LD(75, ld_nc##suffix, "ld.global.nc" priority, , "")                                             \
  IMPEL_PTX_LD(80, ld_nc##suffix, "ld.global.nc" priority, _L2_256B, ".L2::256B")                            \
  template <detail::transferable T>                                                                          \
  IMPEL_DEVICE void st##suffix(space_global_t, T* destination, lib::type_identity_t<T> item) {               \
    detail::store<"st.global" priority>(destination, item);                                                  \
  }                                                                                                          \
  template <detail::transferable T>                                                                          \
  IMPEL_DEVICE void st##suffix##_L2_cache_hint(space_global_t, T* destination, lib::type_identity_t<T> item, \
                                               uint64_t policy) {                                            \
    IMPEL_PTX_NEEDS(80, "st.global" priority ".L2::cache_hint");                                             \
    detail::store<"st.global" priority ".L2::cache_hint", true>(destination, item, policy);                  \
  }
IMPEL_PTX_LD_ST(, "")
IMPEL_PTX_LD_ST(_L1_evict_first, ".L1::evict_first")
IMPEL_PTX_LD_ST(_L1_evict_last, ".L1::evict_last")
IMPEL_PTX_LD_ST(_L1_no_allocate, ".L1::no_allocate")
#undef IMPEL_PTX_LD_ST
#undef IMPEL_PTX_LD

/// An atomic load of up to 8 bytes.
template <detail::acquire_or_relaxed Sem, dot_scope Scope, detail::sized<1, 2, 4, 8> T>
[[nodiscard]] IMPEL_DEVICE T ld(Sem, scope_t<Scope>, space_global_t, const T* source) {
  if constexpr (Scope == dot_scope::cluster) IMPEL_PTX_NEEDS(90, "ld with .cluster");
  return detail::load<detail::join("ld", Sem{}, scope_t<Scope>{}, ".global")>(source);
}

/// An atomic store of up to 8 bytes.
template <detail::release_or_relaxed Sem, dot_scope Scope, detail::sized<1, 2, 4, 8> T>
IMPEL_DEVICE void st(Sem, scope_t<Scope>, space_global_t, T* destination, lib::type_identity_t<T> item) {
  if constexpr (Scope == dot_scope::cluster) IMPEL_PTX_NEEDS(90, "st with .cluster");
  detail::store<detail::join("st", Sem{}, scope_t<Scope>{}, ".global")>(destination, item);
}

}  // namespace impel::ptx
