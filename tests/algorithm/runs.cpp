// Scans and reductions of runs of keys, and scans of segments.
#include "cases.hpp"

namespace {

using namespace test;
namespace segments = impel::segments;

std::vector<int> offsets_of(const std::vector<int>& keys) {
  std::vector<int> offsets{0};
  for (int i = 1; i <= std::ssize(keys); ++i) {
    if (i == std::ssize(keys) || keys[i] != keys[i - 1]) offsets.push_back(i);
  }
  return offsets;
}

std::vector<int> keys_for(sample s) {
  return random_runs(s.size, 1 << (s.size > 10'000 ? 14 : s.seed % 4 * 3), s.seed);
}

/// `start` makes it an exclusive scan.
template <class T, class Op>
std::vector<T> scanned(std::vector<T> items, const std::vector<int>& offsets, Op op,
                       const T* start = nullptr) {
  for (size_t i = 1; i < offsets.size(); ++i) {
    const auto first = items.begin() + offsets[i - 1], last = items.begin() + offsets[i];
    start ? std::exclusive_scan(first, last, first, *start, op) : std::partial_sum(first, last, first, op);
  }
  return items;
}

TEST(ByKey, TakesItsCountFromMemory) {
  // Each count cuts a run short, so the keys alone would not end it.
  const auto keys = tabulate(20'000, [](int64_t i) { return int(i / 7); });
  const device_vector<int> in(keys), ones(20'000, 1);
  for (const int64_t given : {-1, 0, 1, 12, 8192, 19'998, 30'000}) {
    const int size = int(std::clamp<int64_t>(given, 0, 20'000)), runs = (size + 6) / 7;
    device_vector<int64_t> count{given}, found(1);
    device_vector<int> ranks(20'000, -1), heads(20'000, -1), totals(20'000, -1);
    impel::inclusive_scan_by_key(par, impel::counted(in, count), ones, ranks);
    impel::reduce_by_key_into(par, impel::counted(in, count), found, ones, heads, totals);
    const auto first = [](int number, auto item) {
      return tabulate(20'000, [&](int64_t i) { return i < number ? item(int(i)) : -1; });
    };
    EXPECT_EQ(found[0], runs);
    EXPECT_TRUE(all_equal(ranks.to_host(), first(size, [](int i) { return i % 7 + 1; })));
    EXPECT_TRUE(all_equal(heads.to_host(), first(runs, [](int i) { return i; })));
    EXPECT_TRUE(all_equal(totals.to_host(), first(runs, [&](int i) { return std::min(7, size - 7 * i); })));
    EXPECT_REFUSED(impel::reduce_by_key_into(par, impel::counted(in, count), count, ones, heads, totals),
                   "overlaps the count");
  }
}

TEST(ByKey, InclusiveScanOverItsKeys) {
  for_each_sample(
      [&](sample s) {
        const auto keys = keys_for(s), values = random_items<int>(s.size, s.seed);
        shifted<int> in(keys, s.in_shift);
        EXPECT_EQ(impel::inclusive_scan_by_key(par, in, shifted(values, s.out_shift), in), in.end());
        EXPECT_TRUE(all_equal(in.to_host(), scanned(values, offsets_of(keys), impel::plus{})));
      },
      150'000);
}

TEST(ByKey, ExclusiveScanKeepsTheOrder) {
  for_each_sample([&](sample s) {
    const auto keys = keys_for(s);
    const auto values = tabulate(s.size, matrix::numbered);
    const matrix start{2, 1, 1, 1};
    shifted<matrix> in(values, s.in_shift);
    impel::exclusive_scan_by_key(par, shifted(keys, s.out_shift), in, in, start, std::equal_to{},
                                 impel::multiplies{});
    EXPECT_TRUE(all_equal(in.to_host(), scanned(values, offsets_of(keys), impel::multiplies{}, &start)));
  });
}

TEST(ByKey, ReducesEncodesAndDecodes) {
  for_each_sample(
      [&](sample s) {
        const auto keys = keys_for(s), offsets = offsets_of(keys);
        const auto values = random_items<float>(s.size, s.seed),
                   sums = scanned(values, offsets, impel::plus{});
        const int64_t count = std::ssize(offsets) - 1;
        const auto heads = tabulate(count, [&](int64_t i) { return keys[offsets[i]]; });
        shifted<int> in(keys, s.in_shift), firsts(keys, s.out_shift), lengths(keys, 0),
            back(std::vector<int>(s.size), 1);
        shifted<float> totals(values, s.out_shift);

        ASSERT_EQ(impel::get<1>(impel::reduce_by_key(par, in, shifted(values, 0), firsts, totals)),
                  totals.begin() + count);
        EXPECT_TRUE(all_equal(head(firsts.to_host(), count), heads));
        EXPECT_TRUE(all_equal(head(totals.to_host(), count),
                              tabulate(count, [&](int64_t i) { return sums[offsets[i + 1] - 1]; })));

        impel::fill(par, firsts, -1);
        ASSERT_EQ(impel::get<0>(impel::run_length_encode(par, in, firsts, lengths)), firsts.begin() + count);
        EXPECT_TRUE(all_equal(head(lengths.to_host(), count),
                              tabulate(count, [&](int64_t i) { return offsets[i + 1] - offsets[i]; })));
        EXPECT_EQ(impel::run_length_decode(par, impel::first_n(firsts.begin(), count), lengths, back),
                  back.end());
        EXPECT_TRUE(all_equal(back.to_host(), keys));
      },
      150'000);
}

TEST(ByKey, DecodingChecksItsLengths) {
  const device_vector<int> values{7, 8, 9, 10};
  device_vector<int> out(5, -1);
  for (const auto& bad : {std::vector{1, -1, 2, 0}, {3, 0, 3, 0}, {INT32_MAX, INT32_MAX, 2, 1}})
    EXPECT_REFUSED(impel::run_length_decode(par, values, device_vector<int>(bad), out),
                   "negative, or the output is too short");
  EXPECT_EQ(out.to_host(), std::vector(5, -1));
  EXPECT_EQ(impel::run_length_decode(par, values, device_vector<int>{0, 3, 0, 1}, out), out.begin() + 4);
  EXPECT_EQ(out.to_host(), (std::vector{8, 8, 8, 10, -1}));
}

TEST(SegmentedScan, OfOneSize) {
  const int start = 5;
  for (const int size : {1, 3, 4, 5, 128, 1000, 8192, 20'001}) {
    const auto items = random_items<int>(30'000 / size * size + size, size);
    shifted<int> in(items, size % 4);
    impel::segmented_exclusive_scan(par, in, segments::fixed(size), in, start);
    const auto offsets = tabulate(std::ssize(items) / size + 1, [&](int64_t i) { return int(i * size); });
    EXPECT_TRUE(all_equal(in.to_host(), scanned(items, offsets, impel::plus{}, &start))) << size;
  }
}

template <class T>
void expect_listed_scans() {
  for_each_sample(
      [&](sample s) {
        // Some items belong to no segment, and there are stretches of empty segments.
        std::vector<int> offsets;
        std::mt19937_64 random(s.seed);
        for (const int offset : offsets_of(keys_for(s))) {
          const int inner = std::min(offset + 2, std::max(int(s.size) - 3, 0));
          offsets.insert(offsets.end(), random() % 500 == 0 ? 700 : 1 + random() % 4 / 3, inner);
        }
        const auto items = random_items<T>(s.size, s.seed);
        shifted<T> in(items, s.in_shift), out(items, s.out_shift);
        impel::segmented_scan(par, in, segments::offsets(device_vector<int>(offsets)), out);
        EXPECT_TRUE(all_equal(out.to_host(), scanned(items, offsets, impel::plus{})));
      },
      70'000);
}

TEST(SegmentedScan, ByOffsets) {
  expect_listed_scans<int8_t>();
  expect_listed_scans<float>();
}

TEST(SegmentedScan, OfFewSegmentsOnBothSidesOfWhatAWarpAndABlockTake) {
  const matrix start = matrix::numbered(77);
  for (const int longest : {0, 1, 64, 65, 512, 513, 2048, 2049}) {
    // The emulated device has a block for each of two segments.
    for (const auto& offsets : {std::vector{2, 2, 3, 3 + longest, 40 + longest, 41 + longest, 110 + longest},
                                {1, 1 + longest, 51 + longest}}) {
      const auto items = tabulate(offsets.back() + 3, matrix::numbered);
      const device_vector<int> bounds(offsets);
      shifted<matrix> in(items, 1);
      impel::segmented_exclusive_scan(par, in, segments::offsets(bounds), in, start, impel::multiplies{});
      EXPECT_TRUE(in.to_host() == scanned(items, offsets, impel::multiplies{}, &start)) << longest;
    }
  }
}

TEST(SegmentedScan, ByBoundsInAnyOrder) {
  const auto items = random_items<float>(30'000);
  const std::vector<int> begins{20'000, 5, 9, 100, 3}, ends{29'999, 9, 9, 19'000, 4};
  auto expected = items;
  for (size_t i = 0; i < begins.size(); ++i)
    expected = scanned(expected, {begins[i], ends[i]}, impel::plus{});
  device_vector<float> in(items);
  impel::segmented_scan(par, in, segments::bounds(device_vector<int>(begins), device_vector<int>(ends)), in);
  EXPECT_TRUE(all_equal(in.to_host(), expected));
}

TEST(SegmentedScan, RefusesBadSegments) {
  device_vector<float> in(20'000, 1), out(20'000);
  for (const auto& bad : {std::vector{0, 15'000, 10, 20'000}, {-1, 5}, {0, 20'001}, {0, INT32_MAX, 20'000}})
    EXPECT_THROW(impel::segmented_scan(par, in, segments::offsets(device_vector<int>(bad)), out),
                 std::invalid_argument);
  device_vector<float> few(10);
  for (const auto& bad : {std::vector{0, 7, 5, 10}, {-1, 5}, {0, 11}})
    EXPECT_THROW(impel::segmented_scan(par, few, segments::offsets(device_vector<int>(bad)), few),
                 std::invalid_argument);
  const device_vector<int> begins{0, 0}, ends{20'000, 20'000};
  EXPECT_THROW(impel::segmented_scan(par, in, segments::bounds(begins, ends), out), std::invalid_argument);
}

}  // namespace
