// cub::BlockHistogram.
#include <compat/cub_block/harness.hpp>
#include <cub/block/block_histogram.cuh>

namespace {

using namespace cub_test;

template <class Count, cub::BlockHistogramAlgorithm Algorithm>
struct histograms {
  using counter = cub::BlockHistogram<unsigned char, 16, 3, 100, Algorithm, 4>;
  using shared = typename counter::TempStorage;
  unsigned char samples[384];
  Count of_first_tile[100], of_both_tiles[100];

  IMPEL_DEVICE void operator()(shared& storage, int t) {
    counter block(storage);
    block.InitHistogram(of_both_tiles);
    for (int first = 0; first < 384; first += 192) {
      unsigned char items[3] = {samples[first + t], samples[first + 64 + t], samples[first + 128 + t]};
      sync_threads();
      block.Composite(items, of_both_tiles);
      sync_threads();
      if (first == 0) block.Histogram(items, of_first_tile);
    }
  }
};

template <class Count, cub::BlockHistogramAlgorithm Algorithm>
void expect_histograms() {
  histograms<Count, Algorithm> c{};
  randomize(c.samples, 0, 100);
  randomize(c.of_first_tile, 1, 9);
  randomize(c.of_both_tiles, 1, 9);
  run_block<16, 4>(c);
  EXPECT_ITEMS(c.of_first_tile, std::count(c.samples, c.samples + 192, i));
  EXPECT_ITEMS(c.of_both_tiles, std::count(c.samples, c.samples + 384, i));
}

TEST(BlockHistogram, StartsAnewOrAdds) {
  expect_histograms<unsigned short, cub::BLOCK_HISTO_SORT>();
  expect_histograms<int, cub::BLOCK_HISTO_ATOMIC>();
}

}  // namespace
