// Shuffles, and the random numbers of kernels. `random.cpp` tests their statistics.
#include "sorted_cases.hpp"

namespace {

using namespace test;

TEST(Shuffle, FollowsTheGeneratorsPermutation) {
  for_each_sample([](sample s) {
    const auto items = random_items<int>(s.size, s.seed);
    const impel::random_permutation order(s.size, std::mt19937(s.seed));
    const auto expected = tabulate(s.size, [&](int64_t i) { return items[order(i)]; });
    shifted<int> in(items, s.in_shift), out(items, s.out_shift);
    EXPECT_EQ(impel::shuffle_copy(par, in, out, std::mt19937(s.seed)), out.end());
    impel::shuffle(par, in, std::mt19937(s.seed));
    EXPECT_TRUE(all_equal(out.to_host(), expected));
    EXPECT_TRUE(all_equal(in.to_host(), expected));
  });
  device_vector<int> items(3);
  EXPECT_REFUSED(impel::shuffle_copy(par, items, items, std::mt19937()), "overlaps");
}

struct draw_all {
  IMPEL_HOST_DEVICE uint64_t operator()(int64_t index) const {
    const auto seed = static_cast<uint32_t>(index);
    impel::philox4x32 philox(seed);
    impel::minstd_rand minstd(seed);
    impel::taus88 taus(seed);
    impel::ranlux48 ranlux(seed);
    philox.discard(index), minstd.discard(index);
    const float uniform = impel::uniform_real_distribution<float>(1, 9)(taus);
    const double normal = impel::normal_distribution<double>(100, 3)(philox);
    return impel::uniform_int_distribution<uint64_t>(5, 1ull << 60)(minstd) + ranlux() +
           uint64_t(1e6 * uniform) + uint64_t(normal);
  }
};

TEST(Random, DrawsTheSameOnTheDevice) {
  device_vector<uint64_t> drawn(500);
  impel::tabulate(par, drawn, draw_all{});
  EXPECT_EQ(drawn.to_host(), tabulate(500, draw_all{}));
}

#if IMPEL_DEVICE_IS_CUDA
TEST(Shuffle, IsAsynchronous) {
  const impel::random_permutation order(3000, impel::taus88());
  expect_asynchronous(tabulate(3000, [&](int64_t i) { return int(order(i)); }), [](auto policy, int* out) {
    impel::sequence(policy, out, out + 3000);
    impel::shuffle(policy, out, out + 3000, impel::taus88());
  });
}
#endif

}  // namespace
