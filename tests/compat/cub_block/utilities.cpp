// CUB's types, traits and single-thread calls, and the sizes of its storage.
#include <cuda_fp16.h>

#include <compat/cub_block/harness.hpp>
#include <cub/block/block_load.cuh>
#include <cub/block/block_merge_sort.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/thread/thread_load.cuh>
#include <cub/thread/thread_reduce.cuh>
#include <cub/thread/thread_search.cuh>
#include <cub/thread/thread_sort.cuh>
#include <cub/thread/thread_store.cuh>
#include <cub/util_ptx.cuh>
#include <cuda/std/span>
#include <sstream>

namespace {

using namespace cub_test;

static_assert(cub::Log2<8>::VALUE == 3 && cub::Log2<9>::VALUE == 4);
static_assert(cub::Traits<const short>::LOWEST_KEY == 0x8000 && cub::Traits<__half>::MAX_KEY == 0x7fff);
static_assert(std::is_same_v<cub::UnitWord<double>::DeviceWord, unsigned long long>);
static_assert(sizeof(cub::Uninitialized<text[3]>) == 24 &&
              std::is_trivially_default_constructible_v<cub::Uninitialized<text>>);
static_assert(std::is_same_v<cub::CubVector<float, 4>::Type, float4>);
static_assert(std::is_same_v<cub::CubVector<text, 2>::Type, cub::CubVector<text, 2>>);
static_assert(cub::Nominal4BItemsToItems<double>(15) == 7 && cub::Nominal8BItemsToItems<char[24]>(10) == 4);

// Each bound is CCCL's own size, so a kernel that fits in shared memory there fits here.
template <class Collective>
constexpr size_t bytes = sizeof(typename Collective::TempStorage);
static_assert(bytes<cub::WarpReduce<double>> == 1 && bytes<cub::BlockLoad<int, 256, 8>> == 1);
static_assert(bytes<cub::BlockReduce<int, 256>> <= 44 &&
              alignof(cub::BlockReduce<int, 256>::TempStorage) == 4);
static_assert(bytes<cub::BlockScan<int, 256, cub::BLOCK_SCAN_WARP_SCANS>> <= 64);
static_assert(bytes<cub::BlockLoad<float, 1024, 12, cub::BLOCK_LOAD_TRANSPOSE>> <= 49152);
static_assert(bytes<cub::BlockExchange<char, 1024, 16>> <= 16896);
static_assert(bytes<cub::BlockExchange<int, 1024, 16, true>> <= 2112);
static_assert(bytes<cub::BlockMergeSort<long long, 512, 11, int>> <= 45064);
static_assert(bytes<cub::BlockRadixSort<int, 1024, 8>> <= 37088);

// Classes that need the same room take each other's storage.
static_assert(std::is_constructible_v<cub::WarpScan<int, 16>, cub::WarpScan<int>::TempStorage&>);
static_assert(std::is_constructible_v<cub::BlockLoad<int, 64, 4, cub::BLOCK_LOAD_WARP_TRANSPOSE>,
                                      cub::BlockLoad<int, 64, 4, cub::BLOCK_LOAD_TRANSPOSE>::TempStorage&>);

TEST(Utilities, WorkOnTheHost) {
  int a = 1, b = 2;
  cub::DoubleBuffer<int> buffers(&a, &b);
  buffers.selector ^= 1;
  EXPECT_EQ(*buffers.Current() * 10 + *buffers.Alternate(), 21);
  EXPECT_EQ(int{cub::FutureValue<int>(&b)}, 2);

  using pair = cub::KeyValuePair<int, float>;
  EXPECT_EQ(cub::ArgMin{}(pair{5, 1}, pair{3, 1}), pair(3, 1));
  EXPECT_EQ(cub::ArgMax{}(pair{5, 2}, pair{3, 1}), pair(5, 2));
  EXPECT_EQ(cub::ReduceByKeyOp<cuda::std::plus<>>{}(pair{3, 2}, pair{3, 1}), pair(3, 3));
  EXPECT_EQ(cub::ReduceBySegmentOp<cuda::std::plus<>>{}(pair{3, 2}, pair{1, 1}), pair(4, 1));

  using traits = cub::Traits<float>;
  EXPECT_LT(traits::TwiddleIn(0xbf80'0000), traits::TwiddleIn(0x3f80'0000));
  EXPECT_EQ(traits::TwiddleOut(traits::TwiddleIn(0xbf80'0000)), 0xbf80'0000);

  std::ostringstream printed;
  printed << cub::BLOCK_LOAD_DIRECT << ' ' << cub::LOAD_VOLATILE << ' ' << pair(1, 2);
  printed << cub::CacheModifiedInputIterator<cub::LOAD_CG, int>(&a);
  EXPECT_EQ(printed.str(), "BLOCK_LOAD_DIRECT LOAD_VOLATILE (1,2)");
#ifdef __cpp_lib_format
  EXPECT_EQ(std::format("{}", cub::BLOCK_SCAN_WARP_SCANS), "BLOCK_SCAN_WARP_SCANS");
#endif
}

struct lane_calls {
  using shared = cub::NullType;
  double in[32], up[32], down[32], picked[32], copied[32];
  unsigned peers[32], masks[32];
  char3 odd[32], odd_copy[32];

  IMPEL_DEVICE void operator()(shared&, int) {
    const int t = cub::RowMajorTid(8, 2, 2);
    masks[t] = cub::WarpMask<8>(t / 8);
    up[t] = cub::ShuffleUp<8>(in[t], 2, 1, masks[t]);
    down[t] = cub::ShuffleDown<8>(in[t], 2, 6, masks[t]);
    picked[t] = cub::ShuffleIndex<8>(in[t], 5, masks[t]);
    peers[t] = cub::MatchAny<2>(t);
    cub::ThreadStore<cub::STORE_CG>(copied + t, cub::ThreadLoad<cub::LOAD_CS>(in + t));
    cub::ThreadStore<cub::STORE_VOLATILE>(odd_copy + t, cub::ThreadLoad<cub::LOAD_VOLATILE>(odd + t));
  }
};

TEST(Utilities, ShuffleWithinBoundsAndAccessAnyType) {
  lane_calls c{};
  randomize(c.in, 0, 9999);
  c.odd[9] = {1, 2, 3};
  run_block<8, 2, 2>(c);
  EXPECT_ITEMS(c.masks, 0xffu << i / 8 * 8);
  EXPECT_ITEMS(c.up, c.in[i % 8 >= 3 ? i - 2 : i]);
  EXPECT_ITEMS(c.down, c.in[i % 8 <= 4 ? i + 2 : i]);
  EXPECT_ITEMS(c.picked, c.in[i / 8 * 8 + 5]);
  EXPECT_ITEMS(c.peers, 0x1111'1111u << i % 4);
  EXPECT_ITEMS(c.copied, c.in[i]);
  EXPECT_EQ(c.odd_copy[9].x * 100 + c.odd_copy[9].y * 10 + c.odd_copy[9].z, 123);
}

struct thread_calls {
  using shared = cub::NullType;
  int keys[5] = {7, 3, 7, 1, 3}, values[5] = {0, 1, 2, 3, 4}, runs[8] = {1, 3, 7, 2, 3, 9}, merged[4] = {},
      origins[4] = {};
  unsigned char small[3] = {200, 100, 250};
  int found[5] = {};

  IMPEL_DEVICE void operator()(shared&, int) {
    const cuda::std::less<> less;
    cub::StableOddEvenSort(keys, values, less);
    cub::SerialMerge(runs, 0, 3, 3, 3, merged, origins, less);
    found[0] = cub::LowerBound(keys, 5, 3);
    found[1] = cub::UpperBound(keys, 5, 3);
    found[2] = cub::MergePath(runs + 0, runs + 3, 3, 3, 3, less);
    found[3] = cub::ThreadReduce(small, cuda::std::plus<>{});
    found[4] = cub::ThreadReduce(cuda::std::span<int, 5>(keys), cuda::maximum<>{}, 5);
  }
};

TEST(Utilities, SortSearchAndReduceInOneThread) {
  thread_calls c;
  run_block<1>(c);
  EXPECT_EQ(all_of(c.values), std::vector({3, 1, 4, 0, 2}));
  EXPECT_EQ(all_of(c.merged), std::vector({1, 2, 3, 3}));
  EXPECT_EQ(all_of(c.origins), std::vector({0, 3, 1, 4}));
  EXPECT_EQ(all_of(c.found), std::vector({1, 3, 2, 550, 7}));
}

}  // namespace
