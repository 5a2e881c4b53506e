#include <cmath>
#include <complex>
#include <impel/reduce.hpp>
#include <list>
#include <numeric>
#include <support/data.hpp>
#include <support/types.hpp>

namespace {

using namespace test;
using impel::device_vector;
using impel::par;

/// Around a pack, a warp's round, a block's limit and several blocks.
std::vector<int64_t> sizes_for(size_t item_bytes) {
  std::vector<int64_t> sizes = {0, 1, 2, 15, 16, 17, 33};
  for (const int64_t bytes : {2048, 5000, 48 << 10, 300'000, on_gpu ? 9'000'000 : 0}) {
    sizes.insert(sizes.end(), {bytes / int64_t(item_bytes), bytes / int64_t(item_bytes) + 1});
  }
  return sizes;
}

template <class T, class Make, class Init, class Op>
void expect_left_folds(Make make, Init init, Op op) {
  int shift = 0;
  for (const int64_t size : sizes_for(sizeof(T))) {
    const std::vector<T> items = make(size);
    Init expected = init;
    for (const T& item : items) expected = static_cast<Init>(op(expected, item));
    shifted<T> input(items, shift++ % 16);
    ASSERT_TRUE(equal<Init>(impel::reduce(par, input, init, op), expected)) << size << " items";
  }
}

template <class T>
struct Reduce : testing::Test {};
using numbers = testing::Types<int8_t, uint8_t, int16_t, uint16_t, int32_t, uint64_t, int128, float, double>;
TYPED_TEST_SUITE(Reduce, numbers);

TYPED_TEST(Reduce, MatchesALeftFoldAtAnySizeAndAlignment) {
  using T = TypeParam;
  const auto make = [](int64_t size) { return random_items<T>(size, size); };
  expect_left_folds<T>(make, T{3}, impel::plus{});
  expect_left_folds<T>(make, impel::detail::extreme<T>(false), impel::maximum{});
  if constexpr (impel::one_of<T, uint8_t, int16_t>) expect_left_folds<T>(make, int64_t{3}, impel::plus{});
  if constexpr (impel::one_of<T, uint8_t, uint64_t>) expect_left_folds<T>(make, T{3}, impel::bit_xor{});
}

TEST(Reduce, KeepsTheOrderOfOperands) {
  expect_left_folds<matrix>([](int64_t size) { return tabulate(size, matrix::numbered); },
                            matrix::numbered(7), impel::multiplies{});
  const auto items = tabulate(1'000'000, matrix::numbered);
  const matrix one{1, 0, 0, 1};
  EXPECT_EQ(impel::reduce(par, device_vector<matrix>(items), one, std::multiplies<>{}),
            std::accumulate(items.begin(), items.end(), one, std::multiplies<>{}));
}

template <class T>
struct ReduceAwkward : testing::Test {};
using awkward =
    testing::Types<stretch<uint8_t>, stretch<uint8_t, 1>, stretch<uint32_t, 1>, stretch<uint64_t, 38>>;
TYPED_TEST_SUITE(ReduceAwkward, awkward);

TYPED_TEST(ReduceAwkward, ShowsTheOperatorOnlyRealNeighbours) {
  device_vector<int> strayed(1);
  int shift = 0;
  for (const int64_t size : sizes_for(sizeof(TypeParam))) {
    shifted<TypeParam> input(tabulate(size, TypeParam::numbered), shift++ % 16);
    EXPECT_EQ(impel::reduce(par, input, TypeParam::start(), join{strayed.data()}),
              size == 0 ? TypeParam::start() : TypeParam(0, size % 251));
  }
  EXPECT_EQ(strayed.to_host()[0], 0);
}

TEST(Reduce, ReadsItemsThatNeverMeetA16ByteBoundary) {
  const device_vector<float> parts(tabulate(20'001, [](int64_t i) { return float(i % 2); }));
  const auto* items = reinterpret_cast<const std::complex<float>*>(parts.data() + 1);
  EXPECT_EQ(impel::reduce(par, items, items + 10'000), std::complex<float>(10'000, 0));
}

/// Counts its constructions and destructions.
struct counted {
  int64_t value;
  int* alive;

  IMPEL_HOST_DEVICE counted(int64_t number, int* counter) : value(number), alive(counter) { change(1); }
  IMPEL_HOST_DEVICE counted(const counted& other) : counted(other.value, other.alive) {}
  counted& operator=(const counted&) = default;
  IMPEL_HOST_DEVICE ~counted() { change(-1); }
  IMPEL_HOST_DEVICE counted operator+(const counted& other) const { return {value + other.value, alive}; }

  IMPEL_HOST_DEVICE void change(int by) const {
#if IMPEL_DEVICE_PASS
    atomicAdd(alive, by);
#else
    std::atomic_ref<int>(on_host) += by;
#endif
  }
  static inline int on_host = 0;
};

struct make_counted {
  int* alive;
  IMPEL_HOST_DEVICE counted operator()(int x) const { return {x, alive}; }
};

TEST(Reduce, BalancesConstructorsAndDestructors) {
  device_vector<int> alive(1);
  const device_vector<int> items(20'000, 2);
  EXPECT_EQ(
      impel::transform_reduce(par, items, counted(1, alive.data()), impel::plus{}, make_counted{alive.data()})
          .value,
      40'001);
  EXPECT_EQ(alive.to_host()[0], 0);
  EXPECT_EQ(counted::on_host, 0);
}

struct square {
  IMPEL_HOST_DEVICE double operator()(int x) const { return x * 0.5 * x; }
};

TEST(Reduce, TransformsEachItem) {
  const device_vector<int> items(tabulate(30'000, [](int64_t i) { return int(i % 4); }));
  device_vector<double> out(2, -1.0);
  EXPECT_EQ(impel::transform_reduce(par, items.begin(), items.end(), 1, impel::plus{}, square{}),
            1 + 7'500 * 7.0);
  impel::transform_reduce_into(par, items, out.begin() + 1, 0.0, impel::maximum{}, square{});
  EXPECT_EQ(out.to_host(), (std::vector{-1.0, 4.5}));
}

TEST(Reduce, AccumulatesInATypeWideEnough) {
  const device_vector<uint8_t> ones(260, 1);
  device_vector<uint64_t> wide(1);
  impel::reduce_into(par, ones, wide);
  EXPECT_EQ(wide.to_host()[0], 260u);
  EXPECT_EQ(impel::reduce(par, ones), 4);
  EXPECT_EQ(impel::reduce(par, ones, 0), 260);
  EXPECT_EQ(impel::reduce(par, ones, 0, impel::plus<uint8_t>{}), 4);
  EXPECT_EQ(impel::reduce(par, device_vector<float>(10, 0.25f), 0), 2.5f);
}

TEST(Reduce, WritesTheStartValueForNoItems) {
  device_vector<float> out(1, -1.f);
  impel::reduce_into(par, device_vector<float>{}, out, 5.f);
  EXPECT_EQ(out.to_host()[0], 5.f);
}

#if IMPEL_DEVICE_IS_CUDA
TEST(Reduce, SumsHalvesInFloatUnlessToldOtherwise) {
  const device_vector<__half> ones(100'000, __half(1.f));
  EXPECT_EQ(impel::reduce(par, ones), 100'000.f);
  EXPECT_EQ(impel::reduce(par, ones, 0), 100'000.f);
  EXPECT_TRUE(std::isinf(float(impel::reduce(par, ones, __half(0.f)))));
  EXPECT_EQ(impel::reduce(par, device_vector<__nv_bfloat16>(1001, __nv_bfloat16(1.f))), 1001.f);
  EXPECT_EQ(impel::reduce(par, device_vector<__half2>(5001, __half2(__half(1.f), __half(3.f)))).y, 15'003.f);
}
#endif

TEST(Reduce, GivesTheSameBitsEveryTime) {
  const device_vector<float> items(tabulate(on_gpu ? 10'000'000 : 300'000,
                                            [](int64_t i) { return std::sin(float(i)) * float(i % 1000); }));
  const float first = impel::reduce(par, items);
  for (int run = 0; run < (on_gpu ? 100 : 5); ++run) ASSERT_TRUE(same_bits(impel::reduce(par, items), first));
}

TEST(Reduce, ReadsAnyIterator) {
  const generated<times> counting{{1}};
  EXPECT_EQ(impel::reduce(par, counting, counting + 100'001), int64_t{100'000} * 100'001 / 2);
}

TEST(Reduce, RefusesBadRanges) {
  device_vector<float> items(10), none;
  EXPECT_REFUSED(impel::reduce(par, items.end(), items.begin()),
                 "impel::reduce: a range ends before it begins");
  EXPECT_REFUSED(impel::reduce_into(par, items, none), "impel::reduce_into: the output is too short");
#if IMPEL_DEVICE_IS_CUDA
  EXPECT_REFUSED(impel::reduce(impel::seq, items), "seq cannot reach device memory");
#endif
}

}  // namespace
