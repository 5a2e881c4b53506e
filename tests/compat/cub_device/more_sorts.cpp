// CUB's sorts by decomposers and comparators, of segments, and its top-k.
#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_segmented_radix_sort.cuh>
#include <cub/device/device_segmented_sort.cuh>
#include <cub/device/device_topk.cuh>
#include <cub/device/dispatch/dispatch_radix_sort.cuh>
#include <cuda/std/tuple>

#include "calls.hpp"

namespace {
using namespace test;

struct record {
  int16_t major;
  uint16_t id;
  float minor;

  bool operator==(const record&) const = default;
};

struct record_members {
  IMPEL_HOST_DEVICE cuda::std::tuple<int16_t&, float&> operator()(record& key) const {
    return {key.major, key.minor};
  }
};

TEST(DecomposedKeys, AreSortedByAllOrSomeOfTheirBits) {
  const ints numbers = random_ints(many, 400);
  auto records = tabulate(many, [&](int64_t i) {
    return record{int16_t(numbers[i] % 20 - 10), uint16_t(i), float(numbers[i] % 19 - 9)};
  });
  buffer<record> in(records), out(records);
  const auto expect_order = [&](auto before) {
    auto sorted = records;
    std::stable_sort(sorted.begin(), sorted.end(), before);
    EXPECT_TRUE(out.to_host() == sorted);
  };
  RUN_CUB(DeviceRadixSort::SortKeysDescending, in.data(), out.data(), many, record_members{});
  expect_order([](record a, record b) { return std::pair(a.major, a.minor) > std::pair(b.major, b.minor); });
  // The sign of the float, and the two lowest bits above it.
  RUN_CUB(DeviceRadixSort::SortKeys, in.data(), out.data(), many, record_members{}, 31, 34);
  expect_order([](record a, record b) {
    return std::pair(a.major & 3, a.minor >= 0) < std::pair(b.major & 3, b.minor >= 0);
  });
}

TEST(DeviceSegmentedRadixSort, LeavesTheGapsAlone) {
  const ints items = random_ints(many, 1 << 20);
  buffer<int> in(items), out(many, -1), begins({100, 60, 3}), ends({many - 1, 50, 40});
  RUN_CUB(DeviceSegmentedRadixSort::SortKeysDescending, in.data(), out.data(), many, 3, begins.data(),
          ends.data(), 0, 20);
  ints expected(many, -1);
  for (const auto& [begin, end] : {std::pair{100, many - 1}, {3, 40}})
    std::partial_sort_copy(&items[begin], &items[end], &expected[begin], &expected[end], std::greater{});
  EXPECT_EQ(out.to_host(), expected);

#ifndef IMPEL_TEST_PEER  // where it is another set of kernels, which take long to compile
  buffer<int> across(many, -1);
  cub::DoubleBuffer<int> both(in.data(), across.data());
  cub::DoubleBuffer<cub::NullType> none;
  run_twice([&](void* scratch, size_t& bytes) {
    return cub::DispatchSegmentedRadixSort<cub::SortOrder::Descending, int, cub::NullType, int*, int*,
                                           int>::Dispatch(scratch, bytes, both, none, many, 3, begins.data(),
                                                          ends.data(), 0, 20, false, nullptr);
  });
  EXPECT_EQ(across.to_host(), expected);

  int* const missing = nullptr;
  RUN_CUB(DeviceSegmentedSort::StableSortKeys, missing, missing, 0, 3, missing, missing);

  buffer<int> offsets({0, 7, 7, many});
  RUN_CUB(DeviceSegmentedSort::StableSortKeys, in.data(), out.data(), many, 3, offsets.data(),
          offsets.data() + 1);
  expected = items;
  std::sort(expected.begin(), expected.begin() + 7);
  std::sort(expected.begin() + 7, expected.end());
  EXPECT_EQ(out.to_host(), expected);
#endif
}

struct by_last_digit {
  IMPEL_HOST_DEVICE bool operator()(int a, int b) const { return a % 10 < b % 10; }
};

TEST(DeviceMergeSort, IsStable) {
  ints items = random_ints(many, 1 << 20);
  buffer<int> keys(items);
  RUN_CUB(DeviceMergeSort::StableSortKeys, keys.data(), many, by_last_digit{});
  std::stable_sort(items.begin(), items.end(), by_last_digit{});
  EXPECT_EQ(keys.to_host(), items);
}

#ifndef IMPEL_TEST_PEER  // where a top-k must be told that any order will do
TEST(DeviceTopK, KeepsValuesWithTheirKeys) {
  buffer<float> keys({5, -3, 1, 7, 8, 2}), best(3);
  buffer<int> values({0, 1, 2, 3, 4, 5}), best_values(3);
  RUN_CUB(DeviceTopK::MinPairs, keys.data(), best.data(), values.data(), best_values.data(), 6, 3);
  EXPECT_EQ(best.to_host(), (std::vector<float>{-3, 1, 2}));
  EXPECT_EQ(best_values.to_host(), (ints{1, 2, 5}));
  RUN_CUB(DeviceTopK::MinPairs, keys.data(), best.data(), values.data(), best_values.data(), 3, ~size_t{0});
  EXPECT_EQ(best_values.to_host(), (ints{1, 2, 0}));
}

// Floats take the quick routes of the native calls.
using float_order = impel::detail::radix_order<uint32_t, impel::detail::on_device<cub::detail::ordered_bits>>;
static_assert(impel::detail::ranks_all_bits<float_order, float> &&
              impel::detail::ranks_like_less<float_order>);

TEST(DeviceTopK, FindsANanWithItsSignSetAfterItsBoundIsTight) {
  constexpr int size = on_gpu ? 30'000'000 : 100'000;
  std::vector<float> given(size, 9);
  for (int i = 0; i < size; i += 4096) std::fill_n(given.begin() + i, 3, 5.f);
  const int first = size * 6 / 10 / 4096 * 4096 + 555, second = size * 9 / 10 / 4096 * 4096 + 555;
  given[first] = given[second] = -NAN;
  buffer<float> keys(given), best(3);
  buffer<int> values(tabulate(size, [](int64_t i) { return int(i); })), places(3);
  RUN_CUB(DeviceTopK::MinPairs, keys.data(), best.data(), values.data(), places.data(), size, 3);
  EXPECT_EQ(places.to_host(), (ints{first, second, 0}));
}
#endif

}  // namespace
