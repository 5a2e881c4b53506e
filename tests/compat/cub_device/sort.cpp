// cub::DeviceRadixSort.
#include <bit>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/dispatch/dispatch_radix_sort.cuh>

#include "calls.hpp"

namespace {
using namespace test;

/// Where a float's bits put it. The zeros are equal.
uint32_t place_of(float key) {
  const uint32_t bits = key == 0 ? 0 : std::bit_cast<uint32_t>(key);
  return bits >> 31 ? ~bits : bits | 1u << 31;
}

struct DeviceRadixSort : testing::Test {
  std::vector<float> keys = tabulate(many, [random = std::mt19937()](int64_t i) mutable {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN(), special[] = {0.f, -0.f, nan, -nan};
    return i % 3 == 0 ? special[random() % 4] : std::bit_cast<float>(uint32_t(random()));
  });
  ints indices = tabulate(many, [](int64_t i) { return int(i); });
  buffer<float> in{keys}, out{keys};
  buffer<int> values{indices}, values_out{indices};

  template <class Rank>
  void expect_sorted(const buffer<float>& found, const buffer<int>& found_values, Rank rank) {
    ints order = indices;
    std::stable_sort(order.begin(), order.end(),
                     [&](int a, int b) { return rank(place_of(keys[a])) < rank(place_of(keys[b])); });
    EXPECT_EQ(found_values.to_host(), order);
    const std::vector<float> sorted = found.to_host();
    for (int i = 0; i < many; ++i) ASSERT_TRUE(same_bits(sorted[i], keys[order[i]])) << i;
  }
};

TEST_F(DeviceRadixSort, OrdersNansByTheirBits) {
  RUN_CUB(DeviceRadixSort::SortPairs, in.data(), out.data(), values.data(), values_out.data(), many);
  expect_sorted(out, values_out, [](uint32_t place) { return place; });
  RUN_CUB(DeviceRadixSort::SortPairsDescending, in.data(), out.data(), values.data(), values_out.data(),
          many);
  expect_sorted(out, values_out, [](uint32_t place) { return ~place; });
}

TEST_F(DeviceRadixSort, KeepsTheBitsOfKeysWithNoValues) {
  RUN_CUB(DeviceRadixSort::SortKeysDescending, in.data(), out.data(), many);
  std::stable_sort(keys.begin(), keys.end(), [](float a, float b) { return place_of(a) > place_of(b); });
  const std::vector<float> sorted = out.to_host();
  for (int i = 0; i < many; ++i) ASSERT_TRUE(same_bits(sorted[i], keys[i])) << i;
}

TEST_F(DeviceRadixSort, FitsFewerItemsAndBitsInTheSameScratchMemory) {
  const size_t bytes = size_for([](void* scratch, size_t& size) {
    return cub::DeviceRadixSort::SortPairs<float, int>(scratch, size, nullptr, nullptr, nullptr, nullptr,
                                                       many + 1000);
  });
  run_in(bytes, CUB_CALL(DeviceRadixSort::SortPairs, in.data(), out.data(), values.data(), values_out.data(),
                         many, 3, 14));
  expect_sorted(out, values_out, [](uint32_t place) { return place >> 3 & 0x7ff; });
}

TEST_F(DeviceRadixSort, LeavesTheResultInTheCurrentBuffers) {
  cub::DoubleBuffer<float> both(out.data(), in.data());
  cub::DoubleBuffer<int> both_values(values_out.data(), values.data());
  both.selector = both_values.selector = 1;
  // The second buffers take the place of scratch memory.
  EXPECT_LT(size_for(CUB_CALL(DeviceRadixSort::SortPairs, both, both_values, 1 << 28)), size_t{1} << 29);
  RUN_CUB(DeviceRadixSort::SortPairs, both, both_values, many);
  expect_sorted(both.selector ? in : out, both_values.selector ? values : values_out,
                [](uint32_t place) { return place; });
}

#ifndef IMPEL_TEST_PEER
TEST_F(DeviceRadixSort, IsThereUnderTheNameOfItsDispatch) {
  cub::DoubleBuffer<float> both(in.data(), out.data());
  cub::DoubleBuffer<int> both_values(values.data(), values_out.data());
  run_twice([&](void* scratch, size_t& bytes) {
    return cub::DispatchRadixSort<cub::SortOrder::Descending, float, int, int>::Dispatch(
        scratch, bytes, both, both_values, many, 0, 32, false, nullptr);
  });
  EXPECT_EQ(both.Current(), out.data());
  EXPECT_EQ(values.to_host(), indices);
  expect_sorted(out, values_out, [](uint32_t place) { return ~place; });
}

TEST_F(DeviceRadixSort, NeedsNoCopyWhereItsDispatchMayOverwrite) {
  cub::DoubleBuffer<float> both(in.data(), out.data());
  cub::DoubleBuffer<int> both_values(values.data(), values_out.data());
  const auto sort = [&](int size) {
    return [&, size](void* scratch, size_t& bytes) {
      return cub::DispatchRadixSort<cub::SortOrder::Ascending, float, int, int>::Dispatch(
          scratch, bytes, both, both_values, size, 0, 32, true, nullptr);
    };
  };
  EXPECT_LT(size_for(sort(1 << 28)), size_t{1} << 29);
  run_twice(sort(many));
  expect_sorted(both.selector ? out : in, both_values.selector ? values_out : values,
                [](uint32_t place) { return place; });
}

TEST_F(DeviceRadixSort, RefusesBadArgumentsWithACode) {
  const auto sort = [&](float* keys_out, int size, int end_bit) {
    return cub::DeviceRadixSort::SortPairs(in.data(), keys_out, values.data(), values_out.data(), size, 0,
                                           end_bit);
  };
  EXPECT_EQ(sort(out.data(), -1, 32), cudaErrorInvalidValue);
  EXPECT_EQ(sort(out.data(), many, 33), cudaErrorInvalidValue);
  EXPECT_EQ(sort(in.data() + 1, many - 1, 32), cudaErrorInvalidValue);
  EXPECT_EQ(values_out.to_host(), indices);
}
#endif

}  // namespace
