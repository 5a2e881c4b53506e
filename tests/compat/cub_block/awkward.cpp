// The classes on awkward types and at the ends of their ranges: one thread, one item, no valid items.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <compat/cub_block/harness.hpp>
#include <cub/block/block_discontinuity.cuh>
#include <cub/block/block_load.cuh>
#include <cub/block/block_merge_sort.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include <cub/warp/warp_merge_sort.cuh>
#include <cuda/std/complex>
#include <cuda/std/utility>

namespace {

using namespace cub_test;

/// Over a hundred bytes, and odd in size and alignment.
struct bulky {
  unsigned char bytes[101] = {};

  bulky() = default;
  IMPEL_HOST_DEVICE bulky(int x) { bytes[0] = bytes[100] = static_cast<unsigned char>(x); }
  IMPEL_HOST_DEVICE bulky operator+(const bulky& other) const { return bytes[0] + other.bytes[100]; }
  IMPEL_HOST_DEVICE bool operator==(const bulky& other) const {
    return bytes[0] == other.bytes[0] && bytes[100] == other.bytes[100];
  }
};

/// The pipeline of most kernels, in one union.
template <class T, int Threads, int N>
struct pipeline {
  using loader = cub::BlockLoad<T, Threads, N, cub::BLOCK_LOAD_TRANSPOSE>;
  using reducer = cub::BlockReduce<T, Threads>;
  using scanner = cub::BlockScan<T, Threads>;
  using flagger = cub::BlockDiscontinuity<T, Threads>;
  using storer = cub::BlockStore<T, Threads, N, cub::BLOCK_STORE_TRANSPOSE>;
  union shared {
    typename loader::TempStorage load;
    typename reducer::TempStorage reduce;
    typename scanner::TempStorage scan;
    typename flagger::TempStorage flag;
    typename storer::TempStorage store;
  };
  T in[Threads * N], out[Threads * N], total;
  bool repeats[Threads * N];
  int valid;

  IMPEL_DEVICE void operator()(shared& storage, int t) {
    T items[N];
    loader(storage.load).Load(in, items, valid, T(0));
    sync_threads();
    const T sum = reducer(storage.reduce).Sum(items);
    if (t == 0) total = sum;
    sync_threads();
    flagger(storage.flag).FlagTails(own<N>(repeats, t), items, cuda::std::equal_to<>{});
    sync_threads();
    scanner(storage.scan).InclusiveSum(items, items);
    sync_threads();
    storer(storage.store).Store(out, items, valid);
  }
};

template <class T, int Threads, int N>
void expect_pipeline() {
  for (const int valid : {0, 1, Threads * N}) {
    SCOPED_TRACE(testing::Message() << Threads << " threads, " << valid << " items of " << sizeof(T)
                                    << " bytes");
    pipeline<T, Threads, N> c{};
    randomize(c.in, 0, 3);
    std::ranges::fill(c.out, T(1));
    c.valid = valid;
    run_block<Threads>(c);
    EXPECT_TRUE(c.total == (valid == 0 ? T(0) : sum_of(c.in, 0, valid)));
    for (int i = 0; i < Threads * N; ++i)
      EXPECT_TRUE(c.out[i] == (i < valid ? sum_of(c.in, 0, i + 1) : T(1))) << i;
    for (int i = 0; i + 1 < valid; ++i) EXPECT_EQ(c.repeats[i], c.in[i] == c.in[i + 1]);
  }
}

TEST(AwkwardTypes, GoThroughAKernel) {
  expect_pipeline<bulky, 33, 2>();
  expect_pipeline<__nv_bfloat16, 40, 2>();
  expect_pipeline<cuda::std::complex<float>, 64, 1>();
  expect_pipeline<unsigned char, 1024, 1>();
  expect_pipeline<__int128, 1, 1>();
#ifndef IMPEL_TEST_PEER  // on a GPU, some of CUB's running sums of bool differ from a loop's
  expect_pipeline<bool, 64, 5>();
#endif
}

template <class Key, int Threads, int N, int Bits>
struct both_sorts {
  using by_radix = cub::BlockRadixSort<Key, Threads, N, cub::NullType, Bits>;
  using by_merging = cub::BlockMergeSort<Key, Threads, N>;
  union shared {
    typename by_radix::TempStorage radix;
    typename by_merging::TempStorage merge;
  };
  Key falling[Threads * N], rising[Threads * N];

  IMPEL_DEVICE void operator()(shared& storage, int t) {
    by_radix(storage.radix).SortDescending(own<N>(falling, t));
    by_merging(storage.merge).Sort(own<N>(rising, t), cuda::std::less<>{});
  }
};

template <class Key, int Threads, int N, int Bits>
void expect_both_sorts() {
  both_sorts<Key, Threads, N, Bits> c{};
  randomize(c.rising, -100, 100);
  std::ranges::copy(c.rising, c.falling);
  std::vector<Key> sorted = all_of(c.rising);
  run_block<Threads>(c);
  std::sort(sorted.begin(), sorted.end());
  EXPECT_TRUE(std::equal(sorted.begin(), sorted.end(), c.rising));
  EXPECT_TRUE(std::equal(sorted.rbegin(), sorted.rend(), c.falling));
}

TEST(AwkwardTypes, SortInBlocksOfAnySize) {
  expect_both_sorts<__half, 512, 1, 3>();
  expect_both_sorts<__int128, 2, 8, 7>();
  expect_both_sorts<bool, 64, 2, 1>();
  expect_both_sorts<long, 1, 3, 2>();
}

/// Its call is not const.
struct counting_less {
  int calls = 0;
  IMPEL_DEVICE bool operator()(const cuda::std::pair<int, int>& a, const cuda::std::pair<int, int>& b) {
    return ++calls, a < b;
  }
};

struct few_pairs {
  using pair = cuda::std::pair<int, int>;
  using sorter = cub::WarpMergeSort<pair, 3, 4>;
  using shared = sorter::TempStorage[8];
  pair keys[96];

  IMPEL_DEVICE void operator()(shared& storage, int t) {
    if (t / 4 == 7) return;
    sorter(storage[t / 4]).Sort(own<3>(keys, t), counting_less{}, t / 4 * 2, pair{999, 0});
  }
};

TEST(AwkwardTypes, SortWithADifferentCountInEachLogicalWarp) {
  few_pairs c{};
  for (int i = 0; i < 96; ++i) c.keys[i] = {i * 7 % 5, -i};
  std::vector<few_pairs::pair> expected = all_of(c.keys);
  run_block<32>(c);
  for (int group = 0; group < 7; ++group) {
    const auto first = expected.begin() + group * 12;
    std::sort(first, first + group * 2);
    EXPECT_TRUE(std::equal(first, first + group * 2, c.keys + group * 12)) << group;
  }
}

}  // namespace
