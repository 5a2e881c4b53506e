// Distributions of keys, for the tests and the benchmark of the sorts. Each key follows from its index.
#pragma once

#include <cmath>
#include <impel/core/numbers.hpp>

namespace test {

enum class key_kind {
  uniform,
  anded,
  normal,
  log_uniform,
  zipf,
  distinct,
  sorted,
  reversed,
  nearly_sorted,
  small,
  outliers
};

struct key_pattern {
  const char* name;
  key_kind kind;
  int amount = 0;
};

inline constexpr key_pattern key_patterns[] = {{"uniform", key_kind::uniform},
                                               {"AND of 2", key_kind::anded, 2},
                                               {"AND of 3", key_kind::anded, 3},
                                               {"AND of 4", key_kind::anded, 4},
                                               {"AND of 5", key_kind::anded, 5},
                                               {"normal", key_kind::normal},
                                               {"log-uniform", key_kind::log_uniform},
                                               {"Zipf", key_kind::zipf},
                                               {"20 distinct", key_kind::distinct, 20},
                                               {"all equal", key_kind::distinct, 1},
                                               {"sorted", key_kind::sorted},
                                               {"reversed", key_kind::reversed},
                                               {"nearly sorted", key_kind::nearly_sorted},
                                               {"below 2^20", key_kind::small, 20},
                                               {"below 2^8", key_kind::small, 8},
                                               {"rare outliers", key_kind::outliers}};

IMPEL_HOST_DEVICE uint64_t scrambled(uint64_t x) {
  for (int round = 0; round < 3; ++round) x = (x ^ x >> 31) * 0x9e37'79b9'7f4a'7c15u + 1;
  return x ^ x >> 29;
}

/// Key `i` of `size`. With `specials`, floats that are drawn as numbers include NaNs, infinities and both
/// zeros.
template <class T>
IMPEL_HOST_DEVICE T key_of(key_pattern pattern, int64_t i, int64_t size, uint64_t seed,
                           bool specials = true) {
  using namespace impel::detail;
  uint64_t state = scrambled(seed) + 8 * static_cast<uint64_t>(i);
  const auto word = [&] { return scrambled(state++); };
  const auto fraction = [&] { return static_cast<double>((word() >> 11) + 1) / 0x1p53; };
  // Floats drawn as bits stay below 2, so they are never NaN.
  const auto from_bits = [](uint64_t high, uint64_t low) {
    const auto bits = static_cast<bits_of<T>>(uint128{high} << 64 | low);
    return bits_as<T>(ieee_float<T> ? static_cast<bits_of<T>>(bits & ~(sign_bit<T> >> 1)) : bits);
  };
  const auto from_number = [&](double x) {
    if constexpr (ieee_float<T>) {
      const auto rare = [&](uint64_t which) {
        const auto magnitude = which % 3 == 0 ? 0 : infinity_bits<T> + (which % 3 == 1 ? 0 : 1 + which % 100);
        return bits_as<T>(static_cast<bits_of<T>>(magnitude | (which >> 8 & 1 ? sign_bit<T> : 0)));
      };
      return specials && word() % 64 == 0 ? rare(word()) : convert<T>(static_cast<float>(x));
    } else {
      return static_cast<T>(static_cast<int64_t>(x * 0x1p20));
    }
  };
  const auto from_index = [](int64_t index) { return convert<T>(index); };

  switch (pattern.kind) {
    case key_kind::uniform: return from_bits(scrambled(state + 7), word());
    case key_kind::anded: {
      uint64_t bits = ~uint64_t{0};
      for (int n = 0; n < pattern.amount; ++n) bits &= word();
      return from_bits(bits, bits);
    }
    case key_kind::normal: {
      const double radius = sqrt(-2 * log(fraction()));
      return from_number(radius * cos(6.283185307179586 * fraction()));
    }
    case key_kind::log_uniform: return from_number(exp2(fraction() * 30 - 20));
    case key_kind::zipf: {
      const uint64_t value = scrambled(static_cast<uint64_t>(exp2(fraction() * 20)));
      return from_bits(value, value);
    }
    case key_kind::distinct: return from_bits(1, scrambled(word() % pattern.amount));
    case key_kind::sorted: return from_index(i);
    case key_kind::reversed: return from_index(size - i);
    case key_kind::nearly_sorted:
      return from_index(word() % 100 == 0 ? static_cast<int64_t>(word() % size) : i);
    case key_kind::small: return from_index(static_cast<int64_t>(word() >> (64 - pattern.amount)));
    default:
      return word() % 1000 == 0 ? from_bits(1, word()) : from_index(static_cast<int64_t>(100 + word() % 5));
  }
}

}  // namespace test
