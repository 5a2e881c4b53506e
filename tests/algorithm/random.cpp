// The engines against the standard's, and the statistics of distributions and permutations.
#include <gtest/gtest.h>

#include <algorithm>
#include <impel/shuffle.hpp>
#include <map>
#include <numeric>
#include <random>
#include <sstream>

namespace {

template <class Engine>
void expect_sound(uint64_t ten_thousandth) {
  Engine stepped, skipped, restored(7);
  for (int i = 0; i < 9999; ++i) stepped();
  skipped.discard(1), skipped.discard(9998);
  EXPECT_NE(stepped, restored);
  std::stringstream text;
  text << std::hex << stepped;
  text >> restored;
  EXPECT_TRUE(stepped == skipped && stepped == restored);
  for (Engine each : {stepped, skipped, restored}) EXPECT_EQ(each(), ten_thousandth);
  static_assert(std::uniform_random_bit_generator<Engine>);
}

template <class Ours, class Theirs>
void expect_like(uint64_t ten_thousandth) {
  expect_sound<Ours>(ten_thousandth);
  for (const uint32_t seed : {0u, 1u, 2147483647u, 2147483563u, ~0u}) {
    Ours ours(seed);
    Theirs theirs(seed);
    for (int i = 0; i < 60; ++i) {
      ours.discard(i), theirs.discard(i);
      ASSERT_EQ(ours(), theirs()) << seed;
    }
  }
}

TEST(Engines, GiveTheStandardsValues) {
  expect_like<impel::minstd_rand0, std::minstd_rand0>(1043618065);
  expect_like<impel::minstd_rand, std::minstd_rand>(399268537);
  expect_like<impel::ranlux24_base, std::ranlux24_base>(7937952);
  expect_like<impel::ranlux48_base, std::ranlux48_base>(61839128582725);
  expect_like<impel::ranlux24, std::ranlux24>(9901578);
  expect_like<impel::ranlux48, std::ranlux48>(249142670248501);
  expect_sound<impel::philox4x32>(1955073260);
  expect_sound<impel::philox4x64>(3409172418970261260);
  expect_sound<impel::taus88>(3535848941);
  EXPECT_NE(impel::taus88(0)(), 0u);
}

TEST(Engines, PhiloxJumpsToACounter) {
  impel::philox4x32 set, skipped;
  set.set_counter({0, 0, 1, 5});
  skipped.discard(4 * ((uint64_t{1} << 32) + 5));
  EXPECT_EQ(set(), skipped());
}

/// Pearson's test that each of `kinds` outcomes is equally likely, five standard deviations wide.
template <class Draw>
testing::AssertionResult evenly_spread(int64_t kinds, Draw draw) {
  const int64_t each = 20 + 20'000 / kinds;
  std::map<int64_t, double> seen;
  for (int64_t i = 0; i < each * kinds; ++i) ++seen[draw()];
  double statistic = 0;
  for (const auto& [outcome, count] : seen)
    statistic += (count - double(each)) * (count - double(each)) / double(each);
  if (std::ssize(seen) == kinds && statistic < double(kinds) + 5 * std::sqrt(2.0 * double(kinds)) + 5)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << seen.size() << " of " << kinds << " outcomes, with a statistic of "
                                     << statistic;
}

template <class Engine>
void expect_distributions() {
  Engine engine;
  EXPECT_TRUE(evenly_spread(7, [&] { return impel::uniform_int_distribution<int8_t>(-3, 3)(engine); }));
  // A remainder or a product alone would make a third of these twice as likely.
  EXPECT_TRUE(evenly_spread(
      3, [&] { return impel::uniform_int_distribution<uint32_t>(0, (3u << 30) - 1)(engine) % 3; }));
  EXPECT_TRUE(
      evenly_spread(256, [&] { return impel::uniform_int_distribution<int64_t>(INT64_MIN)(engine) >> 56; }));
  EXPECT_TRUE(evenly_spread(
      100, [&] { return int64_t(std::floor(impel::uniform_real_distribution<float>(-50, 50)(engine))); }));
  EXPECT_TRUE(evenly_spread(
      2, [&] { return impel::uniform_real_distribution<double>(-1.7e308, 1.7e308)(engine) > 0; }));
  EXPECT_TRUE(evenly_spread(
      1, [&] { return impel::uniform_real_distribution<float>(1 << 23, (1 << 23) + 1)(engine) > 1 << 23; }));
  EXPECT_TRUE(evenly_spread(200, [&] {
    return int64_t(100 * std::erfc((impel::normal_distribution<float>(3, 2)(engine) - 3) / std::sqrt(8.0)));
  }));
}

TEST(Distributions, FitTheirLaws) {
  expect_distributions<impel::minstd_rand>();
  expect_distributions<impel::ranlux24_base>();
  expect_distributions<impel::philox4x64>();
}

TEST(Permutations, AreAllEquallyLikely) {
  impel::philox4x32 engine;
  for (int size = 1, orders = 1; size <= 6; orders *= ++size) {
    EXPECT_TRUE(evenly_spread(orders, [&] {
      const impel::random_permutation order(size, engine);
      int64_t digits = 0;
      for (int i = 0; i < size; ++i) digits = digits * size + order(i);
      return digits;
    })) << size;
  }
}

TEST(Permutations, SpreadNeighboursAndParity) {
  impel::philox4x32 engine;
  for (const int64_t size : {int64_t{40}, int64_t{10'000}, int64_t{5} << 33}) {
    EXPECT_TRUE(evenly_spread(size == 40 ? 39 : 100, [&] {
      const impel::random_permutation order(size, engine);
      return size == 40 ? (order(1) - order(0) + size) % size : order(0) * 10 / size * 10 + order(1) % 10;
    })) << size;
  }
  EXPECT_TRUE(evenly_spread(2, [&] {
    const impel::random_permutation order(16, engine);
    int swaps = 0;
    for (int i = 0; i < 16; ++i) {
      int64_t from = order(i);
      while (from < i) from = order(from);
      swaps += from != i;
    }
    return swaps % 2;
  }));
}

TEST(Permutations, ReachEveryIndexOnce) {
  for (const int size : {17, 255, 256, 257, 100'003}) {
    std::vector<std::string> items(size), swapped;
    for (int i = 0; i < size; ++i) items[i] = std::to_string(1'000'000'000'000'000'000 + i);
    auto shuffled = swapped = items;
    impel::shuffle(impel::host, shuffled, impel::taus88());
    run_in_place("shuffle", impel::detail::permute_job{swapped.data(), {size, impel::taus88()}});
    EXPECT_TRUE(shuffled != items && shuffled == swapped);
    std::ranges::sort(shuffled);
    EXPECT_EQ(shuffled, items);
  }
}

}  // namespace
