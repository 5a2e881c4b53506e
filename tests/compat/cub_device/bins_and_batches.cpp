// CUB's histograms, searches, merges and batched copies, through the header that has all of CUB.
#include <cub/cub.cuh>
#include <cuda/std/array>
#include <cuda/std/mdspan>

#include "calls.hpp"

namespace {
using namespace test;

TEST(DeviceHistogram, CountsInEvenAndListedBins) {
  buffer<int> samples({2, 6, 7, 2, 3, 0, 2, 2, 6, 999}), counts(7, -1), edges({0, 3, 7, 8});
  RUN_CUB(DeviceHistogram::HistogramEven, samples.data(), counts.data(), 8, 0, 12, 10);
  EXPECT_EQ(counts.to_host(), (ints{1, 5, 0, 2, 1, 0, 0}));
  RUN_CUB(DeviceHistogram::HistogramRange, samples.data(), counts.data(), 4, edges.data(), 10);
  EXPECT_EQ(counts.first(3), (ints{5, 3, 1}));
}

TEST(DeviceHistogram, SkipsThePaddingOfRowsAndTheLastChannel) {
  buffer<uint8_t> image({0, 3, 9, 1, 3, 9, 0, 2, 0, 9, 3, 1, 9, 0});
  buffer<int> red(2), green(4);
  using each = cuda::std::array<int, 2>;
  run_twice([&](void* scratch, size_t& bytes) {
    return cub::DeviceHistogram::MultiHistogramEven<3, 2>(scratch, bytes, image.data(),
                                                          cuda::std::array<int*, 2>{red.data(), green.data()},
                                                          {3, 5}, each{0, 0}, each{4, 4}, 2, 2, 7);
  });
  EXPECT_EQ(red.to_host(), (ints{2, 2}));
  EXPECT_EQ(green.to_host(), (ints{1, 1, 0, 2}));
}

TEST(DeviceFind, GivesIndices) {
  buffer<int> sorted({0, 2, 2, 5, 8}), values({2, 9, -1}), out(3);
  RUN_CUB(DeviceFind::FindIf, sorted.data(), out.data(), is_odd{}, 5);
  EXPECT_EQ(out.front(), 3);
  RUN_CUB(DeviceFind::UpperBound, sorted.data(), 5, values.data(), 3, out.data(), cuda::std::less<>{});
  EXPECT_EQ(out.to_host(), (ints{3, 5, 0}));
}

TEST(DeviceMerge, KeepsValuesWithTheirKeys) {
  buffer<int> left({0, 2, 5}), right({1, 3, 4, 9}), out(7), values_out(7), values({10, 11, 12, 13, 14});
  RUN_CUB(DeviceMerge::MergePairs, left.data(), values.data(), 3, right.data(), values.data() + 1, 4,
          out.data(), values_out.data());
  EXPECT_EQ(out.to_host(), (ints{0, 1, 2, 3, 4, 5, 9}));
  EXPECT_EQ(values_out.to_host(), (ints{10, 11, 11, 12, 13, 12, 14}));
}

// Scratch memory that has a type could pass for the first keys of the form that has none.
static_assert(requires(char* scratch, size_t bytes, int* keys, cuda::std::reverse_iterator<int*> out) {
  cub::DeviceMerge::MergeKeys(scratch, bytes, keys, 3, keys, 3, out);
});

TEST(BatchedCopies, CountBytesOrItems) {
  buffer<int> from({1, 2, 3, 4, 5, 6, 7, 8}), to(9), sizes(ints{4, 4});
  buffer<int*> sources(std::vector{from.data() + 4, from.data()}),
      destinations(std::vector{to.data(), to.data() + 5});
  RUN_CUB(DeviceMemcpy::Batched, sources.data(), destinations.data(), sizes.data(), 2);
  EXPECT_EQ(to.to_host(), (ints{5, 0, 0, 0, 0, 1, 0, 0, 0}));
  RUN_CUB(DeviceCopy::Batched, sources.data(), destinations.data(), sizes.data(), 2);
  EXPECT_EQ(to.to_host(), (ints{5, 6, 7, 8, 0, 1, 2, 3, 4}));
}

TEST(DeviceCopy, ChangesTheLayoutOfAnMdspan) {
  using shape = cuda::std::extents<int, 2, 3>;
  buffer<int> from({1, 2, 3, 4, 5, 6}), to(6);
  const cuda::std::mdspan<int, shape> rows(from.data()), same_rows(to.data());
  const cuda::std::mdspan<int, shape, cuda::std::layout_left> columns(to.data());
  RUN_CUB(DeviceCopy::Copy, rows, columns);
  EXPECT_EQ(to.to_host(), (ints{1, 4, 2, 5, 3, 6}));
  RUN_CUB(DeviceCopy::Copy, rows, same_rows);
  EXPECT_EQ(to.to_host(), from.to_host());
}

}  // namespace
