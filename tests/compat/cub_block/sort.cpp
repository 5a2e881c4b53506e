// The classes that sort and rank tiles.
#include <bit>
#include <compat/cub_block/harness.hpp>
#include <cub/block/block_merge_sort.cuh>
#include <cub/block/block_radix_rank.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/warp/warp_merge_sort.cuh>

namespace {

using namespace cub_test;

/// The indices from `begin` up to `end`, in a stable order.
template <class Less>
std::vector<int> order_of(int begin, int end, Less less) {
  std::vector<int> order = tabulated<int>(end - begin, [&](int i) { return begin + i; });
  std::ranges::stable_sort(order, less);
  return order;
}

struct by_tens {
  IMPEL_HOST_DEVICE bool operator()(const text& a, const text& b) const { return a.hash / 10 < b.hash / 10; }
};

/// Each of 64 / `Size` teams sorts its own tile.
template <class Sorter, int Size, int N>
struct merge_sorts {
  using shared = typename Sorter::TempStorage[64 / Size];
  static constexpr int tile = Size * N, valid = tile / 2 + 1;
  text keys[64 * N], some[64 * N];
  int values[64 * N];

  IMPEL_DEVICE void operator()(shared& storage, int t) {
    Sorter team(storage[t / Size]);
    team.StableSort(own<N>(keys, t), own<N>(values, t), by_tens{});
    sync_threads();
    int places[N] = {};
    team.Sort(own<N>(some, t), places, by_tens{}, valid, text(999));
  }
};

template <class Sorter, int Size, int N, int Y = 1>
void expect_merge_sorts() {
  merge_sorts<Sorter, Size, N> c{};
  randomize(c.keys, 0, 200);
  std::ranges::copy(c.keys, c.some);
  std::iota(std::begin(c.values), std::end(c.values), 0);
  const std::vector<text> keys = all_of(c.keys);
  run_block<64 / Y, Y>(c);
  const auto less = [&](int a, int b) { return by_tens{}(keys[a], keys[b]); };
  for (int first = 0; first < 64 * N; first += c.tile) {
    const std::vector<int> all = order_of(first, first + c.tile, less),
                           some = order_of(first, first + c.valid, less);
    EXPECT_EQ(std::vector(c.values + first, c.values + first + c.tile), all);
    for (int i = 0; i < c.tile; ++i) EXPECT_EQ(c.keys[first + i], keys[all[i]]);
    for (int i = 0; i < c.valid; ++i) EXPECT_EQ(c.some[first + i], keys[some[i]]);
  }
}

TEST(MergeSort, IsStableInBlocksAndLogicalWarps) {
  expect_merge_sorts<cub::BlockMergeSort<text, 16, 5, int, 4>, 64, 5, 4>();
  expect_merge_sorts<cub::WarpMergeSort<text, 2, 8, int>, 8, 2>();
}

struct radix_sorts {
  using of_pairs = cub::BlockRadixSort<float, 35, 3, int, 4, true, cub::BLOCK_SCAN_WARP_SCANS,
                                       cudaSharedMemBankSizeFourByte, 2>;
  using of_keys = cub::BlockRadixSort<short, 35, 3, cub::NullType, 5, true, cub::BLOCK_SCAN_RAKING,
                                      cudaSharedMemBankSizeFourByte, 2>;
  union shared {
    of_pairs::TempStorage pairs;
    of_keys::TempStorage keys;
  };
  float keys[210];
  int values[210];
  short by_some_bits[210];

  IMPEL_DEVICE void operator()(shared& storage, int t) {
    of_pairs(storage.pairs).SortDescending(own<3>(keys, t), own<3>(values, t));
    sync_threads();
    of_keys(storage.keys).SortBlockedToStriped(own<3>(by_some_bits, t), 2, 9);
  }
};

TEST(BlockRadixSort, OrdersByBitsButForTheSignOfZero) {
  radix_sorts c{};
  randomize(c.keys, -5, 5);
  randomize(c.by_some_bits, -9999, 9999);
  c.keys[3] = c.keys[100] = -0.f, c.keys[50] = -NAN, c.keys[60] = NAN;
  std::iota(std::begin(c.values), std::end(c.values), 0);
  const radix_sorts given = c;
  run_block<35, 2>(c);

  const auto number = [&](int i) { return i == 50 ? -9.f : i == 60 ? 9.f : given.keys[i]; };
  EXPECT_EQ(all_of(c.values), order_of(0, 210, [&](int a, int b) { return number(a) > number(b); }));
  for (int i = 0; i < 210; ++i)
    EXPECT_EQ(std::bit_cast<int>(c.keys[i]), std::bit_cast<int>(given.keys[c.values[i]]));
  const std::vector<int> order = order_of(0, 210, [&](int a, int b) {
    return (given.by_some_bits[a] & 0x1fc) < (given.by_some_bits[b] & 0x1fc);
  });
  EXPECT_ITEMS(c.by_some_bits, given.by_some_bits[order[i % 3 * 70 + i / 3]]);
}

struct record {
  signed char grade;
  int id;
  double weight;
};

struct grade_then_weight {
  IMPEL_HOST_DEVICE cuda::std::tuple<signed char&, double&> operator()(record& key) const {
    return {key.grade, key.weight};
  }
};

struct record_sorts {
  using sorter = cub::BlockRadixSort<record, 20, 2, cub::NullType, 3>;
  using shared = sorter::TempStorage;
  record keys[40], by_grade[40];

