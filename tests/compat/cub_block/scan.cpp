// cub::WarpScan and BlockScan.
#include <compat/cub_block/harness.hpp>
#include <cub/block/block_scan.cuh>
#include <cub/warp/warp_scan.cuh>

namespace {

using namespace cub_test;

template <class T, int Width>
struct warp_scans {
  using scanner = cub::WarpScan<T, Width>;
  static constexpr int lanes = 32 % Width == 0 ? 32 : Width;
  using shared = typename scanner::TempStorage[lanes / Width];
  T in[lanes], inclusive[3][lanes], exclusive[3][lanes], seeded[2][lanes], totals[4][lanes], shifted[lanes];
  T partial[2][lanes], third[lanes];

  IMPEL_DEVICE void operator()(shared& storage, int t) {
    if (t >= lanes) return;
    scanner warp(storage[t / Width]);
    const cuda::std::plus<> add;
    T unused;
    warp.InclusiveSum(in[t], inclusive[0][t], totals[0][t]);
    warp.InclusiveScan(in[t], inclusive[1][t], add);
    warp.Scan(in[t], inclusive[2][t], unused, add);
    warp.InclusiveScan(in[t], seeded[0][t], T(7), add, totals[1][t]);
    warp.Scan(in[t], seeded[1][t], exclusive[0][t], T(7), add);
    warp.ExclusiveScan(in[t], exclusive[1][t], T(7), add);
    warp.ExclusiveScan(in[t], exclusive[2][t], T(7), add, totals[2][t]);
    warp.ExclusiveSum(in[t], shifted[t], totals[3][t]);
    warp.InclusiveScanPartial(in[t], partial[0][t], add, 3);
    warp.ExclusiveScanPartial(in[t], partial[1][t], T(7), add, 3);
    third[t] = warp.Broadcast(in[t], 2);
  }
};

template <class T, int Width>
void expect_warp_scans() {
  warp_scans<T, Width> c{};
  randomize(c.in);
  run_block<32>(c);
  const auto through = [&](int i) { return sum_of(c.in, i - i % Width, i + 1); };
  const auto before = [&](int i, T start) { return i % Width == 0 ? start : start + through(i - 1); };
  for (const auto& found : c.inclusive) EXPECT_ITEMS(found, through(i));
  for (const auto& found : c.seeded) EXPECT_ITEMS(found, T(7) + through(i));
  for (const auto& found : c.exclusive) EXPECT_ITEMS(found, before(i, 7));
  for (const auto& found : c.totals) EXPECT_ITEMS(found, through(i - i % Width + Width - 1));
  EXPECT_ITEMS(c.shifted, before(i, {}));
  EXPECT_ITEMS(c.partial[0], i % Width < 3 ? through(i) : T{});
  EXPECT_ITEMS(c.partial[1], i % Width < 3 ? before(i, 7) : T{});
  EXPECT_ITEMS(c.third, c.in[i - i % Width + 2]);
}

TEST(WarpScan, ScansEachLogicalWarp) {
  expect_warp_scans<int, 32>();
  expect_warp_scans<text, 4>();
  expect_warp_scans<float, 11>();
}

struct sums_with_no_start {
  using warp = cub::WarpScan<int, 8>;
  using block = cub::BlockScan<int, 32, cub::BLOCK_SCAN_WARP_SCANS>;
  struct shared {
    warp::TempStorage of_warps[4];
    block::TempStorage of_block;
  };
  int in_warps[2][32], in_block[32];

  IMPEL_DEVICE void operator()(shared& storage, int t) {
    const cuda::std::plus<> add;
    int unused;
    warp(storage.of_warps[t / 8]).ExclusiveScan(3, in_warps[0][t], add);
    warp(storage.of_warps[t / 8]).Scan(3, unused, in_warps[1][t], add);
    block(storage.of_block).ExclusiveScan(3, in_block[t], add, unused);
  }
};

TEST(ExclusiveScan, SumsIntegersFromZeroWithNoStart) {
  sums_with_no_start c{};
  run_block<32>(c);
  for (const auto& found : c.in_warps) EXPECT_ITEMS(found, i % 8 * 3);
  EXPECT_ITEMS(c.in_block, i * 3);
}

/// The callback of CUB's documentation.
template <class T>
struct running_prefix {
  T so_far;

