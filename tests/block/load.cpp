#include <impel/block.hpp>
#include <support/kernels.hpp>
#include <support/types.hpp>

namespace {

using namespace impel;
using namespace test;

constexpr int capacity = 700;

/// Each thread writes out items that other threads loaded.
template <class T, class Input>
struct copy_through_tile {
  Input in;
  T* out;
  int first;
  int count;

  IMPEL_DEVICE void operator()(block::tile<T, capacity>& storage) const {
    const T* items = block::load<24>(storage, in, first, count);
    for (int i = count - 1 - simt::thread_rank(); i >= 0; i -= 24) out[i] = items[i];
  }
};

template <class T>
void expect_tiles(const std::vector<T>& values) {
  for (int shift = 0; shift < 16; ++shift) {
    for (const int count : {0, 1, 15, 16, 33, capacity}) {
      const std::vector<T> expected(values.begin(), values.begin() + count);
      shifted<T> in(expected, shift);
      device_vector<T> out(count, values.back());
      run_kernel<24, block::tile<T, capacity>>(
          copy_through_tile<T, const T*>{in.data(), out.data(), 0, count});
      ASSERT_TRUE(all_equal(out.to_host(), expected)) << "shift " << shift << ", count " << count;
    }
  }
}

TEST(BlockLoad, CopiesAnyCountAtAnyAlignment) {
  expect_tiles(random_items<uint8_t>(capacity));
  expect_tiles(random_items<int64_t>(capacity));
  expect_tiles(tabulate(capacity, stretch<uint8_t, 1>::numbered));
}

TEST(BlockLoad, ReadsAnyIterator) {
  device_vector<int64_t> out(100);
  run_kernel<24, block::tile<int64_t, capacity>>(
      copy_through_tile<int64_t, generated<times>>{{{3}}, out.data(), 5, 100});
  EXPECT_EQ(out.to_host(), tabulate(100, [](int64_t i) { return 3 * (i + 5); }));
}

}  // namespace
