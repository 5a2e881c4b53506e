// Sorted inputs.
#pragma once

#include <algorithm>
#include <array>

#include "cases.hpp"

#if IMPEL_DEVICE_IS_CUDA
#include <support/asynchronous.hpp>
#endif

namespace test {

/// Rising at random from 0 to about `distinct`.
template <class T>
std::vector<T> sorted_items(int64_t size, int distinct, uint64_t seed) {
  std::mt19937_64 random(seed);
  uint64_t level = 0;
  return tabulate(size, [&](int64_t) {
    const uint64_t whole = (level += random() % (2 * distinct - 1)) / size;
    return static_cast<T>(whole);
  });
}

}  // namespace test
