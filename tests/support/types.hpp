// Types, operators and iterators that are hard on an algorithm.
#pragma once

#include <impel/core/bits.hpp>
#include <vector>

namespace test {

/// Has a product that is associative but not commutative.
struct matrix {
  uint32_t a, b, c, d;

  /// With determinant 1, so that long products never decay to zero.
  static matrix numbered(int64_t i) {
    const auto x = static_cast<uint32_t>(i * 2654435761u >> 7);
    const auto y = static_cast<uint32_t>(i * 40503u + 1);
    return {1 + x * y, x, y, 1};
  }
  IMPEL_HOST_DEVICE matrix operator*(const matrix& m) const {
    return {a * m.a + b * m.c, a * m.b + b * m.d, c * m.a + d * m.c, c * m.b + d * m.d};
  }
  bool operator==(const matrix&) const = default;
};

/// A run of consecutive positions, modulo 251. It can have any size, and has no default constructor.
template <class Int, int Padding = 0>
struct stretch {
  Int words[2 + Padding];  // the first position, then the one past the last

  IMPEL_HOST_DEVICE stretch(int first, int end) {
    for (Int& word : words) word = static_cast<Int>(end);
    words[0] = static_cast<Int>(first);
  }
  static stretch numbered(int64_t i) { return {static_cast<int>(i % 251), static_cast<int>((i + 1) % 251)}; }
  /// Joins with anything.
  static stretch start() { return {255, 255}; }
  bool operator==(const stretch&) const = default;
};

/// Joins neighbouring stretches. Padding, a repeated item or a wrong order sets `*strayed`.
struct join {
  int* strayed;

  template <class Int, int Padding>
  IMPEL_HOST_DEVICE stretch<Int, Padding> operator()(const stretch<Int, Padding>& left,
                                                     const stretch<Int, Padding>& right) const {
    if (left.words[0] == 255) return right;
    if (left.words[1 + Padding] != right.words[0]) *strayed = 1;
    return {static_cast<int>(left.words[0]), static_cast<int>(right.words[1])};
  }
};

/// An iterator with no memory behind it.
template <class Function>
struct generated {
  Function function;
  int64_t position = 0;

  IMPEL_HOST_DEVICE auto operator[](int64_t i) const { return function(position + i); }
  IMPEL_HOST_DEVICE generated operator+(int64_t n) const { return {function, position + n}; }
  IMPEL_HOST_DEVICE int64_t operator-(const generated& other) const { return position - other.position; }
};

template <class T>
struct always {
  T value;
  IMPEL_HOST_DEVICE T operator()(int64_t) const { return value; }
};

struct times {
  int64_t factor;
  IMPEL_HOST_DEVICE int64_t operator()(int64_t i) const { return i * factor; }
};

}  // namespace test
