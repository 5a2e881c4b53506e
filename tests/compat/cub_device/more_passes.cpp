// The less used of CUB's reductions, scans, selections and transforms.
#include <cub/device/device_adjacent_difference.cuh>
#include <cub/device/device_for.cuh>
#include <cub/device/device_partition.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <cub/device/device_segmented_scan.cuh>
#include <cub/device/device_select.cuh>
#include <cub/device/device_transform.cuh>
#include <cuda/std/mdspan>

#include "calls.hpp"

namespace {
using namespace test;

struct Runs : testing::Test {
  buffer<int> keys{{0, 2, 2, 9, 5, 5, 5, 8}}, values{{1, 7, 1, 6, 2, 5, 3, 4}};
  buffer<int> out{8}, other{8}, third{8}, counts{2};
};

struct halve {
  IMPEL_HOST_DEVICE float operator()(int x) const { return static_cast<float>(x) / 2; }
};

struct smaller_magnitude {
  IMPEL_HOST_DEVICE bool operator()(int a, int b) const { return (a - 4) * (a - 4) < (b - 4) * (b - 4); }
};

TEST_F(Runs, AreReducedWhole) {
  RUN_CUB(DeviceReduce::Reduce, values.data(), out.data(), 8, cuda::minimum<>{}, 3);
  EXPECT_EQ(out.front(), 1);
  // An integer start value does not cut the floats short.
  buffer<float> total(1);
  RUN_CUB(DeviceReduce::TransformReduce, values.data(), total.data(), 8, cuda::std::plus<>{}, halve{}, 100);
  EXPECT_EQ(total.front(), 114.5f);
  RUN_CUB(DeviceReduce::ArgMin, keys.data(), out.data(), other.data(), 8, smaller_magnitude{});
  EXPECT_EQ((ints{out.front(), other.front()}), (ints{5, 4}));
}

TEST_F(Runs, AreReducedByKey) {
  RUN_CUB(DeviceReduce::ReduceByKey, keys.data(), out.data(), values.data(), other.data(), counts.data(),
          cuda::maximum<>{}, 8);
  EXPECT_EQ(out.first(counts.front()), (ints{0, 2, 9, 5, 8}));
  EXPECT_EQ(other.first(5), (ints{1, 7, 6, 5, 4}));
  RUN_CUB(DeviceRunLengthEncode::Encode, keys.data(), out.data(), other.data(), counts.data(), 8);
  EXPECT_EQ(other.first(counts.front()), (ints{1, 2, 1, 3, 1}));
}

TEST_F(Runs, HaveAnIndexOfOneWhenEmpty) {
  buffer<int> offsets({0, 3, 3, 8});
  buffer<cub::KeyValuePair<int, int>> least(3);
  RUN_CUB(DeviceSegmentedReduce::ArgMin, values.data(), least.data(), 3, offsets.data(), offsets.data() + 1);
  ints flat;
  for (const auto& pair : least.to_host()) flat.insert(flat.end(), {pair.key, pair.value});
  EXPECT_EQ(flat, (ints{0, 1, 1, std::numeric_limits<int>::max(), 1, 2}));
}

TEST_F(Runs, AreScanned) {
  RUN_CUB(DeviceScan::ExclusiveSumByKey, keys.data(), values.data(), out.data(), 8);
  EXPECT_EQ(out.to_host(), (ints{0, 0, 7, 0, 0, 2, 7, 0}));
  RUN_CUB(DeviceScan::InclusiveScanInit, values.data(), out.data(), cuda::maximum<>{}, 3, 8);
  EXPECT_EQ(out.to_host(), (ints{3, 7, 7, 7, 7, 7, 7, 7}));
  buffer<int> offsets({0, 3, 3, 8});
  RUN_CUB(DeviceSegmentedScan::InclusiveSegmentedSum, values.data(), values.data(), offsets.data(),
          offsets.data() + 1, 3);
  EXPECT_EQ(values.to_host(), (ints{1, 8, 9, 6, 8, 13, 16, 20}));
}

TEST(DeviceScan, AddsBytesAsIntegersWhateverTheOutput) {
  buffer<uint8_t> items(many, 200), wrapped(many);
  buffer<int> whole(many);
  RUN_CUB(DeviceScan::ExclusiveScan, items.data(), wrapped.data(), cuda::std::plus<>{}, 300, many);
  RUN_CUB(DeviceScan::ExclusiveScan, items.data(), whole.data(), cuda::std::plus<>{}, 300, many);
  EXPECT_EQ(whole.to_host(), tabulate(many, [](int64_t i) { return int(300 + 200 * i); }));
  EXPECT_EQ(wrapped.to_host(), tabulate(many, [](int64_t i) { return uint8_t(300 + 200 * i); }));
}

struct is_large {
  IMPEL_HOST_DEVICE bool operator()(int& x) const { return x > 4; }
};

TEST_F(Runs, AreSelected) {
  RUN_CUB(DeviceSelect::UniqueByKey, keys.data(), values.data(), out.data(), other.data(), counts.data(), 8);
  EXPECT_EQ(other.first(counts.front()), (ints{1, 7, 6, 2, 4}));
  RUN_CUB(DeviceSelect::FlaggedIf, values.data(), keys.data(), out.data(), counts.data(), 8, is_odd{});
  EXPECT_EQ(out.first(counts.front()), (ints{6, 2, 5, 3}));
  RUN_CUB(DevicePartition::If, values.data(), out.data(), other.data(), third.data(), counts.data(), 8,
          is_large{}, is_odd{});
  EXPECT_EQ(counts.to_host(), (ints{3, 3}));
  EXPECT_EQ((std::vector{out.first(3), other.first(3), third.first(2)}),
            (std::vector<ints>{{7, 6, 5}, {1, 1, 3}, {2, 4}}));
  RUN_CUB(DeviceSelect::Unique, keys.data(), counts.data(), 8);
  EXPECT_EQ(keys.first(counts.front()), (ints{0, 2, 9, 5, 8}));
}

TEST(DeviceAdjacentDifference, SubtractsTheRightNeighbour) {
  ints items = random_ints(many, 1000);
  buffer<int> in(items), out(many);
  RUN_CUB(DeviceAdjacentDifference::SubtractRightCopy, in.data(), out.data(), many, cuda::std::minus<>{});
  RUN_CUB(DeviceAdjacentDifference::SubtractRight, in.data(), many, cuda::std::minus<>{});
  for (int i = 0; i + 1 < many; ++i) items[i] -= items[i + 1];
  EXPECT_EQ(out.to_host(), items);
  EXPECT_EQ(in.to_host(), items);
}

TEST(DeviceAdjacentDifference, SubtractsTheLeftNeighbour) {
  ints items = random_ints(many, 1000);
  buffer<int> in(items), out(many);
  RUN_CUB(DeviceAdjacentDifference::SubtractLeftCopy, in.data(), out.data(), many, cuda::std::minus<>{});
  RUN_CUB(DeviceAdjacentDifference::SubtractLeft, in.data(), many, cuda::std::minus<>{});
  std::adjacent_difference(items.begin(), items.end(), items.begin());
  EXPECT_EQ(out.to_host(), items);
  EXPECT_EQ(in.to_host(), items);
}

struct index_in {
  const int* items;
  IMPEL_HOST_DEVICE int operator()(const int& item) const { return static_cast<int>(&item - items); }
};

struct seven {
  IMPEL_HOST_DEVICE int operator()() const { return 7; }
};

TEST_F(Runs, AreTransformed) {
  using transform = cub::DeviceTransform;
  check(transform::TransformStableArgumentAddresses(keys.data(), out.data(), 8, index_in{keys.data()}));
  check(transform::Generate(out.data(), 1, seven{}));
  check(transform::Fill(out.data() + 1, 1, 9));
  check(transform::TransformIf(keys.data(), out.data(), 8, is_odd{}, cuda::std::negate<>{}));
  EXPECT_EQ(out.to_host(), (ints{7, 9, 2, -9, -5, -5, -5, 7}));
}

struct split_digits {
  IMPEL_HOST_DEVICE cuda::std::pair<int, int> operator()(int& x) const { return {x / 4, x % 4}; }
};

TEST_F(Runs, AreTransformedIntoTwoOutputs) {
  check(cub::DeviceTransform::Transform(cuda::std::tuple{values.data()},
                                        cuda::std::tuple{out.data(), other.data()}, 4, split_digits{}));
  EXPECT_EQ(out.first(4), (ints{0, 1, 0, 1}));
  EXPECT_EQ(other.first(4), (ints{1, 3, 1, 2}));
}

struct note {
  int* out;
  IMPEL_HOST_DEVICE void operator()(int i) const { out[i] += 100; }
  IMPEL_HOST_DEVICE void operator()(int i, int row, int column) const { out[i] = 10 * row + column; }
};

struct square {
  IMPEL_HOST_DEVICE void operator()(int& x) const { x *= x; }
};

TEST_F(Runs, AreVisited) {
  const cuda::std::extents<int, 2, cuda::std::dynamic_extent> extents(3);
  check(cub::DeviceFor::ForEachInExtents(extents, note{out.data()}));
  check(cub::DeviceFor::Bulk(2, note{out.data()}));
  check(cub::DeviceFor::ForEachCopyN(values.data(), 2, note{out.data()}));
  EXPECT_EQ(out.to_host(), (ints{100, 201, 2, 10, 11, 12, 0, 100}));
  check(cub::DeviceFor::ForEachInLayout(cuda::std::layout_left::mapping(extents), note{out.data()}));
  RUN_CUB(DeviceFor::ForEach, out.data(), out.data() + 3, square{});
  EXPECT_EQ(out.first(6), (ints{0, 100, 1, 11, 2, 12}));
}

}  // namespace
