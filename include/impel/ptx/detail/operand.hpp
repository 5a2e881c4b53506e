// Turns C++ values and pointers into the operands that PTX takes.
#pragma once

#include <impel/ptx/tags.hpp>

namespace impel::ptx::detail {

template <class T, size_t... Bytes>
concept sized = ((sizeof(T) == Bytes) || ...);

template <class T, size_t... Bytes>
concept integer = lib::is_integral_v<T> && sized<T, Bytes...>;

/// Unlike `std::bit_cast`, this takes `__half2`, whose copy constructor is not trivial.
template <class To, class From>
  requires sized<To, sizeof(From)>
IMPEL_DEVICE To bit_cast(const From& from) {
  alignas(To) unsigned char bytes[sizeof(To)];
  memcpy(bytes, static_cast<const void*>(&from), sizeof(To));
  return *reinterpret_cast<To*>(bytes);
}

// A generic pointer as an address in one state space.

IMPEL_DEVICE uint64_t address(space_global_t, const void* pointer) {
  return __cvta_generic_to_global(pointer);
}

IMPEL_DEVICE uint32_t address(space_shared_t, const void* pointer) {
  return static_cast<uint32_t>(__cvta_generic_to_shared(pointer));
}

IMPEL_DEVICE uint32_t address(space_cluster_t, const void* pointer) {
  uint64_t offset;
  asm("cvta.to.shared::cluster.u64 %0, %1;" : "=l"(offset) : "l"(pointer));
  return static_cast<uint32_t>(offset);
}

}  // namespace impel::ptx::detail
