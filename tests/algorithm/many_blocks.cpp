// The emulated device is small elsewhere. Here it is so large that more blocks meet than a block has threads.
#include <algorithm/segment_cases.hpp>
#include <map>
#include <numeric>
#include <support/types.hpp>

namespace {

using namespace test;
using impel::device_vector;
using impel::par;
namespace tuning = impel::gpu::tuning;

int grid_seen = 0;
std::map<int, int> calls_by_block;

struct note_grid {
  template <class T>
  T operator()(const T& item) const {
    return grid_seen = emulator::block_count(), ++calls_by_block[emulator::block_index()], item;
  }
};

struct product {
  matrix operator()(const matrix& a, const matrix& b) const { return note_grid{}(a * b); }
};

struct ManyBlocks : testing::Test {
  static constexpr int blocks = tuning::threads + 44;
  static inline const int64_t bytes = int64_t{blocks} * tuning::warps * tuning::min_warp_bytes;
  const matrix one{1, 0, 0, 1};

  static void SetUpTestSuite() { emulator::config.multiprocessors = blocks; }
  void SetUp() override { grid_seen = 0; }
  void TearDown() override { EXPECT_GT(grid_seen, tuning::threads); }
};

TEST_F(ManyBlocks, SumInAnyOrder) {
  const auto items = random_items<uint64_t>(bytes / 8);
  EXPECT_EQ(
      impel::transform_reduce(par, device_vector<uint64_t>(items), uint64_t{0}, impel::plus{}, note_grid{}),
      std::accumulate(items.begin(), items.end(), uint64_t{0}));
}

TEST_F(ManyBlocks, MultiplyInOrder) {
  const auto items = tabulate(bytes / 16, matrix::numbered);
  EXPECT_EQ(impel::reduce(par, device_vector<matrix>(items), one, product{}),
            std::accumulate(items.begin(), items.end(), one, std::multiplies<>{}));
}

TEST_F(ManyBlocks, StitchSegmentsInOrder) {
  const int size = static_cast<int>(bytes / 16);
  segment_checker<matrix, matrix, impel::multiplies<>> products{tabulate(size, matrix::numbered), one, {}};
  const device_vector<int> offsets{1, 9, size / 100, size / 100, size - 3, size};
  const std::vector<int> cuts = offsets.to_host();
  EXPECT_TRUE(products.check(
      {cuts.begin(), cuts.end() - 1}, {cuts.begin() + 1, cuts.end()}, 0, [&](auto& input, auto& output) {
        impel::segmented_reduce(par, input, impel::segments::offsets(offsets), output, one, product{});
      }));
}

/// So many segments are looked at in groups. The last group is ragged, and may hide a long one.
TEST_F(ManyBlocks, ShareALongSegmentAmongShortOnes) {
  constexpr int count = 4 * tuning::threads + 3;
  for (const int last : {2, 30'000}) {
    std::vector<int> offsets = tabulate(count + 1, [](int64_t i) { return static_cast<int>(2 * i); });
    offsets.back() += last - 2;
    const auto items = tabulate(offsets.back(), matrix::numbered);
    const device_vector<matrix> in(items);
    device_vector<matrix> out(count);
    calls_by_block.clear();
    impel::segmented_reduce(par, in.data(), impel::segments::offsets(device_vector<int>(offsets)), out, one,
                            product{});
    EXPECT_TRUE(out.to_host() == tabulate(count,
                                          [&](int64_t i) {
                                            return std::accumulate(items.begin() + offsets[i],
                                                                   items.begin() + offsets[i + 1], one,
                                                                   std::multiplies{});
                                          }))
        << last;
    for (const auto& [block, calls] : calls_by_block) ASSERT_LT(calls, 10'000) << block;
  }
}

}  // namespace
