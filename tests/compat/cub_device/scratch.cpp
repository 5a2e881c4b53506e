// The size that a query gives also holds every smaller call, on GPUs of several sizes.
#include <cub/device/device_find.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>

#include "calls.hpp"

namespace {
using namespace test;

/// What a call takes, from a size that adds as much again, up to 1 MiB.
size_t taken_of(size_t bytes) { return bytes - 1 - std::min((bytes - 1) / 2, size_t{1} << 20); }

template <class Call>
void expect_room_for_fewer(int64_t& size, Call call) {
  for (const auto& [multiprocessors, shared_kib] : {std::pair{132, 227}, {40, 99}, {2, 64}}) {
    emulator::config.multiprocessors = multiprocessors;
    emulator::config.threads_per_multiprocessor = multiprocessors == 2 ? 512 : 2048;
    emulator::config.shared_bytes = shared_kib << 10;
    check(cudaDeviceReset());
    const emulator::counters before = emulator::seen;
    size_t most_taken = 0;
    for (size = 0; size < int64_t{1} << 33; size += size / 97 + 1) {
      const size_t bytes = size_for(call);
      ASSERT_GE(bytes, most_taken) << size << " items on " << multiprocessors;
      most_taken = std::max(most_taken, taken_of(bytes));
    }
    EXPECT_EQ(emulator::seen.launches + emulator::seen.waits, before.launches + before.waits);
  }
}

TEST(SizeQuery, HasRoomForFewerItems) {
  uint8_t* const bytes_in = nullptr;
  int* const none = nullptr;
  float* const keys = nullptr;
  int64_t size = 0;
  expect_room_for_fewer(size, CUB_CALL(DeviceReduce::Sum, bytes_in, none, size));
  expect_room_for_fewer(size, CUB_CALL(DeviceScan::InclusiveSum, none, none, size));
  expect_room_for_fewer(size, CUB_CALL(DeviceRadixSort::SortPairs, keys, keys, none, none, size));
  expect_room_for_fewer(size, CUB_CALL(DeviceRadixSort::SortPairs, keys, keys, none, none, size, 0, 9));
  cub::DoubleBuffer<float> both;
  cub::DoubleBuffer<int> both_values;
  expect_room_for_fewer(size, CUB_CALL(DeviceRadixSort::SortPairs, both, both_values, size));
}

// Only a range that is short for its number of values gets an index, which takes memory.
TEST(SizeQuery, HasRoomForASearchOfAShorterRange) {
  emulator::config.multiprocessors = 1;
  emulator::config.threads_per_multiprocessor = 512;
  check(cudaDeviceReset());
  constexpr int count = 70'000;
  const ints indices = tabulate(count, [](int64_t i) { return int(i); });
  buffer<int> sorted(indices), out(count);
  int size = 1 << 30;
  const auto search = CUB_CALL(DeviceFind::UpperBound, sorted.data(), size, sorted.data(), count, out.data(),
                               cuda::std::less<>{});
  const size_t bytes = size_for(search);
  size = count;
  ASSERT_GT(size_for(search), bytes);
  run_in(bytes, search);
  EXPECT_EQ(out.to_host(), tabulate(count, [](int64_t i) { return int(i + 1); }));
}

}  // namespace