  IMPEL_DEVICE void operator()(shared& storage, int t) {
    sorter(storage).Sort(own<2>(keys, t), grade_then_weight{});
    sync_threads();
    sorter(storage).SortDescending(own<2>(by_grade, t), grade_then_weight{}, 64, 72);
  }
};

TEST(BlockRadixSort, TakesKeysApartWithADecomposer) {
  record_sorts c{};
  for (int i = 0; i < 40; ++i)
    c.keys[i] = c.by_grade[i] = {static_cast<signed char>(i * 7 % 5 - 2), i, i * 11 % 7 / 3. - 1};
  const std::vector<record> given = all_of(c.keys);
  run_block<20>(c);
  EXPECT_EQ(tabulated<int>(40, [&](int i) { return c.keys[i].id; }), order_of(0, 40, [&](int a, int b) {
              return std::pair(given[a].grade, given[a].weight) < std::pair(given[b].grade, given[b].weight);
            }));
  EXPECT_EQ(tabulated<int>(40, [&](int i) { return c.by_grade[i].id; }),
            order_of(0, 40, [&](int a, int b) { return given[a].grade > given[b].grade; }));
}

template <class Ranker, int Threads, bool Blocked>
struct key_ranks {
  using shared = typename Ranker::TempStorage;
  static constexpr int bins = Ranker::BINS_TRACKED_PER_THREAD;
  unsigned keys[Threads * 3];
  int ranks[Threads * 3], starts[Threads * bins], counts[Threads * bins];

  IMPEL_DEVICE void operator()(shared& storage, int t) {
    const auto position = [&](int i) { return Blocked ? t * 3 + i : t / 32 * 96 + i * 32 + t % 32; };
    unsigned mine[] = {keys[position(0)], keys[position(1)], keys[position(2)]};
    int places[3];
    const cub::BFEDigitExtractor<unsigned> digit(1, 6);
    if constexpr (Blocked) {
      Ranker(storage).RankKeys(mine, places, digit, own<bins>(starts, t));
    } else {
      Ranker(storage).RankKeys(mine, places, digit, own<bins>(starts, t), [&](int (&found)[bins]) {
        for (int i = 0; i < bins; ++i) counts[t * bins + i] = found[i];
      });
    }
    for (int i = 0; i < 3; ++i) ranks[position(i)] = places[i];
  }
};

template <class Ranker, int Threads, bool Blocked>
void expect_key_ranks(bool descending) {
  key_ranks<Ranker, Threads, Blocked> c{};
  randomize(c.keys, 0, 9999);
  run_block<Threads>(c);
  const auto digit = [](unsigned key) { return key >> 1 & 63; };
  const auto before = [&](unsigned a, unsigned b) { return descending ? a > b : a < b; };
  const std::vector<int> order =
      order_of(0, Threads * 3, [&](int a, int b) { return before(digit(c.keys[a]), digit(c.keys[b])); });
  EXPECT_ITEMS(c.ranks, std::ranges::find(order, i) - order.begin());
  for (unsigned d = 0; d < 64; ++d) {
    EXPECT_EQ(c.starts[d],
              std::ranges::count_if(c.keys, [&](unsigned key) { return before(digit(key), d); }));
    EXPECT_EQ(c.counts[d], Blocked ? 0 : std::ranges::count(c.keys, d, digit));
  }
}

TEST(BlockRadixRank, RanksBlockedAndWarpStripedKeys) {
  expect_key_ranks<cub::BlockRadixRank<50, 6, true>, 50, true>(true);
  expect_key_ranks<cub::BlockRadixRankMatch<96, 6, false>, 96, false>(false);
  expect_key_ranks<cub::BlockRadixRankMatchEarlyCounts<32, 6, false>, 32, false>(false);
}

}  // namespace
