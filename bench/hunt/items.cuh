// The hunt's item types, and a call's arguments for one of them.
#pragma once

#include <cstring>
#include <impel/core/config.hpp>
#include <limits>
#include <type_traits>

#include "call.hpp"

namespace bench::hunt {

/// The first word is the key. The others follow from it, so that equal records are the same bytes.
template <int Bytes, int Alignment = 4>
struct alignas(Alignment) record {
  uint32_t words[Bytes / 4];

  IMPEL_HOST_DEVICE bool operator<(const record& other) const { return words[0] < other.words[0]; }
  IMPEL_HOST_DEVICE bool operator==(const record& other) const { return words[0] == other.words[0]; }
  IMPEL_HOST_DEVICE record operator+(record other) const {
    for (int i = 0; i < Bytes / 4; ++i) other.words[i] += words[i];
    return other;
  }
};

using u8 = uint8_t;
using u16 = uint16_t;
using u32 = uint32_t;
using u64 = uint64_t;
using f32 = float;
using r12 = record<12>;
using r16 = record<16, 16>;
using r64 = record<64>;

template <class T>
inline constexpr bool is_number = std::is_arithmetic_v<T>;

/// CUB's even bins are exact for these.
template <class T>
inline constexpr bool is_sample = std::is_integral_v<T> && sizeof(T) <= 4;

template <class T>
bool has(algorithm what) {
  using enum algorithm;
  if (what == histogram) return is_sample<T>;
  return is_number<T> || (what != min_element && what != sort && what != sort_segments && what != top_k);
}

/// The upper end of a histogram's bins.
template <class T>
auto top_level() {
  if constexpr (sizeof(T) < 4) {
    return 1 << 8 * sizeof(T);
  } else {
    return std::numeric_limits<T>::max();
  }
}

template <class T>
struct doubled {
  IMPEL_HOST_DEVICE T operator()(T x) const { return static_cast<T>(x + x); }
};

template <class T>
struct low_byte_below {
  int limit;

  IMPEL_HOST_DEVICE bool operator()(T x) const {
    uint8_t low = 0;
    memcpy(&low, &x, 1);
    return low < limit;
  }
};

/// Neither side can tell that it is `<`.
template <class T>
struct before {
  IMPEL_HOST_DEVICE bool operator()(const T& a, const T& b) const { return a < b; }
};

template <class T>
struct arguments : call {
  const T *in, *other;
  const uint32_t* words;
  T* out;
  low_byte_below<T> test;

  explicit arguments(const call& erased)
      : call(erased),
        in(static_cast<T*>(erased.in)),
        other(static_cast<T*>(erased.other)),
        words(erased.words),
        out(static_cast<T*>(erased.out)),
        test{amount} {}

  T* total() const { return reinterpret_cast<T*>(answer); }
  T* unchecked() const { return reinterpret_cast<T*>(reinterpret_cast<char*>(answer) + answer_bytes); }

  /// Calls `sort(keys, values, keys_out, values_out)`. Numbers are keys, and records are values.
  auto with_pairs(auto sort) const {
    if constexpr (is_number<T>) {
      return sort(in, words, out, words_out);
    } else {
      return sort(words, in, words_out, out);
    }
  }
};

}  // namespace bench::hunt
