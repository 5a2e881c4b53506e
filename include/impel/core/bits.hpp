// Values as plain bits, and integer arithmetic for sizes.
#pragma once

#include <impel/core/std.hpp>

namespace impel {

template <class A, class B>
concept same = lib::is_same_v<A, B>;

template <class T, class... Choices>
concept one_of = (same<T, Choices> || ...);

}  // namespace impel

namespace impel::detail {

#if !defined(__CUDACC_RTC__) || defined(__CUDACC_RTC_INT128__)
using int128 = __int128_t;
using uint128 = __uint128_t;
#else
struct int128;
struct uint128;
#endif

IMPEL_HOST_DEVICE void copy_bytes(void* to, const void* from, size_t bytes) {
#ifdef __CUDACC__
  memcpy(to, from, bytes);
#else
  __builtin_memcpy(to, from, bytes);
#endif
}

/// Room for `N` values that runs no constructor, so it can be a `__shared__` variable.
template <class T, int N = 1>
struct slots {
  alignas(T) unsigned char bytes[N * sizeof(T)];

  IMPEL_HOST_DEVICE T& operator[](int i) { return reinterpret_cast<T*>(bytes)[i]; }
  IMPEL_HOST_DEVICE const T& operator[](int i) const { return reinterpret_cast<const T*>(bytes)[i]; }
};

/// The `T` whose bytes are at `from`. `T` needs no default constructor.
template <class T>
IMPEL_HOST_DEVICE T from_bytes(const void* from) {
  union holder {
    T value;
    IMPEL_HOST_DEVICE holder() {}
    IMPEL_HOST_DEVICE ~holder() {}
  } held;
  copy_bytes(&held, from, sizeof(T));
  return held.value;
}

template <class To, class From>
IMPEL_HOST_DEVICE To bits_as(const From& from) {
  static_assert(sizeof(To) <= sizeof(From));
  if constexpr (one_of<To, int128, uint128>) {
    // In one piece, nvcc would take it through local memory.
    const auto* bytes = reinterpret_cast<const unsigned char*>(&from);
    return To(from_bytes<uint64_t>(bytes + 8)) << 64 | from_bytes<uint64_t>(bytes);
  } else if constexpr (lib::is_arithmetic_v<From>) {
    const From own = from;  // from memory, nvcc would copy it byte by byte
    return from_bytes<To>(&own);
  } else {
    return from_bytes<To>(&from);
  }
}

/// `Bytes` bytes as 32-bit words, the unit of registers and shuffles.
template <size_t Bytes>
struct words {
  static constexpr int count = (Bytes + 3) / 4;
  uint32_t word[count];
};

template <class T>
IMPEL_HOST_DEVICE words<sizeof(T)> to_words(const T& value) {
  words<sizeof(T)> result{};
  copy_bytes(&result, static_cast<const void*>(&value), sizeof(T));
  return result;
}

/// Fills a variable that holds no value yet. It is never shown to an operator.
template <class T>
IMPEL_HOST_DEVICE T blank() {
  return bits_as<T>(words<sizeof(T)>{});
}

template <class T>
IMPEL_HOST_DEVICE constexpr T least(T a, lib::type_identity_t<T> b) {
  return b < a ? b : a;
}

template <class T>
IMPEL_HOST_DEVICE constexpr T most(T a, lib::type_identity_t<T> b) {
  return a < b ? b : a;
}

template <class T>
IMPEL_HOST_DEVICE constexpr T clamp(T x, lib::type_identity_t<T> low, lib::type_identity_t<T> high) {
  return least(most(x, low), high);
}

template <class T>
IMPEL_HOST_DEVICE constexpr T ceil_div(T a, lib::type_identity_t<T> b) {
  return (a + b - 1) / b;
}

template <class T>
IMPEL_HOST_DEVICE constexpr T round_up(T a, lib::type_identity_t<T> multiple) {
  return ceil_div(a, multiple) * multiple;
}

IMPEL_HOST_DEVICE constexpr int64_t common_divisor(int64_t a, int64_t b) {
  while (b != 0) {
    const int64_t rest = a % b;
    a = b, b = rest;
  }
  return a;
}

/// The least `k` with 2^k >= n.
IMPEL_HOST_DEVICE constexpr int ceil_log2(int64_t n) {
  int k = 0;
  while ((int64_t{1} << k) < n) ++k;
  return k;
}

/// The greatest power of two that is at most `n`, or 1.
IMPEL_HOST_DEVICE constexpr int floor_pow2(int n) { return 1 << most(ceil_log2(n + 1) - 1, 0); }

/// The greatest power of two that divides `n`.
IMPEL_HOST_DEVICE constexpr int pow2_factor(int n) { return n & -n; }

/// A word with its lowest `n` bits set, for `n` from 0 to 32.
IMPEL_HOST_DEVICE constexpr uint32_t low_bits(int n) { return n >= 32 ? ~0u : (1u << n) - 1; }

inline constexpr int64_t max_int64 = 0x7fff'ffff'ffff'ffff;

}  // namespace impel::detail
