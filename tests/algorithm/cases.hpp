// The sizes, alignments and functions that the one-pass algorithms are tested on.
#pragma once

#include <impel/impel.hpp>
#include <numeric>
#include <support/data.hpp>
#include <support/types.hpp>

namespace test {

using impel::device_vector;
using impel::par;

struct sample {
  int64_t size;
  size_t in_shift, out_shift;
  uint64_t seed;
};

/// Sizes around a run, a row, a warp's part and a tile, and some at random. `largest` is beyond a group of
/// tiles.
template <class Check>
void for_each_sample(Check check, int64_t largest = 40'000) {
  std::mt19937_64 random(largest);
  std::vector<int64_t> sizes{0, 1, 2, 3, 17, 127, 128, 640, 1025, 5120, 5121, 8192, 8193, largest};
  for (int i = 0; i < (on_gpu ? 12 : 2); ++i)
    sizes.push_back(static_cast<int64_t>(random() % (on_gpu ? 1000 << i : 5000)));
  for (const int64_t size : sizes) {
    const sample each{size, random() % 3 * (random() % 16), random() % 2 * (random() % 16), random()};
    SCOPED_TRACE(testing::Message() << size << " items, shifted by " << each.in_shift << " and "
                                    << each.out_shift);
    check(each);
    if (testing::Test::HasFailure()) return;
  }
}

/// Keys in runs of about `mean` items. Equal keys also occur apart.
template <class T = int>
std::vector<T> random_runs(int64_t size, uint64_t mean, uint64_t seed) {
  std::mt19937_64 random(seed);
  int key = 0;
  return tabulate(size, [&](int64_t) { return static_cast<T>((key += random() % mean == 0) % 5); });
}

/// The first `count` items.
template <class T>
std::vector<T> head(std::vector<T> items, int64_t count) {
  items.erase(items.begin() + count, items.end());
  return items;
}

struct below {
  int limit;
  template <class T>
  IMPEL_HOST_DEVICE bool operator()(const T& x) const {
    return x < limit;
  }
};

struct odd {
  template <class T>
  IMPEL_HOST_DEVICE bool operator()(const T& x) const {
    return x % 2 != 0;
  }
};

struct halved {
  template <class T>
  IMPEL_HOST_DEVICE T operator()(const T& x) const {
    return x / 2;
  }
};

}  // namespace test