  IMPEL_DEVICE T operator()(T tile_total) {
    const T before = so_far;
    so_far = so_far + tile_total;
    return before;
  }
};

/// `N` is 0 for the calls that take one value.
template <class T, int N, int X, int Y, cub::BlockScanAlgorithm Algorithm>
struct block_scans {
  using scanner = cub::BlockScan<T, X, Algorithm, Y>;
  using shared = typename scanner::TempStorage;
  static constexpr int size = X * Y * std::max(N, 1);
  T in[size], inclusive[2][size], exclusive[2][size], from_zero[size], totals[3][X * Y], carried[2][size];

  IMPEL_DEVICE static auto& of(T* all, int t) {
    if constexpr (N == 0) {
      return all[t];
    } else {
      return own<N>(all, t);
    }
  }

  IMPEL_DEVICE void operator()(shared& storage, int t) {
    const auto block = [&] { return sync_threads(), scanner(storage); };
    const cuda::std::plus<> add;
    block().InclusiveSum(of(in, t), of(inclusive[0], t));
    block().InclusiveScan(of(in, t), of(inclusive[1], t), add, totals[0][t]);
    block().ExclusiveSum(of(in, t), of(from_zero, t), totals[1][t]);
    block().ExclusiveScan(of(in, t), of(exclusive[0], t), T(7), add, totals[2][t]);
    running_prefix<T> prefix{7};
    block().ExclusiveScan(of(in, t), of(exclusive[1], t), add, prefix);
    block().InclusiveSum(of(in, t), of(carried[0], t), prefix);
    block().ExclusiveSum(of(carried[1], t), of(carried[1], t), prefix);
  }
};

template <class T, int N, int X, int Y, cub::BlockScanAlgorithm Algorithm>
void expect_block_scans() {
  block_scans<T, N, X, Y, Algorithm> c{};
  randomize(c.in);
  std::ranges::copy(c.in, c.carried[1]);
  run_block<X, Y>(c);
  const T all = sum_of(c.in, 0, c.size);
  const auto before = [&](int i, T start) { return i == 0 ? start : start + sum_of(c.in, 0, i); };
  for (const auto& found : c.inclusive) EXPECT_ITEMS(found, sum_of(c.in, 0, i + 1));
  for (const auto& found : c.exclusive) EXPECT_ITEMS(found, before(i, 7));
  for (const auto& found : c.totals) EXPECT_ITEMS(found, all);
  EXPECT_ITEMS(c.from_zero, before(i, {}));
  EXPECT_ITEMS(c.carried[0], before(i + 1, T(7) + all));
  EXPECT_ITEMS(c.carried[1], before(i, T(7) + all + all));
}

TEST(BlockScan, ScansValuesAndArrays) {
  expect_block_scans<int, 0, 320, 1, cub::BLOCK_SCAN_WARP_SCANS>();
  expect_block_scans<text, 3, 9, 5, cub::BLOCK_SCAN_RAKING>();
  expect_block_scans<double, 2, 20, 1, cub::BLOCK_SCAN_RAKING_MEMOIZE>();
}

struct scans_in_a_row {
  using shared = cub::BlockScan<int, 96>::TempStorage;
  int items[192];

  IMPEL_DEVICE void operator()(shared& storage, int t) {
    cub::BlockScan<int, 96> block(storage);
    block.InclusiveScan(own<2>(items, t), own<2>(items, t), 30, cuda::maximum<>{});
    block.InclusiveSum(own<2>(items, t), own<2>(items, t));
  }
};

TEST(BlockScan, RakesTwiceWithNoBarrierBetween) {
  scans_in_a_row c{};
  randomize(c.items);
  std::vector<int> expected = all_of(c.items);
  run_block<96>(c);
  std::inclusive_scan(expected.begin(), expected.end(), expected.begin(), cuda::maximum<>{}, 30);
  std::partial_sum(expected.begin(), expected.end(), expected.begin());
  EXPECT_EQ(all_of(c.items), expected);
}

}  // namespace
