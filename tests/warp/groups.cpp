// Widths, partial counts, segments and orders of a warp reduction.
#include <cmath>
#include <support/types.hpp>
#include <warp/harness.hpp>

namespace {

using namespace impel;
using namespace test;

TEST(WarpGroups, EveryWidthKeepsTheOrder) {
  const auto matrices = tabulate(64, matrix::numbered);
  const auto numbers = random_items<int>(64);
  [&]<int... Less>(std::integer_sequence<int, Less...>) {
    (expect_group_results<Less + 1>(matrices, multiplies{}), ...);
    (expect_group_results<Less + 1>(numbers, plus{}), ...);
  }(std::make_integer_sequence<int, 32>{});
  expect_group_results<7, 1>(numbers, plus{});
  expect_group_results<8, 3>(numbers, maximum{});
}

TEST(WarpGroups, TheOperatorSeesOnlyValidNeighbours) {
  using large = stretch<uint64_t, 38>;
  device_vector<int> strayed(1);
  for (const int valid : {1, 2, 5, 7, 17, 31, 32, 1000}) {
    auto values = tabulate(32, large::numbered);
    const auto found = run_warps<large>(values, reduce_to_all<32, 1, join, int>{{strayed.data()}, valid});
    EXPECT_EQ(found[31], large(0, std::min(valid, 32)));
    const auto small = run_warps<stretch<uint8_t, 1>>(
        tabulate(32, stretch<uint8_t, 1>::numbered), reduce_to_all<7, 4, join, int>{{strayed.data()}, valid});
    EXPECT_EQ(small[20], (stretch<uint8_t, 1>(14, 14 + std::min(valid, 7))));
  }
  EXPECT_EQ(strayed.to_host()[0], 0);
}

TEST(WarpGroups, WorksInAPartialWarp) {
  const auto values = random_items<int64_t>(32);
  on_each_arch([&] {
    const int64_t expected = serial_fold(values, 0, 20, plus{});
    EXPECT_EQ((run_warps<int64_t, 20>(values, reduce_to_all<20, 1, plus<>>{})[19]), expected);
    EXPECT_EQ((run_warps<int64_t, 20>(values, reduce_to_all<32, 1, plus<>, int>{{}, 20})[19]), expected);
  });
}

struct product_of_three_each {
  IMPEL_DEVICE matrix operator()(const matrix& m) const {
    const matrix items[3] = {m, matrix{1, 1, 0, 1}, matrix{1, 0, 2, 1}};
    return warp::reduce_to_first<16>(items, multiplies{});
  }
};

TEST(WarpGroups, FoldsSeveralItemsOfEachLaneInOrder) {
  const auto values = tabulate(32, matrix::numbered);
  const auto each =
      tabulate(32, [&](int64_t i) { return values[i] * matrix{1, 1, 0, 1} * matrix{1, 0, 2, 1}; });
  const auto found = run_warps<matrix>(values, product_of_three_each{});
  EXPECT_EQ(found[0], serial_fold(each, 0, 16, multiplies{}));
  EXPECT_EQ(found[16], serial_fold(each, 16, 16, multiplies{}));
}

template <int Width, class Flag>
struct product_of_segment {
  uint32_t flags;
  IMPEL_DEVICE matrix operator()(const matrix& m) const {
    return warp::reduce<Width>(m, multiplies{}, Flag{(flags >> simt::lane() & 1) != 0});
  }
};

template <int Width>
void expect_segments(uint32_t heads) {
  const auto values = tabulate(32, matrix::numbered);
  const auto by_heads = run_warps<matrix>(values, product_of_segment<Width, warp::head_flag>{heads});
  const auto by_tails = run_warps<matrix>(values, product_of_segment<Width, warp::tail_flag>{heads >> 1});
  for (int first = 0, end = 1; first < 32 / Width * Width; first = end++) {
    while (end % Width != 0 && (heads >> end & 1) == 0) ++end;
    const matrix expected = serial_fold(values, first, end - first, multiplies{});
    for (int lane = first; lane < end; ++lane) {
      ASSERT_EQ(by_heads[lane], expected) << "heads " << heads << ", lane " << lane;
      ASSERT_EQ(by_tails[lane], expected) << "heads " << heads << ", lane " << lane;
    }
  }
}

TEST(WarpGroups, SplitsAtHeadOrTailFlags) {
  std::vector<uint32_t> patterns = {0, 1, ~0u, 1u << 31};
  const auto random = random_items<uint32_t>(24);
  for (int i = 0; i < 24; i += 2)
    patterns.insert(patterns.end(), {random[i], random[i] & random[i + 1] & random[i] >> 3});
  for (const uint32_t heads : patterns) {
    expect_segments<32>(heads);
    expect_segments<8>(heads);
    expect_segments<7>(heads);
  }
}

template <int Width, bool Greatest>
struct find_best {
  IMPEL_DEVICE indexed<float, int> operator()(float x) const {
    return Greatest ? warp::argmax<Width>(x) : warp::argmin<Width>(x);
  }
};

TEST(WarpGroups, FindsTheFirstBestLane) {
  std::vector<float> values(64, INFINITY);
  values[0] = NAN;
  values[5] = values[11] = values[30] = -2.f;
  using found = indexed<float, int>;
  on_each_arch([&] {
    const auto least = run_warps<found>(values, find_best<32, false>{});
    EXPECT_TRUE(equal(least[31], found{-2.f, 5}));
    EXPECT_TRUE(equal(least[32], found{INFINITY, 0}));
    EXPECT_TRUE(equal(run_warps<found>(values, find_best<32, true>{})[7], found{INFINITY, 1}));
    EXPECT_TRUE(equal(run_warps<found>(values, find_best<7, false>{})[13], found{-2.f, 4}));
    EXPECT_EQ(run_warps<found>(std::vector<float>(32, NAN), find_best<32, false>{})[4].index, 0);
  });
  expect_group_results<32>(tabulate(32, [](int64_t i) { return indexed<int>{int(i % 3), 100 - i}; }),
                           arg_maximum{});
}

}  // namespace
