// Offsets at the limits of their types. Only the items near them exist, so no test needs much memory.
#include <impel/reduce.hpp>
#include <numeric>
#include <support/data.hpp>

namespace {

using namespace test;
using impel::device_vector;
using impel::par;
namespace segments = impel::segments;

constexpr int size = 30'000;

/// The segments run from `first` up to `first + size`.
template <class Offset>
void expect_sums_from(int64_t first) {
  const auto items = random_items<uint8_t>(size);
  const device_vector<uint8_t> near(items);
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const auto* input = reinterpret_cast<const uint8_t*>(reinterpret_cast<uintptr_t>(near.data()) - first);
  for (const int64_t count : {2, 1000}) {
    const auto cut = [&](int64_t i) { return i * i * size / (count * count); };
    const device_vector<Offset> offsets(
        tabulate(count + 1, [&](int64_t i) { return Offset(first + cut(i)); }));
    const device_vector<Offset> begins(tabulate(count, [&](int64_t i) { return Offset(first + cut(i)); })),
        ends(tabulate(count, [&](int64_t i) { return Offset(first + cut(std::min(i + 2, count))); }));
    const auto sums = [&](int64_t span) {
      return tabulate(count, [&](int64_t i) {
        return std::accumulate(items.begin() + cut(i), items.begin() + cut(std::min(i + span, count)), 0);
      });
    };
    device_vector<int> out(count);
    impel::segmented_reduce(par, input, segments::offsets(offsets), out);
    EXPECT_EQ(out.to_host(), sums(1)) << count << " offsets from " << first;
    impel::segmented_reduce(par, input, segments::bounds(begins, ends), out);
    EXPECT_EQ(out.to_host(), sums(2)) << count << " bounds from " << first;
  }
}

TEST(FarOffsets, Of32Bits) {
  expect_sums_from<int32_t>(INT32_MAX - size);
  expect_sums_from<uint32_t>(INT32_MAX - size / 2);
  expect_sums_from<uint32_t>(UINT32_MAX - size);
}

TEST(FarOffsets, Of64Bits) {
  for (const int bits : {31, 32, 40}) expect_sums_from<uint64_t>((int64_t{1} << bits) - size / 2);
}

TEST(FarOffsets, ThatOnlyLookGoodIn32BitsAreRefused) {
  const device_vector<uint8_t> items(1'000'000, 1);
  device_vector<int> out(3);
  for (const uint64_t bad : {(uint64_t{1} << 32) + 500, uint64_t{INT64_MAX}, uint64_t{1} << 63, UINT64_MAX}) {
    const device_vector<uint64_t> offsets{0, 100, bad, 1000};
    EXPECT_REFUSED(impel::segmented_reduce(par, items, segments::offsets(offsets), out), "a segment") << bad;
  }
}

}  // namespace
