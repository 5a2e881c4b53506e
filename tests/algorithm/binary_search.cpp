// Binary searches, against the standard's.
#include "sorted_cases.hpp"

namespace {

using namespace test;

template <class T, class Less = std::less<>>
void expect_ranges(const std::vector<T>& items, const std::vector<T>& needles, Less less = {}) {
  SCOPED_TRACE(testing::Message() << needles.size() << " needles in " << items.size() << " items");
  shifted<T> sorted(items, items.size() % 3), wanted(needles, 1);
  shifted<int> begins(std::vector<int>(needles.size()), 0), ends(std::vector<int>(needles.size()), 3);
  EXPECT_EQ(impel::get<1>(impel::equal_range(par, sorted, wanted, begins, ends, less)), ends.end());
  const auto each = [&](auto search) {
    return tabulate(needles.size(),
                    [&](int64_t i) { return int(search(items, needles[i], less) - items.begin()); });
  };
  EXPECT_TRUE(all_equal(begins.to_host(), each(std::ranges::lower_bound)));
  EXPECT_TRUE(all_equal(ends.to_host(), each(std::ranges::upper_bound)));
}

/// Enough for an index.
constexpr int64_t many_needles = on_gpu ? 6'000'000 : 33'000;

TEST(BinarySearch, FindsNeedlesInAnyOrder) {
  std::mt19937_64 random(5);
  for (const int size : {0, 1, 2, 100, 4095, 4096, 4097, 65'536, on_gpu ? 17'000'001 : 70'001}) {
    const auto items = sorted_items<int>(size, size / 2 + 1, size);
    for (const int64_t count : {int64_t{0}, int64_t{1}, int64_t{700}, size > 65'536 ? many_needles : 3000})
      expect_ranges(items, tabulate(count, [&](int64_t) { return int(random() % (size / 2 + 9)) - 4; }));
  }
}

TEST(BinarySearch, IndexesItemsOfOtherSizes) {
  std::mt19937_64 random(6);
  const auto expect_indexed = [&]<class T>(T) {
    expect_ranges(sorted_items<T>(70'003, 20'000, 1),
                  tabulate(many_needles, [&](int64_t) { return T(random() % 21'000); }));
  };
  expect_indexed(short{}), expect_indexed(double{});
}

TEST(BinarySearch, FindsNeedlesInOrderAndNearlySo) {
  auto needles = sorted_items<double>(many_needles, 90'000, 2);
  for (size_t i = 7; i < needles.size(); i += 501) needles[i] -= double(i % 5 * 20);
  auto items = sorted_items<double>(100'000, 80'000, 3);
  std::ranges::reverse(items), std::ranges::reverse(needles);
  expect_ranges(items, needles, std::greater{});
}

TEST(BinarySearch, MergesNeedlesThatAreKnownToBeInOrder) {
  for_each_sample([](sample s) {
    const auto items = sorted_items<int>(s.size, 900, s.seed),
               needles = sorted_items<int>(s.seed % 3000, 1000, 1);
    shifted<int> sorted(items, s.in_shift), wanted(needles, s.out_shift), low(needles, 0), high(needles, 1);
    impel::lower_bound(par, sorted, impel::presorted(wanted), low);
    impel::upper_bound(par, sorted, impel::presorted(wanted), high);
    impel::lower_bound(par, sorted, impel::presorted(wanted), wanted);
    const auto each = [&](auto search) {
      return tabulate(needles.size(),
                      [&](int64_t i) { return int(search(items, needles[i]) - items.begin()); });
    };
    EXPECT_TRUE(all_equal(low.to_host(), each(std::ranges::lower_bound)));
    EXPECT_TRUE(all_equal(high.to_host(), each(std::ranges::upper_bound)));
    EXPECT_TRUE(all_equal(wanted.to_host(), low.to_host()));
  });
}

/// It takes its arguments only in the order that `upper_bound` needs.
struct before_item {
  IMPEL_HOST_DEVICE bool operator()(float needle, const matrix& item) const { return needle < float(item.a); }
};

TEST(BinarySearch, TakesNeedlesOfAnotherType) {
  const device_vector<matrix> items(tabulate(50, [](int64_t i) { return matrix{uint32_t(i), 0, 0, 0}; }));
  device_vector<float> needles{-1, 7, 7.5, 99};
  impel::upper_bound(par, items, needles, needles, before_item{});
  EXPECT_EQ(needles.to_host(), (std::vector<float>{0, 8, 8, 50}));
}

TEST(BinarySearch, FindsOneValue) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  device_vector<float> items{1, 2, 2, 5, nan, -nan};
  EXPECT_EQ(impel::lower_bound(par, items, nan), items.begin() + 4);
  EXPECT_EQ(impel::upper_bound(par, items.begin(), items.end(), 2.f), items.begin() + 3);
  EXPECT_EQ(impel::equal_range(par, items, 2.f), impel::tuple(items.begin() + 1, items.begin() + 3));
  EXPECT_TRUE(impel::binary_search(par, items, 5.f));
  EXPECT_FALSE(impel::binary_search(par, items, 6.f) ||
               impel::binary_search(par, device_vector<float>(), 6.f));
  const auto far = impel::counting(int64_t{0}, impel::detail::max_items);
  EXPECT_EQ(impel::lower_bound(par, far, impel::detail::max_items - 2), far.end() - 2);
  device_vector<int> sorted{1, 2};
  EXPECT_REFUSED(
      impel::equal_range(par, sorted, device_vector<int>(2), sorted, device_vector<int>(2), std::less{}),
      "overlaps");
}

TEST(BinarySearch, FindsNeedlesWithinSegments) {
  std::mt19937_64 random(7);
  const std::vector<int> offsets{3, 3, 4, 900, 900, 20'000, 20'017};
  auto items = tabulate(20'020, [&](int64_t) { return int(random() % 500); });
  for (size_t i = 1; i < offsets.size(); ++i) std::sort(&items[offsets[i - 1]], &items[offsets[i]]);
  const device_vector<int> sorted(items), listed(offsets);
  for (const int each : {0, 1, 333}) {
    const auto needles = tabulate(6 * each, [&](int64_t) { return int(random() % 510) - 5; });
    shifted<int> wanted(needles, 1), high(needles, 3);
    impel::segmented_upper_bound(par, sorted, impel::segments::offsets(listed), wanted, high);
    impel::segmented_lower_bound(par, sorted, impel::segments::offsets(listed), wanted, wanted);
    const auto within = [&](auto search) {
      return tabulate(needles.size(), [&](int64_t i) {
        int* first = &items[offsets[i / each]];
        return int(search(first, &items[offsets[i / each + 1]], needles[i]) - first);
      });
    };
    EXPECT_TRUE(all_equal(wanted.to_host(), within(std::ranges::lower_bound)));
    EXPECT_TRUE(all_equal(high.to_host(), within(std::ranges::upper_bound)));
  }
}

TEST(BinarySearch, TakesSegmentsOfAnyLength) {
  for (const int64_t length : {(int64_t{1} << 31) - 1, int64_t{1} << 31, (int64_t{1} << 32) + 5}) {
    const device_vector<int64_t> needles{-1, length - 1, length + 7, 3 * length};
    device_vector<int64_t> found(4);
    impel::segmented_lower_bound(par, impel::counting(int64_t{0}, 2 * length), impel::segments::fixed(length),
                                 needles, found);
    EXPECT_EQ(found.to_host(), (std::vector<int64_t>{0, length - 1, 7, length}));
  }
}

TEST(BinarySearch, RefusesBadSegmentsAndUnequalShares) {
  device_vector<int> sorted{1, 2, 3, 4}, needles(2), out(2);
  const auto search = [&](std::initializer_list<int> offsets, device_vector<int>& to) {
    impel::segmented_lower_bound(par, sorted, impel::segments::offsets(device_vector<int>(offsets)), needles,
                                 to);
  };
  EXPECT_REFUSED(search({0, 2, 5}, out), "impel::segmented_lower_bound: a segment");
  EXPECT_REFUSED(search({-1, 2}, out), "a segment");
  EXPECT_REFUSED(search({0, 3, 2}, out), "a segment");
  EXPECT_REFUSED(search({0, 1, 2, 4}, out), "the same number");
  EXPECT_REFUSED(search({0}, out), "the same number");
  EXPECT_REFUSED(search({0, 4}, sorted), "overlaps");
}

#if IMPEL_DEVICE_IS_CUDA
TEST(BinarySearch, IsAsynchronousWithinSegments) {
  const device_vector<int> items{1, 3, 5, 2, 2, 8}, offsets{0, 3, 6}, needles{3, 9, 2, 3};
  expect_asynchronous(std::vector{1, 3, 0, 2}, [&](auto policy, int* out) {
    impel::segmented_lower_bound(policy, items, impel::segments::offsets(offsets), needles, out);
  });
}

TEST(BinarySearch, IsAsynchronous) {
  const device_vector<int> items(tabulate(70'000, [](int64_t i) { return int(i); }));
  for (const int64_t count : {int64_t{5}, on_gpu ? many_needles : 300}) {
    const auto needles = tabulate(count, [](int64_t i) { return int(i * 7919 % 70'000); });
    const device_vector<int> wanted(needles);
    device_vector<int> ends(count);
    expect_asynchronous(needles, [&](auto policy, int* out) {
      impel::equal_range(policy, items, wanted, out, ends, std::less{});
    });
  }
}
#endif

}  // namespace
