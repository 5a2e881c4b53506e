// Segmented sorts, against std::stable_sort of each segment.
#include <algorithm/segment_cases.hpp>
#include <algorithm/sort_cases.hpp>

namespace {

using namespace test;
namespace segments = impel::segments;

struct SegmentedSort : testing::TestWithParam<int> {
  const int size = GetParam();
};
auto sizes() { return testing::Values(few_pairs, int{several_tiles + 2000}); }
INSTANTIATE_TEST_SUITE_P(, SegmentedSort, sizes());

/// Places outside the segments keep their items.
std::vector<int> order_within(const std::vector<float>& keys, const std::vector<int>& begins,
                              const std::vector<int>& ends) {
  std::vector<int> order = iota(std::ssize(keys));
  for (size_t i = 0; i < begins.size(); ++i) {
    std::stable_sort(order.begin() + begins[i], order.begin() + ends[i],
                     [&](int a, int b) { return nan_last{}(keys[a], keys[b]); });
  }
  return order;
}

TEST_P(SegmentedSort, TakesAnyMixOfLengths) {
  const small_device device(62);
  size_t turn = 0;
  for (const auto& [name, offsets] : shapes_for(size)) {
    for (int round = 0; round < (emulated ? 1 : 4); ++round) {
      const key_pattern& pattern = key_patterns[turn++ * 5 % std::size(key_patterns)];
      const auto keys = keys_like<float>(pattern, size);
      shifted<float> found(keys, turn % 4);
      device_vector<int> values(iota(size));
      impel::segmented_sort_by_key(par, found, values, segments::offsets(device_vector<int>(offsets)));
      const auto order =
          order_within(keys, {offsets.begin(), offsets.end() - 1}, {offsets.begin() + 1, offsets.end()});
      ASSERT_TRUE(all_equal(values.to_host(), order)) << name << ", " << pattern.name;
      ASSERT_TRUE(all_same_bits(found.to_host(), gathered(keys, order))) << name;
    }
  }
}

void expect_indices_within_fixed_segments(const std::vector<float>& keys) {
  const small_device device(62);
  const auto size = static_cast<int>(keys.size());
  const device_vector<float> in(keys);
  for (const int length : {1, 3, 32, 100, 999, size / 2 - 1}) {
    const int count = size / length;
    const auto starts = [&](int skip) {
      return tabulate(count, [&](int64_t i) { return static_cast<int>(i + skip) * length; });
    };
    device_vector<int> found(size, -1);
    impel::segmented_argsort(par, in, segments::fixed(length, count), found);
    const auto order = order_within(keys, starts(0), starts(1));
    ASSERT_TRUE(
        all_equal(found.to_host(),
                  tabulate(size, [&](int64_t i) { return i < count * length ? order[i] % length : -1; })))
        << length;
  }
}

TEST_P(SegmentedSort, GivesIndicesWithinFixedSegments) {
  expect_indices_within_fixed_segments(keys_like<float>({"", key_kind::normal}, size));
  auto keys = around_zero(size);
  keys[size / 2] = NAN;
  expect_indices_within_fixed_segments(keys);
}

TEST_P(SegmentedSort, TakesShortSegmentsWhoseKeysCrowdOneCell) {
  const small_device device(70);
  const auto keys = tabulate(
      size, [](int64_t i) { return i % 50 == 0 ? 1e30f : 1e6f + static_cast<float>(scrambled(i) % 99); });
  // One in 200 is too long for neighbours to trade places.
  std::vector<int> offsets{0};
  while (offsets.back() < size - 100)
    offsets.push_back(offsets.back() + (offsets.size() % 200 == 9 ? 100 : 3));
  device_vector<float> found(keys);
  device_vector<int> values(iota(size));
  impel::segmented_sort_by_key(par, found, values, segments::offsets(device_vector<int>(offsets)));
  EXPECT_EQ(values.to_host(),
            order_within(keys, {offsets.begin(), offsets.end() - 1}, {offsets.begin() + 1, offsets.end()}));
}

struct Bounds : SegmentedSort {
  const small_device device{70};
  const std::vector<float> keys = keys_like<float>({"", key_kind::small, 9}, size);
  const std::vector<record> items = records_of(keys);
  device_vector<record> found{items};
  device_vector<int> strayed = device_vector<int>(1);

