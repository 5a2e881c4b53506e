// The arithmetic of even bins, against integers of any length.
#include <boost/multiprecision/cpp_int.hpp>
#include <impel/core/even_bins.hpp>
#include <support/data.hpp>

namespace {

using namespace test;
using impel::detail::extreme;
using impel::detail::from_ordered;
using impel::detail::to_ordered;
using big =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

/// In units of the least `double`.
template <class T>
big exactly(T x) {
  if constexpr (impel::detail::integer<T>) {
    return big(x) << 1074;
  } else {
    int exponent = 0;
    const big digits(static_cast<int64_t>(std::ldexp(std::frexp(double{x}, &exponent), 53)));
    return (digits << (exponent + 1074)) / (big(1) << 53);
  }
}

template <class T>
bool finite(T x) {
  return impel::detail::integer<T> || std::isfinite(static_cast<double>(x));
}

/// Any bits, a small whole number, a short fraction or an end of the type.
template <class T>
T any_value(std::mt19937_64& random) {
  const auto bits = random_items<impel::detail::bits_of<T>>(1, random())[0];
  switch (random() % 6) {
    case 0: return static_cast<T>(static_cast<int>(random() % 300) - 40);
    case 1: return static_cast<T>(static_cast<T>(random() % 100) / 10);
    case 2: return from_ordered<T>(to_ordered(extreme<T>(true)) - !impel::detail::integer<T>);
    case 3: return from_ordered<T>(to_ordered(extreme<T>(false)) + !impel::detail::integer<T>);
    case 4: return std::bit_cast<T>(decltype(bits)(bits >> random() % (8 * sizeof bits)));
    default: return std::bit_cast<T>(bits);
  }
}

template <class Sample, class Level>
void expect_exact() {
  std::mt19937_64 random(sizeof(Sample) + 16 * sizeof(Level));
  for (int tried = 0; tried < 300;) {
    const auto low = any_value<Level>(random);
    const Level high =
        random() % 4 ? any_value<Level>(random) : from_ordered<Level>(to_ordered(low) + random() % 1000);
    if (!finite(low) || !finite(high) || !(low < high)) continue;
    ++tried;
    const int count = 1 + static_cast<int>(random() % 0x7fff'ffff >> random() % 31);
    const auto bins = impel::detail::even_bins_for<Sample>(count, low, high);
    const big from = exactly(low), width = exactly(high) - from;
    const auto check = [&](Sample x) {
      const big past = finite(x) ? exactly(x) - from : -1;
      ASSERT_EQ(bins(x), past < 0 || past >= width ? impel::detail::no_bin : uint32_t(past * count / width))
          << testing::PrintToString(x) << " in " << count << " from " << testing::PrintToString(low) << " to "
          << testing::PrintToString(high);
    };
    for (const int64_t edge : {int64_t{0}, int64_t{count}, int64_t(random() % count), int64_t{count / 2}}) {
      // The samples on both sides of the edge.
      auto below = to_ordered(extreme<Sample>(false));
      const big place = from * count + width * edge;
      for (int bit = 8 * sizeof(Sample) - 1; bit >= 0; --bit) {
        const auto next = decltype(below)(below + (decltype(below){1} << bit));
        if (next > below && finite(from_ordered<Sample>(next)) &&
            exactly(from_ordered<Sample>(next)) * count < place)
          below = next;
      }
      for (int step = -1; step < 3; ++step) check(from_ordered<Sample>(below + step));
      check(any_value<Sample>(random));
      if (testing::Test::HasFailure()) return;
    }
  }
}

TEST(EvenBins, AreExactForIntegers) {
  expect_exact<int8_t, int>();
  expect_exact<uint16_t, int8_t>();
  expect_exact<uint32_t, int>();
  expect_exact<int, int>();
  expect_exact<int, uint64_t>();
  expect_exact<int64_t, int64_t>();
  expect_exact<int128, int128>();
}

TEST(EvenBins, AreExactForFloats) {
  expect_exact<float, float>();
  expect_exact<float, double>();
  expect_exact<double, double>();
}

TEST(EvenBins, AreExactForMixedTypes) {
  expect_exact<float, int64_t>();
  expect_exact<int, float>();
  expect_exact<uint64_t, double>();
}

TEST(ExactComparison, NeverRoundsOrWraps) {
  using impel::detail::is_below;
  EXPECT_TRUE(is_below(-1, 0u) && !is_below(~0u, -1));
  EXPECT_TRUE(is_below(INT64_MAX, 0x1p63) && !is_below(0x1p63, INT64_MAX));
  EXPECT_TRUE(is_below(0x1p60, (int64_t{1} << 60) + 1) && !is_below(int64_t{1} << 60, 0x1p60f));
  EXPECT_FALSE(is_below(1, NAN) || is_below(NAN, 1));
}

}  // namespace
