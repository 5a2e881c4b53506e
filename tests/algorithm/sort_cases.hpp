// The inputs that sorts are tested on, and the right answer.
#pragma once

#include <algorithm>
#include <cmath>
#include <impel/sort.hpp>
#include <numeric>
#include <support/data.hpp>
#include <support/key_patterns.hpp>

#if IMPEL_DEVICE_IS_CUDA
#include <support/asynchronous.hpp>
#endif

namespace test {

using impel::device_vector;
using impel::par;

#ifdef IMPEL_EMULATOR
inline constexpr bool emulated = true;
#else
inline constexpr bool emulated = false;
#endif

/// While it lives, the emulated device has so little shared memory that a few thousand items take several
/// levels. A GPU seems to have too few threads for a sort in one wave, as the emulated one usually has.
struct small_device {
#ifdef IMPEL_EMULATOR
  const emulator::settings usual = emulator::config;

  explicit small_device(int shared_kib, bool atomics_in_lane_order = true) {
    emulator::config.shared_bytes = shared_kib << 10;
    emulator::config.atomics_in_lane_order = atomics_in_lane_order;
    cudaDeviceReset();
  }
  ~small_device() { emulator::config = usual, cudaDeviceReset(); }
#elif IMPEL_DEVICE_IS_CUDA
  int& threads = impel::gpu::context::current("").facts.threads_per_multiprocessor;
  const int usual = std::exchange(threads, 512);

  explicit small_device(int, bool = true) {}
  ~small_device() { threads = usual; }
#else
  explicit small_device(int, bool = true) {}
#endif
};

/// Sizes on both sides of what is compared in pairs, of a warp's part, of what fits on chip, and of one level
/// and two.
inline std::vector<int64_t> sort_sizes() {
  if (emulated) return {0, 1, 2, 33, 256, 257, 512, 513, 1024, 1025, 1536, 1537, 5000};
  std::vector<int64_t> sizes{0, 1, 2, 17, 33, 256, 257, 512, 513, 4096, 4097, 8192, 8193, 50'000, 300'001};
  if (on_gpu) sizes.insert(sizes.end(), {1 << 20, 2'700'001});
  return sizes;
}

/// Enough for pieces, buckets and several blocks.
inline constexpr int64_t several_tiles = emulated ? 3000 : on_gpu ? 400'000 : 70'000;

/// Few enough to be compared in pairs, by several blocks.
inline constexpr int few_pairs = emulated ? 1000 : 7001;

/// For several sorts of that size.
inline constexpr size_t sort_scratch_bytes = on_gpu ? 64 << 20 : 2 << 20;

template <class T>
std::vector<T> keys_like(const key_pattern& pattern, int64_t size) {
  return tabulate(size, [&](int64_t i) { return key_of<T>(pattern, i, size, size); });
}

/// Normal floats, with zeros, and a few that are far smaller than a sample shows.
inline std::vector<float> around_zero(int64_t size) {
  return tabulate(size, [&](int64_t i) {
    const float key = key_of<float>({"", key_kind::normal}, i, size, size, false);
    return i % 211 == 100        ? 0 * key
           : i % 1024 / 4 == 200 ? std::ldexp(key, -20 - static_cast<int>(i % 4) * 37)
                                 : key;
  });
}

/// Numbers in the order that Impel promises, spelt with comparisons.
struct nan_last {
  bool falling = false;

  template <class T>
  bool operator()(const T& a, const T& b) const {
    if (impel::detail::is_nan(a) || impel::detail::is_nan(b)) return !impel::detail::is_nan(a);
    if constexpr (impel::detail::half_float<T>) {
      return (*this)(static_cast<float>(a), static_cast<float>(b));
    } else {
      return falling ? b < a : a < b;
    }
  }
};

template <class T, class Less = nan_last>
std::vector<int> stable_order(const std::vector<T>& keys, Less less = {}) {
  std::vector<int> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return less(keys[a], keys[b]); });
  return order;
}

inline std::vector<int> iota(int64_t size) {
  return tabulate(size, [](int64_t i) { return static_cast<int>(i); });
}

template <class T>
std::vector<T> gathered(const std::vector<T>& items, const std::vector<int>& order) {
  return tabulate(std::ssize(order), [&](int64_t i) { return items[order[i]]; });
}

template <class T>
testing::AssertionResult all_same_bits(const std::vector<T>& found, const std::vector<T>& expected) {
  if (found.size() != expected.size()) return testing::AssertionFailure() << "the sizes differ";
  const auto at = std::ranges::mismatch(found, expected, same_bits<T>).in1 - found.begin();
  if (at == std::ssize(found)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "item " << at << " of " << found.size() << " differs";
}

template <class Order = impel::less<>, class Reference = nan_last>
testing::AssertionResult sorts_pairs(const std::vector<float>& keys, Order order = {},
                                     Reference reference = {}) {
  shifted<float> found(keys, keys.size() % 5);
  shifted<int> values(iota(std::ssize(keys)), keys.size() % 3);
  impel::stable_sort_by_key(par, found, values, order);
  const std::vector<int> expected = stable_order(keys, reference);
  const auto result = all_equal(values.to_host(), expected);
  return result ? all_same_bits(found.to_host(), gathered(keys, expected)) : result;
}

template <class T, class Order = impel::less<>>
testing::AssertionResult sorts_keys(std::vector<T> keys, Order order = {}) {
  shifted<T> found(keys, keys.size() % 7);
  impel::sort(par, found, order);
  std::ranges::sort(keys, nan_last{impel::same<Order, std::greater<>>});
  return all_equal(found.to_host(), keys);
}

/// Has no default constructor. `check` shows a comparator anything that is not from the input.
struct record {
  float key;
  int index, check;

  IMPEL_HOST_DEVICE record(float given, int place) : key(given), index(place), check(~place) {}
};

inline std::vector<record> records_of(const std::vector<float>& keys) {
  return tabulate(std::ssize(keys), [&](int64_t i) { return record(keys[i], static_cast<int>(i)); });
}

struct by_key {
  int* strayed;
  bool or_equal = false;

  IMPEL_HOST_DEVICE bool operator()(const record& a, const record& b) const {
    if (a.check != ~a.index || b.check != ~b.index) *strayed = 1;
    return or_equal ? a.key <= b.key : a.key < b.key;
  }
};

/// Its four bytes, one of which is padding, move through the merges themselves.
struct small_record {
  uint16_t index;
  int8_t key;

  bool operator==(const small_record&) const = default;
};

/// If it is `cyclic`, each of three keys beats one of the others.
struct by_small_key {
  bool cyclic;

  IMPEL_HOST_DEVICE bool operator()(small_record a, small_record b) const {
    return cyclic ? (b.key - a.key + 300) % 3 == 1 : a.key < b.key;
  }
};

inline std::vector<small_record> small_records(int64_t size) {
  return tabulate(size, [&](int64_t i) {
    return small_record{static_cast<uint16_t>(i), static_cast<int8_t>(scrambled(i))};
  });
}

}  // namespace test
