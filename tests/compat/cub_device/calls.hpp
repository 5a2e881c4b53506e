// Makes CUB's two calls, with the worst scratch memory that a caller may supply.
#pragma once

#include <algorithm>
#include <cuda/functional>
#include <cuda/std/functional>
#include <numeric>
#include <support/streams.hpp>

namespace test {

using ints = std::vector<int>;

/// Several tiles of every engine.
inline constexpr int many = on_gpu ? 300'007 : 9'001;

template <class T>
struct buffer : shifted<T> {
  buffer(const std::vector<T>& items) : shifted<T>(items, 1) {}
  explicit buffer(size_t size, T value = {}) : buffer(std::vector<T>(size, value)) {}

  std::vector<T> first(size_t count) const {
    std::vector<T> items = this->to_host();
    return items.resize(count), items;
  }
  T front() const { return this->to_host().front(); }
};

/// Values from 0 up to `limit`.
inline ints random_ints(int count, int limit) {
  std::mt19937 random(count);
  return tabulate(count, [&](int64_t) { return static_cast<int>(random() % limit); });
}

template <class Call>
size_t size_for(Call call) {
  size_t bytes = 0;
  EXPECT_EQ(call(nullptr, bytes), cudaSuccess);
  EXPECT_GT(bytes, 0u);
  return bytes;
}

template <class Call>
void run_in(size_t bytes, Call call) {
  buffer<unsigned char> scratch(bytes, 0xC7);
  EXPECT_EQ(call(scratch.data(), bytes), cudaSuccess);
  EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
  scratch.to_host();  // checks the bytes before it
}

template <class Call>
void run_twice(Call call) {
  run_in(size_for(call), call);
}

/// Affine maps in 16 bits each. Composing them is associative, and does not commute.
struct compose {
  IMPEL_HOST_DEVICE int operator()(int f, int g) const {
    const unsigned a = f, b = g;
    return static_cast<int>((a >> 16) * (b >> 16) << 16 | (((a & 0xffff) * (b >> 16) + b) & 0xffff));
  }
};

inline ints random_maps(int count) {
  ints maps = random_items<int>(count);
  for (int& map : maps) map |= 0x10000;
  return maps;
}

struct is_odd {
  IMPEL_HOST_DEVICE bool operator()(int x) const { return x % 2 != 0; }
};

}  // namespace test

#define CUB_CALL(function, ...) \
  [&](void* scratch, size_t& bytes) { return cub::function(scratch, bytes, __VA_ARGS__); }
#define RUN_CUB(...) test::run_twice(CUB_CALL(__VA_ARGS__))
