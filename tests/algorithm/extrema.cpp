#include <algorithm>
#include <cmath>
#include <impel/reduce.hpp>
#include <support/data.hpp>

namespace {

using namespace test;
using impel::device_vector;
using impel::indexed;
using impel::par;
using impel::detail::convert;

template <class T>
struct Extrema : testing::Test {};
#if IMPEL_DEVICE_IS_CUDA
using compared = testing::Types<int8_t, uint8_t, int16_t, int64_t, float, __half, __nv_bfloat16>;
#else
using compared = testing::Types<int8_t, uint8_t, int16_t, int64_t, float>;
#endif
TYPED_TEST_SUITE(Extrema, compared);

TYPED_TEST(Extrema, FindTheFirstBestItemWhereverItIs) {
  using T = TypeParam;
  const T low = convert<T>(impel::same<T, uint8_t> ? 1 : -100);
  const T high = convert<T>(impel::same<T, uint8_t> ? 200 : 120);
  int shift = 0;
  for (const int64_t size : {2, 3, 40, 41, 42, 43, 5'000, 100'003}) {
    std::vector<T> items = tabulate(size, [](int64_t i) { return convert<T>(2 + i * 37 % 100); });
    const int64_t at = size * 5 / 7 - 1;
    items[size - 1] = items[at + 1] = high;
    items[at] = low;
    if constexpr (impel::detail::ieee_float<T>) {
      for (int64_t i = 0; i < at; i += 3) items[i] = convert<T>(i % 2 ? NAN : -NAN);
    }
    shifted<T> input(items, shift += 3);
    EXPECT_TRUE(equal(impel::min(par, input), low)) << size;
    EXPECT_TRUE(equal(impel::argmax(par, input), indexed<T>{high, at + 1})) << size;
  }
}

TEST(Extrema, NoSeedValueLeaks) {
  const device_vector<float> infinities(10, INFINITY);
  EXPECT_EQ(impel::min(par, infinities), INFINITY);
  EXPECT_TRUE(equal(impel::argmin(par, infinities), indexed<float>{INFINITY, 0}));
  const device_vector<float> nans(70'000, NAN);
  EXPECT_TRUE(std::isnan(impel::min(par, nans)));
  EXPECT_EQ(impel::argmin(par, nans).index, 0);
}

TEST(Extrema, WriteToDeviceMemory) {
  const device_vector<float> items{2, 7, -1, 7};
  device_vector<float> values(2);
  device_vector<indexed<float>> places(2);
  impel::min_into(par, items, values.begin());
  impel::max_into(par, items.begin(), items.end(), values.begin() + 1);
  impel::argmin_into(par, items, places.data());
  impel::argmax_into(par, items, places.data() + 1);
  EXPECT_EQ(values.to_host(), (std::vector<float>{-1, 7}));
  EXPECT_TRUE(all_equal(places.to_host(), {{-1, 2}, {7, 1}}));
  EXPECT_EQ(impel::max(par, items), 7);
}

TEST(Extrema, RefuseAnEmptyRange) {
  EXPECT_REFUSED(impel::argmax(par, device_vector<float>{}), "impel::argmax: the range is empty");
}

TEST(Extrema, CountFromTheStartOfEachSegment) {
  const auto items = random_items<float>(200'000);
  const std::vector<int> offsets = {3, 10, 10, 11, 150'000, 150'400, 199'999};
  device_vector<indexed<float>> found(6);
  impel::segmented_argmin(par, device_vector<float>(items),
                          impel::segments::offsets(device_vector<int>(offsets)), found);
  EXPECT_TRUE(all_equal(found.to_host(), tabulate(6, [&](int64_t i) {
                          const auto first = items.begin() + offsets[i];
                          const auto best = std::min_element(first, items.begin() + offsets[i + 1]);
                          return i == 1 ? indexed<float>{INFINITY, -1} : indexed<float>{*best, best - first};
                        })));
}

TEST(Extrema, OfFixedSegments) {
  const device_vector<float> items{1, NAN, 5, NAN, NAN, NAN, -2, -3, -2};
  device_vector<float> found(3);
  impel::segmented_max(par, items, impel::segments::fixed(3), found);
  EXPECT_EQ(found.to_host()[0], 5);
  EXPECT_TRUE(std::isnan(found.to_host()[1]));
  EXPECT_EQ(found.to_host()[2], -2);
}

}  // namespace
