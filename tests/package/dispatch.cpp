// How many items each DISPATCH mode takes.
#include <impel/impel.hpp>
#include <support/data.hpp>
#include <support/types.hpp>

namespace {

using namespace test;
using impel::par;
namespace segments = impel::segments;

constexpr int64_t most_in_32_bits = 0x7fff'ffff;
constexpr int64_t too_many = most_in_32_bits + 1;
const generated<always<int64_t>> ones{{1}};

/// The sum of each of the segments between `offsets`.
std::vector<int64_t> sums_between(const impel::device_vector<int64_t>& offsets) {
  impel::device_vector<int64_t> sums(offsets.size() - 1);
  impel::segmented_reduce(par, ones, segments::offsets(offsets), sums);
  return sums.to_host();
}

TEST(Dispatch, EveryModeTakesTheMostThatFitIn32Bits) {
  EXPECT_EQ(impel::reduce(par, ones, ones + most_in_32_bits), most_in_32_bits);
  EXPECT_EQ(sums_between({0, 5, most_in_32_bits}), (std::vector<int64_t>{5, most_in_32_bits - 5}));
}

#ifndef IMPEL_FORCE_32_BIT_OFFSET_TYPE

TEST(Dispatch, TakesMore) {
  EXPECT_EQ(impel::reduce(par, ones, ones + too_many), too_many);
  EXPECT_EQ(sums_between({4 * too_many, 4 * too_many + 7}), (std::vector<int64_t>{7}));
}

#else

TEST(Dispatch, RefusesMore) {
  EXPECT_REFUSED(impel::reduce(par, ones, ones + too_many), "impel::reduce: more than 2^31 - 1 items");
  EXPECT_REFUSED(sums_between({0, too_many}), "impel::segmented_reduce");
  EXPECT_REFUSED(sums_between({4 * too_many, 4 * too_many + 7}), "impel::segmented_reduce");
}

// All back ends share the check, so one compiler is enough for the whole list.
#if !IMPEL_DEVICE_IS_CUDA

struct unreadable {
  int operator()(int64_t) const { throw std::logic_error("an item was read"); }
};

template <class Policy>
void expect_every_algorithm_to_refuse(const Policy& policy) {
  const generated<unreadable> first;
  const auto last = first + too_many;
  const std::vector<int> offsets{0, 1};
  int value = 7;
  impel::indexed<int> found{7, 7};

#define EXPECT_TOO_MANY(name, ...)                                            \
  EXPECT_REFUSED(impel::name(policy, first, last __VA_OPT__(, ) __VA_ARGS__), \
                 #name ": more than 2^31 - 1 items")
#define EXPECT_EACH_FORM_REFUSES(name, output)                                                         \
  EXPECT_TOO_MANY(name);                                                                               \
  EXPECT_TOO_MANY(name##_into, output);                                                                \
  EXPECT_TOO_MANY(segmented_##name, segments::fixed(1, 1), output);                                    \
  EXPECT_TOO_MANY(segmented_##name, segments::offsets(offsets), output);                               \
  EXPECT_REFUSED(impel::segmented_##name(policy, first, segments::fixed(too_many, 1), output), #name); \
  EXPECT_REFUSED(impel::segmented_##name(policy, first, segments::fixed(0, too_many), output), #name)
  EXPECT_EACH_FORM_REFUSES(reduce, &value);
  EXPECT_EACH_FORM_REFUSES(min, &value);
  EXPECT_EACH_FORM_REFUSES(max, &value);
  EXPECT_EACH_FORM_REFUSES(argmin, &found);
  EXPECT_EACH_FORM_REFUSES(argmax, &found);
  EXPECT_TOO_MANY(transform_reduce, 0, impel::plus{}, impel::identity{});
  EXPECT_TOO_MANY(transform_reduce_into, &value, 0, impel::plus{}, impel::identity{});
  EXPECT_TOO_MANY(transform, &value, impel::identity{});
  EXPECT_TOO_MANY(find_if, impel::identity{});
  EXPECT_TOO_MANY(count_if, impel::identity{});
  EXPECT_TOO_MANY(inclusive_scan, &value);
  EXPECT_TOO_MANY(segmented_scan, segments::offsets(offsets), &value);
  EXPECT_TOO_MANY(copy_if, &value, impel::identity{});
  EXPECT_TOO_MANY(run_length_encode, &value, &value);
  EXPECT_TOO_MANY(sort_copy, &value);
  EXPECT_TOO_MANY(top_k, 1, &value);
  EXPECT_TOO_MANY(merge, offsets, &value);
  EXPECT_TOO_MANY(lower_bound, offsets, &value);
  EXPECT_TOO_MANY(histogram, impel::bins::even(1, 0, 1), &value);
  EXPECT_TOO_MANY(shuffle_copy, &value, impel::minstd_rand());

  EXPECT_TRUE(value == 7 && found.value == 7 && found.index == 7);
}

TEST(Dispatch, EveryAlgorithmRefusesBeforeItTouchesData) {
  expect_every_algorithm_to_refuse(impel::seq);
  expect_every_algorithm_to_refuse(impel::host);
  expect_every_algorithm_to_refuse(impel::par);
  expect_every_algorithm_to_refuse(impel::par_nosync);
}

#endif
#endif

}  // namespace
