// Each kind of number takes its own route through a warp reduction.
#include <cmath>
#include <cuda/std/complex>
#include <warp/harness.hpp>

namespace {

using namespace impel;
using namespace test;

/// A whole warp, one group with idle lanes beside it, and several groups.
template <class T, class Op>
void expect_all_routes(const std::vector<T>& values, Op op) {
  on_each_arch([&] {
    expect_group_results<32>(values, op);
    expect_group_results<24>(values, op, 19);
    expect_group_results<8>(values, op);
  });
}

template <class T>
struct WarpInteger : testing::Test {};
using integers = testing::Types<int8_t, uint16_t, int32_t, uint32_t, int64_t, uint64_t, int128, uint128>;
TYPED_TEST_SUITE(WarpInteger, integers);

TYPED_TEST(WarpInteger, MatchesASerialFold) {
  using T = TypeParam;
  std::vector<T> values = random_items<T>(5 * 32);
  for (int i = 0; i < 32; ++i) {
    values[i] = T(~T{0});                                                        // every carry
    values[32 + i] = T((values[0] << 4 * sizeof(T)) ^ T(values[32 + i] & 127));  // ties in the high words
    values[64 + i] = detail::extreme<T>(i % 3 == 0);
  }
  expect_all_routes(values, plus{});
  expect_all_routes(values, minimum{});
  expect_all_routes(values, maximum{});
  if constexpr (one_of<T, int8_t, uint32_t, int128>) {
    expect_all_routes(values, bit_and{});
    expect_all_routes(values, bit_or{});
    expect_all_routes(values, bit_xor{});
  }
}

template <class T>
struct WarpFloat : testing::Test {};
#ifdef IMPEL_EMULATOR
using floats = testing::Types<__half, __nv_bfloat16, float, double, detail::float128>;
#else
using floats = testing::Types<__half, __nv_bfloat16, float, double>;
#endif
TYPED_TEST_SUITE(WarpFloat, floats);

TYPED_TEST(WarpFloat, ExtremaIgnoreNaNOfEitherSign) {
  std::vector<TypeParam> values = random_items<TypeParam>(4 * 32);
  for (int i = 0; i < 32; ++i) {
    if (i % 4 != 2) values[i] = detail::convert<TypeParam>(i % 2 ? NAN : -NAN);
    values[32 + i] = detail::convert<TypeParam>(i % 8 == 5 ? INFINITY : NAN);
    values[64 + i] = detail::convert<TypeParam>(i % 8 == 1 ? -NAN : -INFINITY);
  }
  expect_all_routes(values, minimum{});
  expect_all_routes(values, maximum{});
}

TYPED_TEST(WarpFloat, ExtremaOfOnlyNaNAreNaN) {
  const std::vector<TypeParam> values(32, detail::convert<TypeParam>(-NAN));
  on_each_arch([&] {
    EXPECT_TRUE(detail::is_nan(run_warps<TypeParam>(values, reduce_to_all<32, 1, minimum<>>{})[9]));
    EXPECT_TRUE(detail::is_nan(run_warps<TypeParam>(values, reduce_to_all<32, 1, maximum<>>{})[9]));
  });
}

TYPED_TEST(WarpFloat, SumsInTheNamedType) {
  auto values = tabulate(4 * 32, [](int64_t i) { return detail::convert<TypeParam>(i * 7 % 9 - 4); });
  values[40] = detail::convert<TypeParam>(INFINITY);
  expect_all_routes(values, plus<TypeParam>{});
}

TYPED_TEST(WarpFloat, ASumOfNegativeZerosIsNegative) {
  const std::vector<TypeParam> values(32, detail::convert<TypeParam>(-0.f));
  EXPECT_TRUE(same_bits(run_warps<TypeParam>(values, reduce_to_all<32, 1, plus<>>{})[3], values[0]));
}

TEST(WarpHalf, SumsInFloatUnlessAHalfAccumulatorIsNamed) {
  // Neighbours overflow a half together, and the whole does not.
  const auto values = tabulate(32, [](int64_t i) {
    return __half(i == 31 ? -59968.f : i % 4 < 2 ? 60000.f : -60000.f);
  });
  EXPECT_EQ(float(run_warps<__half>(values, reduce_to_all<32, 1, plus<>>{})[0]), 32.f);
  EXPECT_TRUE(std::isnan(float(run_warps<__half>(values, reduce_to_all<32, 1, plus<__half>>{})[0])));
}

template <class T>
struct WarpPair : testing::Test {};
using pairs = testing::Types<short2, ushort2, __half2, __nv_bfloat162, float2, cuda::std::complex<float>,
                             cuda::std::complex<double>>;
TYPED_TEST_SUITE(WarpPair, pairs);

TYPED_TEST(WarpPair, WorksOnEachComponent) {
  using part = detail::component_t<TypeParam>;
  const auto values = tabulate(3 * 32, [](int64_t i) {
    return detail::bits_as<TypeParam>(
        detail::twin<part>{detail::convert<part>(i * 5 % 11 - 5), detail::convert<part>(i * 3 % 7)});
  });
  const auto sums =
      detail::bits_as<detail::twin<part>>(run_warps<TypeParam>(values, reduce_to_all<32, 1, plus<>>{})[0]);
  EXPECT_TRUE(equal(sums.x, detail::convert<part>(-1)));
  EXPECT_TRUE(equal(sums.y, detail::convert<part>(95)));
  expect_all_routes(values, plus{});
  expect_all_routes(values, plus<TypeParam>{});
  if constexpr (!detail::complex_number<TypeParam>) {
    expect_all_routes(values, minimum{});
    expect_all_routes(values, maximum{});
  }
}

}  // namespace
