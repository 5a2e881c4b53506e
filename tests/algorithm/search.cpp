// Searches, counts, and the positions of extremes.
#include "cases.hpp"

namespace {

using namespace test;

template <class T>
void expect_first_hits() {
  for_each_sample(
      [&](sample s) {
        for (const int64_t first : {int64_t{0}, static_cast<int64_t>(s.seed % (s.size + 1)),
                                    std::max<int64_t>(s.size - 1, 0), s.size}) {
          shifted<T> in(
              tabulate(s.size, [&](int64_t i) { return T(i == first || (i > first && i % 7 == 0)); }),
              s.in_shift);
          EXPECT_EQ(impel::find(par, in, T{1}) - in.begin(), first);
        }
      },
      on_gpu ? 20'000'000 : 100'000);
}

TEST(Search, FindsTheFirstHit) {
  expect_first_hits<int8_t>();
  expect_first_hits<double>();
}

TEST(Search, ComparesNeighboursAndRanges) {
  for_each_sample([&](sample s) {
    auto items = tabulate(s.size, [](int64_t i) { return int(i / 3); });
    shifted<int> sorted(items, s.out_shift);
    const auto place = static_cast<int64_t>(s.seed % (s.size + 1));
    if (place < s.size) items[place] = -1;
    shifted<int> in(items, s.in_shift);
    EXPECT_TRUE(impel::is_sorted(par, sorted));
    EXPECT_EQ(impel::is_sorted_until(par, in) - in.begin(),
              std::ranges::is_sorted_until(items) - items.begin());
    EXPECT_EQ(impel::get<1>(impel::mismatch(par, in, sorted)), sorted.begin() + place);
    EXPECT_EQ(impel::equal(par, in, sorted), place == s.size);
    EXPECT_TRUE(impel::is_partitioned(par, sorted, below{40}));
    EXPECT_EQ(impel::is_partitioned(par, in, below{40}), std::ranges::is_partitioned(items, below{40}));
    EXPECT_EQ(impel::partition_point(par, sorted, below{40}) - sorted.begin(),
              std::min<int64_t>(s.size, 120));
  });
}

TEST(Search, AnswersYesOrNo) {
  const device_vector<int> items{3, 5, 8}, none;
  EXPECT_EQ(impel::find_if(par, items, below{0}), items.end());
  EXPECT_EQ(impel::find_if_not(par, items, below{5}), items.begin() + 1);
  EXPECT_TRUE(impel::all_of(par, items, below{9}) && impel::all_of(par, none, below{0}));
  EXPECT_FALSE(impel::all_of(par, items, below{8}) || impel::any_of(par, none, below{9}));
  EXPECT_TRUE(impel::any_of(par, items, below{4}) && impel::none_of(par, items, below{3}));
  EXPECT_FALSE(impel::equal(par, items, device_vector<int>{3, 5}));
  device_vector<int64_t> index(1);
  impel::find_if_into(par, items, index, below{0});
  EXPECT_EQ(index.to_host()[0], 3);
}

/// A truth value with a `&&` of its own, which makes one with a `bool` ambiguous.
struct verdict {
  bool holds;

  IMPEL_HOST_DEVICE verdict(bool given) : holds(given) {}
  IMPEL_HOST_DEVICE operator bool() const { return holds; }
  IMPEL_HOST_DEVICE verdict operator!() const { return !holds; }
  IMPEL_HOST_DEVICE verdict operator&&(const verdict& other) const { return holds && other.holds; }
};

TEST(Search, TakesAnyTypeOfTruthValue) {
  const int items[] = {3, 5, 8};
  EXPECT_TRUE(impel::is_partitioned(impel::seq, items, [](int x) { return verdict(x < 6); }));
  EXPECT_TRUE(impel::binary_search(impel::seq, items, 5, [](int a, int b) { return verdict(a < b); }));
}

TEST(Search, CountsAndLocatesExtremes) {
  for_each_sample([&](sample s) {
    const auto items = random_items<float>(s.size, s.seed);
    shifted<float> in(items, s.in_shift);
    EXPECT_EQ(impel::count(par, in, 7.f), std::ranges::count(items, 7.f));
    EXPECT_EQ(impel::count_if(par, in, below{7}), std::ranges::count_if(items, below{7}));
    EXPECT_EQ(impel::inner_product(par, in, in, 1.0),
              std::inner_product(items.begin(), items.end(), items.begin(), 1.0));
    const auto [least, greatest] = std::ranges::minmax_element(items);
    const auto [low, high] = impel::minmax_element(par, in);
    EXPECT_EQ(low - in.begin(), least - items.begin());
    EXPECT_EQ(high - in.begin(), greatest - items.begin());
    EXPECT_EQ(impel::min_element(par, in), low);
    EXPECT_EQ(impel::max_element(par, in, std::greater{}), low);
  });
}

}  // namespace
