// Inputs and outputs of different widths at every alignment. It is also built with -G, where nvcc merges no
// loads.
#include <impel/reduce.hpp>
#include <numeric>
#include <support/data.hpp>

namespace {

using namespace test;
using impel::par;
namespace segments = impel::segments;

TEST(Alignment, InputAndOutputShiftIndependently) {
  constexpr int size = 5 * 1'111;
  const auto items = random_items<uint8_t>(size);
  for (const int length : {5, size}) {
    const int count = size / length;
    const impel::device_vector<int> offsets(tabulate(count + 1, [&](int64_t i) { return int(i * length); }));
    const auto expected = tabulate(count, [&](int64_t i) {
      return uint16_t(std::accumulate(&items[i * length], &items[i * length] + length, 0));
    });
    for (int shifts = 0; shifts < 256; shifts += on_gpu ? 1 : 15) {
      shifted<uint8_t> input(items, shifts % 16);
      shifted<uint16_t> by_size(std::vector<uint16_t>(count), shifts / 16),
          by_offsets(std::vector<uint16_t>(count), shifts / 16);
      impel::segmented_reduce(par, input, segments::fixed(length), by_size);
      impel::segmented_reduce(par, input.data(), segments::offsets(offsets), by_offsets);
      ASSERT_EQ(by_size.to_host(), expected) << shifts;
      ASSERT_EQ(by_offsets.to_host(), expected) << shifts;
    }
  }
}

TEST(Alignment, ASumMayOverwriteOneOfItsItems) {
  for (const int at : {0, 100'000, 199'999}) {
    impel::device_vector<uint8_t> items(200'000, 1);
    impel::reduce_into(par, items, items.begin() + at, 0, impel::plus<uint16_t>{});
    EXPECT_EQ(items.to_host()[at], 200'000 % 256);
  }
}

}  // namespace
