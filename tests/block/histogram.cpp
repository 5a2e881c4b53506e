// Histograms of the items that a block holds.
#include <impel/block.hpp>
#include <support/kernels.hpp>

namespace {

struct count_tile {
  static constexpr int threads = 70, bins = 100;
  struct shared {
    uint32_t counts[bins];
  };

  uint32_t* out;

  IMPEL_DEVICE void operator()(shared& storage) const {
    const int thread = impel::simt::thread_index();
    const int items[] = {thread, 2 * thread - 5, 7};
    impel::block::histogram<threads>(storage.counts, items);
    impel::block::add_to_histogram(storage.counts, items, [](int item) { return item == 7 ? 99 : -1; });
    impel::simt::sync_block();
    for (int i = thread; i < bins; i += threads) out[i] = storage.counts[i];
  }
};

TEST(BlockHistogram, CountsTheItemsInRange) {
  impel::device_vector<uint32_t> counts(100);
  test::run_kernel<70, count_tile::shared>(count_tile{counts.data()});
  EXPECT_EQ(counts.to_host(), test::tabulate(100, [](int64_t bin) {
              return uint32_t((bin < 70) + bin % 2 + 70 * (bin == 7) + 72 * (bin == 99));
            }));
}

}  // namespace
