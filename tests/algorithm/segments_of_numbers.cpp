// Segmented reductions with the operators that have fast paths.
#include <algorithm/segment_cases.hpp>
#include <support/types.hpp>

namespace {

using namespace test;
using impel::device_vector;
using impel::par;
namespace segments = impel::segments;

template <class T, class Init, class Op>
segment_checker<T, Init, Op> checker(Init init, Op op) {
  return {random_items<T>(many<T>), init, op};
}

TEST(Segments, SumFloats) {
  auto sums = checker<float>(2.f, impel::plus{});
  sums.expect_fixed_sizes();
  sums.expect_offsets();
  sums.expect_bounds();
}

TEST(Segments, SumBytesIntoWiderIntegers) {
  auto sums = checker<int8_t>(int64_t{-5}, impel::plus{});
  sums.expect_fixed_sizes();
  sums.expect_offsets();
}

TEST(Segments, SumSmallIntegersThatWrap) {
  auto sums = checker<uint16_t>(uint16_t{9}, impel::plus{});
  sums.expect_offsets();
  sums.expect_bounds();
}

TEST(Segments, FindTheLeastOfSmallIntegers) {
  auto bytes = checker<int8_t>(int8_t{100}, impel::minimum{});
  bytes.expect_fixed_sizes();
  bytes.expect_offsets();
  checker<uint16_t>(uint16_t{60'000}, impel::minimum{}).expect_fixed_sizes();
}

TEST(Segments, Sum128BitIntegers) {
  auto sums = checker<int128>(int128{1}, impel::plus{});
  sums.expect_fixed_sizes();
  sums.expect_offsets();
}

#if IMPEL_DEVICE_IS_CUDA
TEST(Segments, SumHalvesInFloatAndRoundOnce) {
  const device_vector<__nv_bfloat16> ones(3 * 1024, __nv_bfloat16(1.f));
  device_vector<__nv_bfloat16> sums(3);
  impel::segmented_reduce(par, ones, segments::fixed(1024), sums);
  EXPECT_EQ(float(sums.to_host()[2]), 1024.f);
}
#endif

TEST(Segments, TakeIteratorsForItemsAndOffsets) {
  const generated<times> counting{{1}}, offsets{{1000}};
  device_vector<int64_t> sums(200);
  const auto expected = tabulate(200, [](int64_t i) { return i * 1'000'000 + 999 * 500; });
  impel::segmented_reduce(
      par, counting,
      segments::offsets(impel::detail::iterator_range<generated<times>>{offsets, offsets + 201}), sums);
  EXPECT_EQ(sums.to_host(), expected);
  sums = device_vector<int64_t>(200);
  impel::segmented_reduce(par, counting, segments::fixed(1000, 200), sums);
  EXPECT_EQ(sums.to_host(), expected);
  impel::segmented_reduce(par, counting, counting + 600, segments::fixed(3), sums);
  EXPECT_EQ(sums.to_host(), tabulate(200, [](int64_t i) { return 9 * i + 3; }));
}

TEST(Segments, GiveTheSameBitsEveryTime) {
  const device_vector<float> items(
      tabulate(many<float>, [](int64_t i) { return std::sin(float(i)) * float(i % 1000); }));
  const device_vector<int> offsets(shapes_for(many<float>)[8].offsets);
  const auto sums = [&] {
    device_vector<float> out(offsets.size() - 1);
    impel::segmented_reduce(par, items, segments::offsets(offsets), out, 0.f);
    return out.to_host();
  };
  const std::vector<float> first = sums();
  for (int run = 0; run < (on_gpu ? 20 : 3); ++run) ASSERT_EQ(sums(), first);
}

}  // namespace
