// cub::WarpReduce, WarpReduceBatched and BlockReduce.
#include <cuda_fp16.h>

#include <compat/cub_block/harness.hpp>
#include <cub/block/block_reduce.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_reduce_batched.cuh>
#include <cuda/std/array>

namespace {

using namespace cub_test;

// Names that block_reduce.cuh brings in.
static_assert(cub::LOAD_CG != cub::LOAD_DEFAULT && cub::BlockRakingLayout<int, 64>::SEGMENT_LENGTH == 2);
static_assert(cuda::std::clamp(5, 0, 3) == 3);

/// Logical warps of a power of two lie side by side, and the second one stays out.
template <class T, int Width>
struct warp_sums {
  using reducer = cub::WarpReduce<T, Width>;
  static constexpr int groups = 32 % Width == 0 ? 32 / Width : 1;
  using shared = typename reducer::TempStorage[groups];
  T in[64], whole[32], some[32], pairs[32], by_heads[32], by_tails[32];

  IMPEL_DEVICE void operator()(shared& storage, int t) {
    if (t >= groups * Width || t / Width == 1) return;
    reducer warp(storage[t / Width]);
    whole[t] = warp.Sum(in[t]);
    some[t] = warp.Reduce(in[t], cuda::std::plus<>{}, Width / 2 + 1);
    pairs[t] = warp.Sum(cuda::std::array<T, 2>{in[2 * t], in[2 * t + 1]});
    by_heads[t] = warp.HeadSegmentedSum(in[t], t % 3 == 0);
    by_tails[t] = warp.TailSegmentedReduce(in[t], int{t % 3 == 2}, cuda::std::plus<>{});
  }
};

template <class T, int Width>
void expect_warp_sums() {
  warp_sums<T, Width> c{};
  randomize(c.in);
  run_block<32>(c);
  for (int t = 0; t < c.groups * Width; ++t) {
    SCOPED_TRACE(testing::Message() << "lane " << t << " in groups of " << Width);
    if (t / Width == 1) continue;
    if (t % Width == 0) {
      EXPECT_EQ(c.whole[t], sum_of(c.in, t, t + Width));
      EXPECT_EQ(c.some[t], sum_of(c.in, t, t + Width / 2 + 1));
      EXPECT_EQ(c.pairs[t], sum_of(c.in, 2 * t, 2 * (t + Width)));
    }
    if (t % 3 == 0) {
      const T segment = sum_of(c.in, t, std::min(t + 3, (t / Width + 1) * Width));
      EXPECT_EQ(c.by_heads[t], segment);
      EXPECT_EQ(c.by_tails[t], segment);
    }
  }
}

TEST(WarpReduce, SumsEachLogicalWarpOnItsOwn) {
  expect_warp_sums<int, 32>();
  expect_warp_sums<text, 8>();
  expect_warp_sums<short, 7>();
  expect_warp_sums<float, 1>();
}

struct larger {
  IMPEL_DEVICE float operator()(float& a, float& b) { return a < b ? b : a; }
};

struct warp_extrema {
  using shared = cub::WarpReduce<float>::TempStorage;
  float in[32], low, high, highest;

  IMPEL_DEVICE void operator()(shared& storage, int t) {
    const float least = cub::WarpReduce<float>(storage).Min(in[t]);
    const float greatest = cub::WarpReduce<float>(storage).Max(in[t], 5);
    const float largest = cub::WarpReduce<float>(storage).Reduce(in[t], larger{});
    if (t == 0) low = least, high = greatest, highest = largest;
  }
};

TEST(WarpReduce, FindsExtrema) {
  warp_extrema c{};
  randomize(c.in);
  run_block<32>(c);
  EXPECT_EQ(c.low, *std::min_element(c.in, c.in + 32));
  EXPECT_EQ(c.high, *std::max_element(c.in, c.in + 5));
  EXPECT_EQ(c.highest, *std::max_element(c.in, c.in + 32));
}

struct batches {
  using many = cub::WarpReduceBatched<int, 10, 4>;
  using few = cub::WarpReduceBatched<int, 10, 16, true>;
  struct shared {
    many::TempStorage of_many[8];
    few::TempStorage of_few[2];
  };
  int in[320], striped[96], blocked[96], single[32];

