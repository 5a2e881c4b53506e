// CUB's scans, selections and transforms.
#include <cub/device/device_partition.cuh>
#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_scan.cuh>
#include <cub/device/device_select.cuh>
#include <cub/device/device_transform.cuh>

#include "calls.hpp"

namespace {
using namespace test;

TEST(DeviceScan, ReadsAFutureValueAndWorksInPlace) {
  ints maps = random_maps(many);
  buffer<int> data(maps), start(1, 0x30005);
  RUN_CUB(DeviceScan::ExclusiveScan, data.data(), compose{}, cub::FutureValue<int>(start.data()), many);
  std::exclusive_scan(maps.begin(), maps.end(), maps.begin(), 0x30005, compose{});
  EXPECT_EQ(data.to_host(), maps);
}

TEST(DeviceScan, RunsInAGraphWithScratchMemoryForMoreItems) {
  buffer<int> in(many, 1), out(many);
  int size = 1 << 30;
  const stream own;
  const auto call = CUB_CALL(DeviceScan::InclusiveSum, in.data(), out.data(), size, own);
  size_t bytes = size_for(call);
  buffer<char> scratch(bytes, 0x55);
  size = many;
  const graph captured(own, [&] { EXPECT_EQ(call(scratch.data(), bytes), cudaSuccess); });
  for (int replay = 0; replay < 2; ++replay) captured.replay(own);
  check(cudaStreamSynchronize(own));
  EXPECT_EQ(out.to_host(), tabulate(many, [](int64_t i) { return int(i + 1); }));

  bytes = 1;
  EXPECT_EQ(call(scratch.data(), bytes), cudaErrorInvalidValue);
}

TEST(DeviceSegmentedScan, WritesEachSegmentFromItsOwnStart) {
  const ints maps = random_maps(3000);
  buffer<int> in(maps), begins({10, 4, 1}), ends({3000, 4, 6}), starts({7, 0, 0}), out(3000, -1);
  RUN_CUB(DeviceSegmentedScan::ExclusiveSegmentedScan, in.data(), out.data(), begins.data(), ends.data(),
          starts.data(), 3, compose{}, 0x30005);
  ints expected(3000, -1);
  std::exclusive_scan(maps.begin() + 10, maps.end(), expected.begin() + 7, 0x30005, compose{});
  std::exclusive_scan(maps.begin() + 1, maps.begin() + 6, expected.begin(), 0x30005, compose{});
  EXPECT_EQ(out.to_host(), expected);
}

#ifndef IMPEL_TEST_PEER
TEST(DeviceSegmentedScan, TakesAFallingLastOffsetAsAnEmptySegment) {
  ints expected = random_maps(9);
  buffer<int> items(expected), offsets({0, 9, 5});
  RUN_CUB(DeviceSegmentedScan::ExclusiveSegmentedScan, items.data(), items.data(), offsets.data(),
          offsets.data() + 1, 2, compose{}, 0x30005);
  std::exclusive_scan(expected.begin(), expected.end(), expected.begin(), 0x30005, compose{});
  EXPECT_EQ(items.to_host(), expected);
}
#endif

TEST(DeviceSegmentedScan, SharesOutSegmentsOfAnyLength) {
  // There are more tiles than blocks. The emulated device has so few that it joins tiles to stretches too.
  constexpr int size = test::on_gpu ? 30'000'000 : 300'000;
  const ints maps = random_maps(size);
  for (const ints& cuts :
       {ints{7, size / 4}, ints{3, size}, ints{0, 0, 10'240, size / 2, size / 2 + 1, size - 7},
        test::tabulate(size / 9, [](int64_t i) { return int(i * 9 / 20 * 20); }), ints{1, 5, 900},
        ints{5, 9000, size / 4}}) {
    buffer<int> items(maps), offsets(cuts);
    RUN_CUB(DeviceSegmentedScan::ExclusiveSegmentedScan, items.data(), items.data(), offsets.data(),
            offsets.data() + 1, std::ssize(cuts) - 1, compose{}, 0x30005);
    ints expected = maps;
    for (size_t i = 0; i + 1 < cuts.size(); ++i) {
      const auto first = expected.begin() + cuts[i];
      std::exclusive_scan(first, expected.begin() + cuts[i + 1], first, 0x30005, compose{});
    }
    EXPECT_TRUE(items.to_host() == expected) << cuts.size();
  }
}

TEST(DeviceSelect, KeepsItemsInPlace) {
  ints items = random_ints(many, 1000);
  buffer<int> data(items), kept(1, -1);
  RUN_CUB(DeviceSelect::If, data.data(), kept.data(), 0, is_odd{});
  EXPECT_EQ(kept.front(), 0);
  RUN_CUB(DeviceSelect::If, data.data(), kept.data(), many, is_odd{});
  std::erase_if(items, std::not_fn(is_odd{}));
  EXPECT_EQ(data.first(kept.front()), items);
}

TEST(DevicePartition, ReversesTheRejects) {
  ints items = random_ints(many, 1000);
  buffer<int> in(items), out(many), kept(1);
  RUN_CUB(DevicePartition::If, in.data(), out.data(), kept.data(), many, is_odd{});
  const auto rejects = std::stable_partition(items.begin(), items.end(), is_odd{});
  std::reverse(rejects, items.end());
  EXPECT_EQ(out.to_host(), items);
  EXPECT_EQ(kept.front(), rejects - items.begin());
}

TEST(DeviceRunLengthEncode, FindsRunsOfTwoOrMore) {
  const ints items = random_ints(many, 3);
  buffer<int> in(items), offsets(many), lengths(many), runs(1, -1);
  for (const int size : {0, 1, many - 3, many - 2, many - 1, many}) {
    RUN_CUB(DeviceRunLengthEncode::NonTrivialRuns, in.data(), offsets.data(), lengths.data(), runs.data(),
            size);
    ints begins, sizes;
    for (int begin = 0, end = 0; begin < size; begin = end) {
      while (end < size && items[end] == items[begin]) ++end;
      if (end - begin > 1) begins.push_back(begin), sizes.push_back(end - begin);
    }
    ASSERT_EQ(runs.front(), int(begins.size()));
    EXPECT_EQ(offsets.first(begins.size()), begins);
    EXPECT_EQ(lengths.first(begins.size()), sizes);
  }
}

struct sum_and_product {
  IMPEL_HOST_DEVICE cuda::std::tuple<int, int> operator()(int a, int b) const { return {a + b, a * b}; }
};

TEST(DeviceTransform, TakesTuplesOfInputsAndOutputs) {
  buffer<int> a({1, 2, 3}), b({4, 5, 6}), sums(3), products(3);
  EXPECT_EQ(
      cub::DeviceTransform::Transform(cuda::std::tuple{a.data(), b.data()},
                                      cuda::std::tuple{sums.data(), products.data()}, 3, sum_and_product{}),
      cudaSuccess);
  EXPECT_EQ(sums.to_host(), (ints{5, 7, 9}));
  EXPECT_EQ(products.to_host(), (ints{4, 10, 18}));
}

}  // namespace
