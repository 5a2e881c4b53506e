#include <thrust/iterator/shuffle_iterator.h>
#include <thrust/random.h>
#include <thrust/sequence.h>
#include <thrust/shuffle.h>
#include <thrust/tabulate.h>

#include <random>
#include <sstream>

#include "support.hpp"

namespace randomness {

template <class Engine>
uint64_t ten_thousandth() {
  Engine engine, copy;
  engine.discard(9999);
  std::stringstream text;
  text << engine;
  EXPECT_NE(copy, engine);
  text >> copy;
  EXPECT_EQ(copy(), engine());
  Engine again;
  again.discard(9999);
  return again();
}

TEST(Engines, GiveThrustsSequences) {
  EXPECT_EQ(ten_thousandth<thrust::minstd_rand0>(), 1043618065u);
  EXPECT_EQ(ten_thousandth<thrust::default_random_engine>(), 399268537u);
  EXPECT_EQ(ten_thousandth<thrust::ranlux24>(), 9901578u);
  EXPECT_EQ(ten_thousandth<thrust::ranlux48>(), 88229545517833u);
  EXPECT_EQ(ten_thousandth<thrust::taus88>(), 3535848941u);
  static_assert(thrust::minstd_rand::min == 1 && thrust::ranlux24::max == (1 << 24) - 1);
}

struct roll {
  ANYWHERE int operator()(int index) const {
    thrust::default_random_engine engine(7);
    engine.discard(index);
    return thrust::uniform_int_distribution<int>(10, 99)(engine);
  }
};

TEST(Distributions, TakeOneDrawForEachNumber) {
  device_ints v(1000);
  thrust::tabulate(v.begin(), v.end(), roll{});
  std::minstd_rand engine(7);
  thrust::minstd_rand own(7);
  thrust::uniform_real_distribution<double> real(-1, 3);
  for (const int rolled : to_host(v)) {
    const double fraction = static_cast<double>(engine() - 1) / 2147483646;
    ASSERT_EQ(rolled, 10 + static_cast<int>(fraction * 90));
    ASSERT_DOUBLE_EQ(real(own), fraction * 4 - 1);
  }
}

TEST(Distributions, NormalHasItsMeanAndDeviation) {
  thrust::minstd_rand engine;
  thrust::normal_distribution<float> normal(5, 2);
  double sum = 0, squares = 0;
  for (int i = 0; i < 40000; ++i) {
    const double x = normal(engine) - 5;
    sum += x, squares += x * x;
  }
  EXPECT_NEAR(sum / 40000, 0, 0.05);
  EXPECT_NEAR(squares / 40000, 4, 0.1);
}

TEST(Distributions, ThroughStreams) {
  thrust::uniform_real_distribution<float> read;
  std::stringstream text;
  text << thrust::uniform_real_distribution<float>(0.1f, 2);
  text >> read;
  EXPECT_EQ(read, thrust::uniform_real_distribution<float>(thrust::make_pair(0.1f, 2.f)));
  EXPECT_EQ(read.max(), 2);
}

#ifndef IMPEL_TEST_PEER  // which rounds towards zero
TEST(Distributions, NegativeIntegersAreUniformToo) {
  thrust::minstd_rand engine;
  thrust::uniform_int_distribution<int> sign(-1, 1);
  int counts[3] = {};
  for (int i = 0; i < 9000; ++i) ++counts[sign(engine) + 1];
  for (const int count : counts) EXPECT_NEAR(count, 3000, 200);
}
#endif

TEST(Shuffle, PermutesAndAdvancesTheGenerator) {
  device_ints v(1000), copy(1000);
  thrust::sequence(v.begin(), v.end());
  const ints items = to_host(v);
  thrust::default_random_engine engine(3);
  thrust::shuffle_copy(v.begin(), v.end(), copy.begin(), thrust::default_random_engine(3));
  thrust::shuffle(v.begin(), v.end(), engine);
  EXPECT_EQ(v, copy);
  EXPECT_NE(engine, thrust::default_random_engine(3));
  EXPECT_NE(to_host(v), items);
  EXPECT_TRUE(std::ranges::is_permutation(to_host(v), items));

  const auto order = thrust::make_shuffle_iterator(1000, engine);
  thrust::copy(order, order + 1000, copy.begin());
  EXPECT_NE(to_host(copy), items);
  EXPECT_TRUE(std::ranges::is_permutation(to_host(copy), items));
}

}  // namespace randomness
