// Empty and bad descriptions of segments.
#include <algorithm/segment_cases.hpp>

namespace {

using namespace test;
using impel::device_vector;
using impel::par;
namespace segments = impel::segments;

TEST(SegmentErrors, NoSegmentsWriteNothing) {
  const device_vector<float> items(8, 1.f), none;
  device_vector<float> out(2, -1.f);
  impel::segmented_reduce(par, none, segments::fixed(4), out);
  impel::segmented_reduce(par, items, segments::offsets(device_vector<int>{}), out);
  impel::segmented_reduce(par, items, segments::offsets(device_vector<int>{3}), out);
  EXPECT_EQ(out.to_host(), (std::vector{-1.f, -1.f}));
  impel::segmented_reduce(par, none, segments::fixed(0, 2), out, 7.f);
  EXPECT_EQ(out.to_host(), (std::vector{7.f, 7.f}));
}

TEST(SegmentErrors, WhatTheHostCanSeeIsRefusedUntouched) {
  device_vector<float> items(12, 1.f), out(3, -1.f);
  const device_vector<int> two(2), three(3);
  EXPECT_REFUSED(impel::segmented_reduce(par, items, segments::fixed(0), out), "must be positive");
  EXPECT_REFUSED(impel::segmented_reduce(par, items, segments::fixed(5), out), "not a multiple");
  EXPECT_REFUSED(impel::segmented_reduce(par, items, segments::fixed(5, 3), out), "pass the end");
  EXPECT_REFUSED(impel::segmented_reduce(par, items, segments::fixed(2, -1), out), "negative");
  EXPECT_REFUSED(impel::segmented_reduce(par, items, segments::fixed(3), out), "too short");
  EXPECT_REFUSED(impel::segmented_reduce(par, items.begin(), segments::fixed(4), out), "has no length");
  EXPECT_REFUSED(impel::segmented_reduce(par, items, segments::fixed(4), items.begin() + 9), "overlaps");
  EXPECT_REFUSED(segments::bounds(two, three), "as many ends as begins");
  EXPECT_EQ(out.to_host(), std::vector(3, -1.f));
  EXPECT_EQ(items.to_host(), std::vector(12, 1.f));
}

/// Good offsets with one kind of fault each.
std::vector<std::vector<int>> bad_offsets(int size, int count) {
  const auto good = tabulate(count + 1, [&](int64_t i) { return static_cast<int>(i * size / count); });
  std::vector<std::vector<int>> cases;
  for (const int at : {0, 1, count / 2, count - 1, count}) {
    for (const int value : {-1, INT_MIN, size + 1, INT_MAX}) cases.emplace_back(good)[at] = value;
  }
  cases.emplace_back(good)[count / 2] = good[count / 2 - 1] - 1;
  cases.emplace_back(good.rbegin(), good.rend());
  std::vector<int>& shuffled = cases.emplace_back(good);
  std::shuffle(shuffled.begin() + 1, shuffled.end() - 1, std::mt19937(1));
  return cases;
}

TEST(SegmentErrors, BadOffsetsThrowAndNeverStray) {
  for (const auto& [size, count] : {std::pair{100, 10}, {40'000, 10}, {40'000, 3'000}}) {
    const device_vector<float> items(size, 1.f);
    device_vector<float> out(count);
    for (const std::vector<int>& bad : bad_offsets(size, count)) {
      const device_vector<int> offsets(bad), begins(std::vector(bad.begin(), bad.end() - 1)),
          ends(std::vector(bad.begin() + 1, bad.end()));
      EXPECT_REFUSED(impel::segmented_reduce(par, items, segments::offsets(offsets), out),
                     "impel::segmented_reduce: a segment");
      EXPECT_REFUSED(impel::segmented_reduce(par, items, segments::bounds(begins, ends), out),
                     "impel::segmented_reduce: a segment");
    }
    impel::segmented_reduce(par, items, segments::offsets(device_vector<int>{0, size}), out);
    EXPECT_EQ(out.to_host()[0], size);
  }
}

}  // namespace