  IMPEL_DEVICE void operator()(shared& storage, int t) {
    single[t] = few(storage.of_few[t / 16]).Sum(own<10>(in, t));
    many warp(storage.of_many[t / 4]);
    warp.SumToStriped(own<10>(in, t), own<3>(striped, t));
    warp.ReduceToBlocked(own<10>(in, t), own<3>(blocked, t), cuda::std::plus<>{});
  }
};

TEST(WarpReduceBatched, DealsTheBatchesToLanes) {
  batches c{};
  randomize(c.in);
  run_block<32>(c);
  const auto batch = [&](int first, int lanes, int b) {
    int total = 0;
    for (int t = first; t < first + lanes; ++t) total += c.in[t * 10 + b];
    return total;
  };
  for (int b = 0; b < 10; ++b) {
    EXPECT_EQ(c.single[16 + b], batch(16, 16, b));
    for (int first = 0; first < 32; first += 4) {
      EXPECT_EQ(c.striped[(first + b % 4) * 3 + b / 4], batch(first, 4, b));
      EXPECT_EQ(c.blocked[first * 3 + b], batch(first, 4, b));
    }
  }
}

struct tally {
  int count;

  IMPEL_HOST_DEVICE explicit tally(int first = 0) : count(first) {}
  IMPEL_HOST_DEVICE tally operator+(const tally& other) const { return tally(count + other.count); }
};

struct batches_of_tallies {
  using reducer = cub::WarpReduceBatched<tally, 2>;
  using shared = reducer::TempStorage;
  int sums[32];

  IMPEL_DEVICE void operator()(shared& storage, int t) {
    const tally items[] = {tally(1), tally(t)};
    sums[t] = reducer(storage).Sum(items).count;
  }
};

TEST(WarpReduceBatched, TakesATypeWithAnExplicitDefaultConstructor) {
  batches_of_tallies c{};
  run_block<32>(c);
  EXPECT_EQ(c.sums[0], 32);
  EXPECT_EQ(c.sums[1], 496);
}

template <class T, int X, int Y, int Z, cub::BlockReduceAlgorithm Algorithm>
struct block_sums {
  using reducer = cub::BlockReduce<T, X, Algorithm, Y, Z>;
  using shared = typename reducer::TempStorage;
  static constexpr int threads = X * Y * Z;
  T in[threads * 3], out[3];

  IMPEL_DEVICE void operator()(shared& storage, int t) {
    const T whole = reducer(storage).Sum(in[t]);
    sync_threads();
    const T some = reducer(storage).Reduce(in[t], cuda::std::plus<>{}, threads / 2 + 1);
    const T triples = reducer().Sum(own<3>(in, t));
    if (t == 0) out[0] = whole, out[1] = some, out[2] = triples;
  }
};

template <class T, int X, int Y, int Z, cub::BlockReduceAlgorithm Algorithm>
void expect_block_sums() {
  block_sums<T, X, Y, Z, Algorithm> c{};
  randomize(c.in, -3, 4);
  run_block<X, Y, Z>(c);
  const int counts[] = {c.threads, c.threads / 2 + 1, c.threads * 3};
  for (int i = 0; i < 3; ++i) EXPECT_TRUE(c.out[i] == sum_of(c.in, 0, counts[i])) << counts[i];
}

TEST(BlockReduce, SumsBlocksOfAnyShape) {
  expect_block_sums<int, 512, 1, 1, cub::BLOCK_REDUCE_WARP_REDUCTIONS>();
  expect_block_sums<text, 7, 5, 2, cub::BLOCK_REDUCE_RAKING>();
  expect_block_sums<__half, 16, 4, 1, cub::BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY>();
  expect_block_sums<signed char, 5, 1, 1, cub::BLOCK_REDUCE_WARP_REDUCTIONS>();
}

/// Inference kernels declare the class for 1,024 threads, and launch fewer.
struct best_of_few {
  using pair = cub::KeyValuePair<int, float>;
  using shared = cub::BlockReduce<pair, 1024>::TempStorage;
  float in[70];
  int where;

  IMPEL_DEVICE void operator()(shared& storage, int t) {
    const pair best = cub::BlockReduce<pair, 1024>(storage).Reduce(pair{t, in[t]}, cub::ArgMax{}, 70);
    if (t == 0) where = best.key;
  }
};

TEST(BlockReduce, FindsTheFirstMaximumInASmallerBlock) {
  best_of_few c{};
  randomize(c.in, 0, 9);
  run_block<70>(c);
  EXPECT_EQ(c.where, std::max_element(c.in, c.in + 70) - c.in);
}

}  // namespace
