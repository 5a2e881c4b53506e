// Turns C++ values and pointers into the operands that PTX takes.
#pragma once

#include <impel/ptx/tags.hpp>

namespace impel::ptx::detail {

template <class T, size_t... Bytes>
concept sized = ((sizeof(T) == Bytes) || ...);

template <class T, size_t... Bytes>
concept integer = lib::is_integral_v<T> && sized<T, Bytes...>;

/// A value too wide for one register.
template <int Count>
struct words {
  uint64_t at[Count];
};

/// The PTX type that moves a value of this size.
template <size_t Bytes>
IMPEL_HOST_DEVICE constexpr text bits_type() {
  switch (Bytes) {
    case 1: return ".b8";
    case 2: return ".b16";
    case 4: return ".b32";
    case 8: return ".b64";
    case 16: return ".v2.b64";
    default: return ".v4.b64";
  }
}

/// The registers that hold a value of this size. A single byte travels in a 16-bit one.
template <size_t Bytes>
using registers = lib::conditional_t<
    (Bytes > 8), words<Bytes / 8>,
    lib::conditional_t<Bytes == 8, uint64_t, lib::conditional_t<Bytes == 4, uint32_t, uint16_t>>>;

// Unlike `std::bit_cast`, these two take `__half2`, whose copy constructor is not trivial.

template <class T>
IMPEL_DEVICE registers<sizeof(T)> to_bits(const T& value) {
  registers<sizeof(T)> bits{};
  memcpy(&bits, static_cast<const void*>(&value), sizeof(T));
  return bits;
}

template <class T>
IMPEL_DEVICE T from_bits(const registers<sizeof(T)>& bits) {
  alignas(T) unsigned char bytes[sizeof(T)];
  memcpy(bytes, &bits, sizeof(T));
  return *reinterpret_cast<T*>(bytes);
}

// A generic pointer as an address in one state space.

IMPEL_DEVICE uint64_t address(space_global_t, const void* pointer) {
  return __cvta_generic_to_global(pointer);
}

IMPEL_DEVICE uint32_t address(space_shared_t, const void* pointer) {
  return static_cast<uint32_t>(__cvta_generic_to_shared(pointer));
}

/// The conversion for `shared::cluster` gives the same bits. With it, ptxas 13.0 can hand `st.async` a stale
/// register.
IMPEL_DEVICE uint32_t address(space_cluster_t, const void* pointer) { return address(space_shared, pointer); }

}  // namespace impel::ptx::detail
