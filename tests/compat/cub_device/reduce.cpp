// cub::DeviceReduce and cub::DeviceSegmentedReduce.
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_segmented_reduce.cuh>

#include "calls.hpp"

namespace {
using namespace test;

TEST(DeviceReduce, AccumulatesInTheTypeThatTheOperatorGives) {
  buffer<uint8_t> in(many, 200);
  buffer<int> out(1, -1);
  for (const int size : {0, 1, many}) {
    RUN_CUB(DeviceReduce::Sum, in.data(), out.data(), size);
    EXPECT_EQ(out.front(), 200 * size);
  }
}

TEST(DeviceReduce, TakesAStreamOrNoScratchMemory) {
  buffer<uint8_t> in(many, 3);
  buffer<int> out(1);
  const stream own;
  EXPECT_EQ(cub::DeviceReduce::Sum(in.data(), out.data(), many, cuda::stream_ref(own)), cudaSuccess);
  check(cudaStreamSynchronize(own));
  EXPECT_EQ(out.front(), 3 * many);
  RUN_CUB(DeviceReduce::Sum, in.data(), out.data(), 5, 0);  // NOLINT(modernize-use-nullptr)
  EXPECT_EQ(out.front(), 15);
}

struct stream_holder {
  cudaStream_t held;
  operator cudaStream_t() { return held; }  // NOLINT(readability-make-member-function-const)
};

TEST(DeviceReduce, TakesAStreamWhoseConversionIsNotConst) {
  buffer<uint8_t> in(5, 3), scratch(1 << 16);
  buffer<int> out(1);
  size_t bytes = 1 << 16;
  const stream own;
  const graph captured(own, [&] {
    check(cub::DeviceReduce::Sum(scratch.data(), bytes, in.data(), out.data(), 5, stream_holder{own}));
  });
  EXPECT_EQ(out.front(), 0);
  captured.replay(own);
  check(cudaStreamSynchronize(own));
  EXPECT_EQ(out.front(), 15);
}

TEST(DeviceReduce, FindsTheFirstExtremum) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  std::vector<float> items(many, infinity);
  items[many / 2] = items[many - 1] = -2;
  buffer<float> in(items), value(1);
  buffer<int64_t> index(1);
  const auto least_of = [&](int size) {
    RUN_CUB(DeviceReduce::ArgMin, in.data(), value.data(), index.data(), size);
    return std::pair{value.front(), int(index.front())};
  };
  EXPECT_EQ(least_of(many), std::pair(-2.f, many / 2));
  EXPECT_EQ(least_of(10), std::pair(infinity, 0));
#ifndef IMPEL_TEST_PEER  // which does not write this result
  EXPECT_EQ(least_of(0), std::pair(std::numeric_limits<float>::max(), 1));
#endif

  RUN_CUB(DeviceReduce::Max, in.data(), value.data(), 0);
  EXPECT_EQ(value.front(), std::numeric_limits<float>::lowest());
}

TEST(DeviceSegmentedReduce, TakesOffsetsAndAnyOtherBounds) {
  const ints items = random_ints(many, 100);
  const auto sum = [&](int begin, int end) { return std::accumulate(&items[begin], items.data() + end, 0); };
  buffer<int> in(items), offsets({2, 5, 5, many}), out(3, -1);
  RUN_CUB(DeviceSegmentedReduce::Sum, in.data(), out.data(), 3, offsets.data(), offsets.data() + 1);
  EXPECT_EQ(out.to_host(), (ints{sum(2, 5), 0, sum(5, many)}));

  // One that ends before it begins is empty.
  buffer<int> begins({100, 7, 0}), ends({many, 3, 200});
  RUN_CUB(DeviceSegmentedReduce::Sum, in.data(), out.data(), 3, begins.data(), ends.data());
  EXPECT_EQ(out.to_host(), (ints{sum(100, many), 0, sum(0, 200)}));
}

TEST(DeviceSegmentedReduce, CountsIndicesFromTheSegment) {
  using pair = cuda::std::pair<int, int>;
  buffer<int> in({8, 9, 9, 1, 0, 4});
  buffer<pair> out(2);
  RUN_CUB(DeviceSegmentedReduce::ArgMax, in.data(), out.data(), 2, 3);
  const auto found = out.to_host();
  EXPECT_EQ((ints{found[0].first, found[0].second, found[1].first, found[1].second}), (ints{1, 9, 2, 4}));
}

}  // namespace
