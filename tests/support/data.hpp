// Inputs for tests, and buffers that notice stray writes.
#pragma once

#include <gtest/gtest.h>

#include <cstring>
#include <impel/vector.hpp>
#include <random>
#include <vector>

#if IMPEL_DEVICE_IS_CUDA
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#endif

namespace test {

using impel::detail::int128;
using impel::detail::uint128;

/// Only a real GPU is fast enough for the largest inputs.
#ifdef __CUDACC__
inline constexpr bool on_gpu = true;
#else
inline constexpr bool on_gpu = false;
#endif

template <class Function>
auto tabulate(int64_t count, Function function) {
  std::vector<decltype(function(int64_t{}))> items;
  items.reserve(count);
  for (int64_t i = 0; i < count; ++i) items.push_back(function(i));
  return items;
}

/// Integers over their whole range. Floats are small whole numbers, so that sums are exact in any order.
template <class T>
std::vector<T> random_items(int64_t count, uint64_t seed = 1) {
  std::mt19937_64 random(seed);
  return tabulate(count, [&](int64_t) {
    if constexpr (impel::detail::integer<T>) {
      const uint128 high = random();
      return static_cast<T>(high << 64 | random());
    } else {
      return impel::detail::convert<T>(static_cast<int>(random() % 201) - 100);
    }
  });
}

template <class T>
bool same_bits(const T& a, const T& b) {
  return std::memcmp(static_cast<const void*>(&a), static_cast<const void*>(&b), sizeof(T)) == 0;
}

/// `==` where the type has it, else the same bits. All NaNs are equal.
template <class T>
bool equal(const T& a, const T& b) {
  if (impel::detail::is_nan(a)) return impel::detail::is_nan(b);
  if constexpr (impel::detail::half_float<T>) {
    return static_cast<float>(a) == static_cast<float>(b);
  } else if constexpr (requires { a.value, a.index; }) {
    return a.index == b.index && equal(a.value, b.value);
  } else if constexpr (std::equality_comparable<T> && !impel::detail::paired<T>) {
    return a == b;
  } else {
    return same_bits(a, b);
  }
}

template <class T>
testing::AssertionResult all_equal(const std::vector<T>& found, const std::vector<T>& expected) {
  if (found.size() != expected.size()) return testing::AssertionFailure() << "the sizes differ";
  for (size_t i = 0; i < found.size(); ++i) {
    if (!equal(found[i], expected[i]))
      return testing::AssertionFailure() << "item " << i << " of " << found.size() << " differs";
  }
  return testing::AssertionSuccess();
}

/// Device items that start `shift` items into their allocation and end with it, so that a sanitizer sees a
/// read past the end. The bytes before them must stay as they are.
template <class T>
class shifted {
 public:
  shifted(const std::vector<T>& items, size_t shift)
      : guard_(shift * sizeof(T)), size_(items.size()), bytes_(guard_ + size_ * sizeof(T), guard_byte) {
    impel::copy_device_bytes("test", static_cast<void*>(data()), static_cast<const void*>(items.data()),
                             size_ * sizeof(T));
  }

  T* data() { return reinterpret_cast<T*>(bytes_.data() + guard_); }
  T* begin() { return data(); }
  T* end() { return data() + size_; }

  std::vector<T> to_host() const {
    const std::vector<unsigned char> bytes = bytes_.to_host();
    EXPECT_EQ(std::count(bytes.begin(), bytes.begin() + guard_, guard_byte), static_cast<ptrdiff_t>(guard_));
    return tabulate(size_,
                    [&](int64_t i) { return impel::detail::from_bytes<T>(&bytes[guard_ + i * sizeof(T)]); });
  }

 private:
  static constexpr unsigned char guard_byte = 0x5b;
  size_t guard_;
  size_t size_;
  impel::device_vector<unsigned char> bytes_;
};

/// The message of the `Exception` that `action` throws, or an empty one.
template <class Exception = std::invalid_argument, class Action>
std::string message_of(Action action) {
  try {
    action();
  } catch (const Exception& error) {
    return error.what();
  }
  return "";
}

}  // namespace test

#define EXPECT_REFUSED(statement, words) \
  EXPECT_PRED_FORMAT2(testing::IsSubstring, words, test::message_of([&] { statement; }))