  void sort(const std::vector<int>& begins, const std::vector<int>& ends) {
    impel::segmented_stable_sort(par, found,
                                 segments::bounds(device_vector<int>(begins), device_vector<int>(ends)),
                                 by_key{strayed.data()});
  }
};

INSTANTIATE_TEST_SUITE_P(, Bounds, sizes());

TEST_P(Bounds, MayLeaveGapsAndComeInAnyOrder) {
  std::mt19937 random(1);
  for (const auto& [name, offsets] : shapes_for(size)) {
    std::vector<int> begins(offsets.begin(), offsets.end() - 1), ends(offsets.begin() + 1, offsets.end());
    const bool shuffles = random() % 2 == 0;
    for (size_t i = 0; i < begins.size(); ++i) {
      begins[i] = std::min<int>(begins[i] + (random() % 9 == 0), ends[i]);
      const size_t other = shuffles ? random() % (i + 1) : i;
      std::swap(begins[i], begins[other]), std::swap(ends[i], ends[other]);
    }
    found = items;
    sort(begins, ends);
    ASSERT_TRUE(all_same_bits(found.to_host(), gathered(items, order_within(keys, begins, ends)))) << name;
  }
  EXPECT_EQ(strayed[0], 0);
}

struct checked_key {
  int* strayed;

  IMPEL_HOST_DEVICE float operator()(const record& item) const {
    if (item.check != ~item.index) *strayed = 1;
    return item.key;
  }
};

TEST_P(Bounds, KeepTheProjectionFromWhatLiesBetween) {
  std::vector<record> given = items;
  for (const int between : {0, 40, 41, size - 1}) given[between].check = given[between].index;
  found = given;
  const device_vector<int> begins{42, 1}, ends{size - 1, 40};
  impel::segmented_stable_sort(par, found, segments::bounds(begins, ends),
                               impel::by{checked_key{strayed.data()}});
  EXPECT_TRUE(all_same_bits(found.to_host(), gathered(given, order_within(keys, {1, 42}, {40, size - 1}))));
  EXPECT_EQ(strayed[0], 0);
}

TEST_P(Bounds, ThatAreBadOrOverlapAreRefusedUntouched) {
  EXPECT_REFUSED(sort({0, 50}, {40, size + 1}), "impel::segmented_stable_sort: a segment");
  EXPECT_REFUSED(sort({0, 50}, {40, 45}), "a segment");
  EXPECT_REFUSED(sort({-1}, {40}), "a segment");
  EXPECT_REFUSED(sort({100, 0, 39}, {200, 40, 60}), "overlaps");
  EXPECT_REFUSED(sort({size - 1, 0}, {size, size}), "overlaps");
  EXPECT_TRUE(all_same_bits(found.to_host(), items));
  sort({}, {});
  sort({30, 35, 0}, {60, 35, 30});
  EXPECT_TRUE(all_same_bits(found.to_host(), gathered(items, order_within(keys, {0, 30}, {30, 60}))));
}

TEST_P(SegmentedSort, RefusesOffsetsThatFallUntouched) {
  const auto keys = keys_like<float>(key_patterns[0], size);
  device_vector<float> found(keys);
  device_vector<int> values(size);
  EXPECT_REFUSED(
      impel::segmented_sort_by_key(par, found, values, segments::offsets(device_vector<int>{0, 50, 40, 100})),
      "a segment");
  EXPECT_EQ(found.to_host(), keys);
}

TEST_P(SegmentedSort, LeavesWhatIsNotCountedAsItIs) {
  const small_device device(62);
  const auto keys = keys_like<float>({"", key_kind::normal}, size);
  for (const int64_t given : {-3, 0, 1, 700, size - 1, size + 9}) {
    device_vector<float> found(keys);
    device_vector<int> values(iota(size));
    impel::sort_by_key(par, impel::counted(found, device_vector<int64_t>{given}), values);
    const auto order = order_within(keys, {0}, {int(std::clamp<int64_t>(given, 0, size))});
    ASSERT_TRUE(all_equal(values.to_host(), order)) << given;
    ASSERT_TRUE(all_same_bits(found.to_host(), gathered(keys, order))) << given;
  }
}

#if IMPEL_DEVICE_IS_CUDA
TEST_P(SegmentedSort, IsAsynchronous) {
  const auto keys = keys_like<float>(key_patterns[0], size);
  const device_vector<float> in(keys);
  const device_vector<int> values(iota(size)), offsets{0, 5, 5, 100, size};
  device_vector<float> out(size);
  expect_asynchronous(
      order_within(keys, {0, 5, 100}, {5, 100, size}),
      [&](auto policy, int* order) {
        impel::segmented_sort_by_key_copy(policy, in, values, segments::offsets(offsets), out, order);
      },
      sort_scratch_bytes);
}
#endif

}  // namespace
