// The kinds of number that have fast paths.
#pragma once

#include <impel/core/bits.hpp>

// Declared only: their headers are slow to compile, and whoever uses the types has included them.
// NOLINTBEGIN(bugprone-reserved-identifier)
struct __half;
struct __half2;
struct __nv_bfloat16;
struct __nv_bfloat162;
// NOLINTEND(bugprone-reserved-identifier)
struct short2;
struct ushort2;
struct float2;
struct double2;

namespace impel::detail {

#if defined(__SIZEOF_FLOAT128__) && !defined(__CUDACC_RTC__)
using float128 = __float128;
#else
struct float128;
#endif

template <class T>
concept integer = (lib::is_integral_v<T> && !same<T, bool>) || one_of<T, int128, uint128>;

template <class T>
concept signed_integer = integer<T> && (lib::is_signed_v<T> || same<T, int128>);

template <class T>
concept half_float = one_of<T, __half, __nv_bfloat16>;

template <class T>
concept ieee_float = half_float<T> || one_of<T, float, double, float128>;

template <class T>
concept number = integer<T> || ieee_float<T>;

/// The unsigned integer as wide as `T`.
template <class T>
using bits_of = lib::conditional_t<
    sizeof(T) == 1, uint8_t,
    lib::conditional_t<
        sizeof(T) == 2, uint16_t,
        lib::conditional_t<sizeof(T) == 4, uint32_t, lib::conditional_t<sizeof(T) == 8, uint64_t, uint128>>>>;

template <class T>
inline constexpr bits_of<T> sign_bit = bits_of<T>(bits_of<T>{1} << (8 * sizeof(T) - 1));

template <ieee_float T>
inline constexpr int fraction_bits = same<T, __nv_bfloat16> ? 7
                                     : sizeof(T) == 2       ? 10
                                     : sizeof(T) == 4       ? 23
                                     : sizeof(T) == 8       ? 52
                                                            : 112;

template <ieee_float T>
inline constexpr bits_of<T> infinity_bits = sign_bit<T> - (bits_of<T>{1} << fraction_bits<T>);

IMPEL_CALLS_ANYWHERE
template <class T>
IMPEL_HOST_DEVICE bool is_nan(const T& x) {
  if constexpr (lib::is_floating_point_v<T> && (sizeof(T) <= 8 || !ieee_float<T>)) {
    return x != x;  // NOLINT(misc-redundant-expression)
  } else if constexpr (ieee_float<T>) {
    return (bits_as<bits_of<T>>(x) & (sign_bit<T> - 1)) > infinity_bits<T>;
  } else {
    return false;
  }
}

/// Two numbers side by side: what vector types and complex numbers are made of.
template <class T>
struct alignas(2 * sizeof(T)) twin {
  T x, y;
};

template <class T>
concept complex_number =
    ieee_float<typename T::value_type> && sizeof(T) == 2 * sizeof(typename T::value_type) &&
    requires(const T& z) { z.real(), z.imag(); };

// clang-format off
template <class T> struct component {};
template <class T> struct component<twin<T>> { using type = T; };
template <complex_number T> struct component<T> { using type = typename T::value_type; };
template <> struct component<__half2> { using type = __half; };
template <> struct component<__nv_bfloat162> { using type = __nv_bfloat16; };
template <> struct component<short2> { using type = int16_t; };
template <> struct component<ushort2> { using type = uint16_t; };
template <> struct component<float2> { using type = float; };
template <> struct component<double2> { using type = double; };
// clang-format on

template <class T>
using component_t = typename component<T>::type;

template <class T>
concept paired = requires { typename component_t<T>; };

/// A copy of its bytes is a copy of it. CUDA's pairs of halves are, though they declare a copy constructor.
template <class T>
concept plain_data =
    (lib::is_trivially_copy_constructible_v<T> && lib::is_trivially_destructible_v<T>) || paired<T>;

/// `static_cast`, which also goes between pairs of numbers, and through `float` to and from half types.
IMPEL_CALLS_ANYWHERE
template <class To, class From>
IMPEL_HOST_DEVICE To convert(const From& from) {
  if constexpr (same<To, From>) {
    return from;
  } else if constexpr (paired<To> && paired<From>) {
    using part = component_t<To>;
    const auto parts = bits_as<twin<component_t<From>>>(from);
    return bits_as<To>(twin<part>{convert<part>(parts.x), convert<part>(parts.y)});
  } else if constexpr (half_float<From> || (half_float<To> && integer<From>)) {
    return static_cast<To>(static_cast<float>(from));
  } else {
    return static_cast<To>(from);
  }
}

}  // namespace impel::detail
