// Merges and set operations, against the standard's.
#include "sorted_cases.hpp"

namespace {

using namespace test;

/// A key, and where it came from.
using tagged = std::pair<int, int>;
constexpr auto by_first = [](tagged a, tagged b) { return a.first < b.first; };

/// Runs `ours` with each key's place among both inputs as its value.
template <class Ours, class Theirs>
void expect_like_std(Ours ours, Theirs theirs) {
  for_each_sample(
      [&](sample s) {
        const int64_t on_left = s.seed % 5 == 0 ? s.seed % 2 * s.size : s.seed / 5 % (s.size + 1);
        const int distinct = std::array{1, 3, int(s.size / 8 + 1), int(s.size + 1)}[s.seed / 7 % 4];
        const auto a = sorted_items<int>(on_left, distinct, s.seed),
                   b = sorted_items<int>(s.size - on_left, distinct, ~s.seed);
        const auto all =
            tabulate(s.size, [&](int64_t i) { return tagged(i < on_left ? a[i] : b[i - on_left], i); });
        std::vector<tagged> expected;
        theirs(all.begin(), all.begin() + on_left, all.begin() + on_left, all.end(),
               std::back_inserter(expected), by_first);

        const auto places = tabulate(s.size, [](int64_t i) { return int(i); });
        shifted<int> left(a, s.in_shift), right(b, s.out_shift), values(places, 1),
            keys_out(places, s.out_shift), values_out(places, 2);
        const auto [keys_end, values_end] =
            ours(left, right, values.data(), values.data() + on_left, keys_out, values_out);
        ASSERT_EQ(keys_end - keys_out.begin(), std::ssize(expected)) << distinct << " distinct";
        ASSERT_EQ(values_end - values_out.begin(), std::ssize(expected));
        auto keys = places, sources = places;
        for (size_t i = 0; i < expected.size(); ++i) std::tie(keys[i], sources[i]) = expected[i];
        EXPECT_TRUE(all_equal(keys_out.to_host(), keys));
        EXPECT_TRUE(all_equal(values_out.to_host(), sources));
      },
      on_gpu ? 20'000'003 : 70'000);
}

#define EXPECT_LIKE_STD(name)                                                      \
  expect_like_std([](auto&&... all) { return impel::name##_by_key(par, all...); }, \
                  [](auto... all) { std::name(all...); })

TEST(Merge, IsStable) { EXPECT_LIKE_STD(merge); }
TEST(Sets, Union) { EXPECT_LIKE_STD(set_union); }
TEST(Sets, Difference) { EXPECT_LIKE_STD(set_difference); }
TEST(Sets, SymmetricDifference) { EXPECT_LIKE_STD(set_symmetric_difference); }

TEST(Sets, Intersection) {
  expect_like_std([](auto& a, auto& b, int* values, int*,
                     auto&... out) { return impel::set_intersection_by_key(par, a, b, values, out...); },
                  [](auto... all) { std::set_intersection(all...); });
}

TEST(Merge, PutsNanLastAsSortsDo) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  device_vector<float> out(7);
  impel::merge(par, device_vector<float>{3, 0.f, -nan}, device_vector<float>{5, -0.f, -2, nan}, out,
               std::greater{});
  EXPECT_TRUE(
      std::ranges::equal(out.to_host(), std::vector{5.f, 3.f, 0.f, -0.f, -2.f, -nan, nan}, same_bits<float>));
}

/// Three bytes, of which the last shows that it is no padding.
struct sealed {
  uint8_t high, low, seal;

  static sealed of(int key) { return {uint8_t(key >> 8), uint8_t(key), uint8_t(key * 7 + 1)}; }
  IMPEL_HOST_DEVICE int key() const { return high << 8 | low; }
  bool operator==(const sealed&) const = default;
};

struct checking_less {
  int* strayed;

  IMPEL_HOST_DEVICE bool operator()(sealed a, sealed b) const {
    if (a.seal != uint8_t(a.key() * 7 + 1) || b.seal != uint8_t(b.key() * 7 + 1)) *strayed = 1;
    return a.key() < b.key();
  }
};

TEST(Merge, ComparesOnlyRealKeys) {
  device_vector<int> strayed(1);
  int unused = 0;
  const checking_less less{impel::detail::lower(strayed)}, on_host{&unused};
  for_each_sample(
      [&](sample s) {
        const auto keys = [&](int64_t size, uint64_t seed) {
          const auto numbers = sorted_items<int>(size, 1 + int(seed % 9000), seed);
          return tabulate(size, [&](int64_t i) { return sealed::of(numbers[i]); });
        };
        const auto a = keys(s.size, s.seed), b = keys(s.size * (s.seed % 3) / 2, ~s.seed);
        std::vector<sealed> expected(a.size() + b.size());
        shifted<sealed> left(a, s.in_shift), right(b, s.out_shift), out(expected, 1);
        std::ranges::merge(a, b, expected.begin(), on_host);
        impel::merge(par, left, right, out, less);
        EXPECT_TRUE(all_equal(out.to_host(), expected));
        const auto count = std::set_union(b.begin(), b.end(), a.begin(), a.end(), expected.begin(), on_host) -
                           expected.begin();
        EXPECT_EQ(impel::set_union(par, right, left, out, less), out.begin() + count);
        EXPECT_TRUE(all_equal(head(out.to_host(), count), head(expected, count)));
      },
      on_gpu ? 9'000'001 : 200'000);
  EXPECT_EQ(strayed.to_host()[0], 0);
}

TEST(Sets, ReadValuesOfTwoTypesInPlace) {
  constexpr int size = 30'000;
  const device_vector<int> evens(tabulate(size, [](int64_t i) { return int(2 * i); })),
      thirds(tabulate(size, [](int64_t i) { return int(3 * i); }));
  std::vector<int> expected;
  for (int key = 0; key < 3 * size; ++key) {
    if (key % 2 == 0 && key < 2 * size) {
      expected.push_back(key / 2);
    } else if (key % 3 == 0) {
      expected.push_back(-1);
    }
  }
  device_vector<int> keys(2 * size), values(2 * size);
  impel::set_union_by_key(par, evens, thirds, impel::counting_iterator(0),
                          impel::constant_iterator(short{-1}), keys, values);
  EXPECT_TRUE(all_equal(head(values.to_host(), std::ssize(expected)), expected));
}

struct bulky {
  int key, rest[40];

  IMPEL_HOST_DEVICE explicit bulky(int given) : key(given), rest{given} {}
  IMPEL_HOST_DEVICE bulky& operator=(int given) { return *this = bulky(given); }
  IMPEL_HOST_DEVICE operator int() const { return key; }
  bool operator==(const bulky&) const = default;
};

TEST(Merge, TakesLargeKeysBesideOthersOfAnotherType) {
  const auto evens = tabulate(3000, [](int64_t i) { return bulky(int(2 * i)); });
  device_vector<bulky> out(6000, bulky(0));
  const auto odds = impel::first_n(impel::strided_iterator(impel::counting_iterator(1), 2), 3000);
  EXPECT_EQ(impel::merge(par, device_vector<bulky>(evens), odds, out), out.end());
  EXPECT_TRUE(all_equal(out.to_host(), tabulate(6000, [](int64_t i) { return bulky(int(i)); })));
}

TEST(Sets, StayInBoundsOnInputsThatAreNotSorted) {
  const auto items = tabulate(40'000, [](int64_t i) { return int(i * i % 1009 % 3); });
  shifted<int> left(items, 0), right(head(items, 900), 0), out(head(items, 900), 0),
      values(head(items, 900), 2);
  EXPECT_LE(impel::get<0>(impel::set_intersection_by_key(par, left, right, left.data(), out, values)),
            out.end());
}

TEST(Merge, RefusesBadOutputs) {
  device_vector<float> keys{3, 2, 1, 0};
  const auto half = impel::first_n(keys.begin(), 2);
  EXPECT_REFUSED(impel::merge(par, keys, keys, device_vector<float>(7), std::greater{}), "too short");
  EXPECT_REFUSED(impel::merge(par, half, half, keys, std::greater{}), "overlaps");
}

#if IMPEL_DEVICE_IS_CUDA
TEST(Sets, AreAsynchronous) {
  for (const int size : {100, on_gpu ? 9'000'000 : 35'000}) {
    const device_vector<int> keys(tabulate(size, [](int64_t i) { return int(i); }));
    device_vector<int> out(size), values(size);
    expect_asynchronous(std::vector<int64_t>{size}, [&](auto policy, int64_t* count) {
      impel::set_intersection_by_key_into(policy, keys, count, keys, keys, out, values);
    });
  }
}
#endif

}  // namespace
