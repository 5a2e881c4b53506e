// Runs one block of a test's kernel, on the emulator or on a GPU, with Impel's CUB or with CCCL's.
#pragma once

#include <cuda_runtime_api.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <impel/simt/machine.hpp>
#include <memory>
#include <numeric>
#include <random>
#include <vector>

namespace cub_test {

IMPEL_DEVICE void sync_threads() { impel::simt::sync_block(); }

#ifdef __CUDACC__
template <class Case>
__global__ void entry(Case* data) {
  __shared__ typename Case::shared storage;
  (*data)(storage, impel::simt::thread_rank());
}
#endif

/// A case holds its inputs and outputs, and names its `shared` memory. Each thread calls it with that and its
/// rank. The emulator's blocks have one dimension.
template <int X, int Y = 1, int Z = 1, class Case>
void run_block(Case& data) {
#ifdef __CUDACC__
  Case* on_device = nullptr;
  ASSERT_EQ(cudaMalloc(&on_device, sizeof(Case)), cudaSuccess);
  cudaMemcpy(on_device, &data, sizeof(Case), cudaMemcpyHostToDevice);
  entry<<<1, dim3(X, Y, Z)>>>(on_device);
  EXPECT_EQ(cudaMemcpy(&data, on_device, sizeof(Case), cudaMemcpyDeviceToHost), cudaSuccess);
  cudaFree(on_device);
#else
  using shared = typename Case::shared;
  emulator::run({1, X * Y * Z, sizeof(shared), alignof(shared),
                 [&](void* storage) { data(*static_cast<shared*>(storage), impel::simt::thread_rank()); }});
#endif
}

/// The hash of a string, so that joining is associative but not commutative. Its
/// copies are not trivial.
struct text {
  unsigned hash = 0, scale = 1;

  text() = default;
  IMPEL_HOST_DEVICE text(int letter) : hash(letter), scale(31) {}
  IMPEL_HOST_DEVICE text(const text& other) : hash(other.hash), scale(other.scale) {}
  text& operator=(const text&) = default;

  IMPEL_HOST_DEVICE text operator+(const text& next) const {
    text both;
    both.hash = hash * next.scale + next.hash;
    both.scale = scale * next.scale;
    return both;
  }
  bool operator==(const text&) const = default;
};

/// Whole numbers from `low` up to `high`.
template <class T, size_t N>
void randomize(T (&items)[N], int low = -50, int high = 50) {
  std::minstd_rand random(N);
  for (T& item : items) {
    const int number = low + static_cast<int>(random() % (high - low));
    item = static_cast<T>(number);
  }
}

template <class T, size_t N>
std::vector<T> all_of(const T (&items)[N]) {
  return std::vector<T>(items, items + N);
}

template <class T, class Function>
std::vector<T> tabulated(int count, Function function) {
  std::vector<T> items;
  items.reserve(count);
  for (int i = 0; i < count; ++i) items.push_back(static_cast<T>(function(i)));
  return items;
}

template <class T>
T sum_of(const T* items, int begin, int end) {
  T total = items[begin];
  for (int i = begin + 1; i < end; ++i) total = static_cast<T>(total + items[i]);
  return total;
}

/// The `N` neighbours of `all` that a thread holds.
template <int N, class T>
IMPEL_DEVICE auto& own(T* all, int thread) {
  return *reinterpret_cast<T(*)[N]>(all + thread * N);
}

}  // namespace cub_test

#define EXPECT_ITEMS(found, formula)                                                                 \
  EXPECT_EQ(cub_test::all_of(found), cub_test::tabulated<std::remove_cvref_t<decltype((found)[0])>>( \
                                         std::size(found), [&]([[maybe_unused]] int i) { return formula; }))
