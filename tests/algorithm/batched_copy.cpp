// Batched copies of buffers of any sizes and alignments.
#include "sorted_cases.hpp"

namespace {

using namespace test;

/// Buffers lie apart in both arrays, and the last ends with them. `start_of(pointer)` gives a source's
/// iterator.
template <class T, class Pointer, class StartOf>
void expect_copies(const std::vector<int>& sizes, StartOf start_of) {
  std::mt19937_64 random(sizes.size());
  std::vector<std::array<int64_t, 2>> starts;
  int64_t read = 0, written = 0;
  for (const int size : sizes) {
    starts.push_back({read += random() % 17, written += random() % 3 * (random() % 9)});
    read += size, written += size;
  }
  const auto items = random_items<T>(read);
  std::vector<T> expected(written, 77);
  shifted<T> in(items, 0), out(expected, 0);
  for (size_t i = 0; i < sizes.size(); ++i)
    std::copy_n(items.begin() + starts[i][0], sizes[i], expected.begin() + starts[i][1]);
  const auto sources = tabulate(sizes.size(), [&](int64_t i) { return start_of(in.data() + starts[i][0]); });
  const auto destinations =
      tabulate(sizes.size(), [&](int64_t i) -> Pointer { return out.data() + starts[i][1]; });
  impel::batched_copy(par, device_vector<typename decltype(sources)::value_type>(sources),
                      device_vector<Pointer>(destinations), device_vector<int>(sizes));
  EXPECT_TRUE(all_equal(out.to_host(), expected)) << sizes.size() << " buffers";
}

std::vector<std::vector<int>> batches() {
  std::mt19937_64 random(8);
  const int scale = on_gpu ? 300 : 1;
  return {{},
          {0},
          {1},
          {600'001 * scale},
          std::vector(500, 0),
          tabulate(2000 * scale, [&](int64_t) { return int(random() % 9); }),
          tabulate(70, [](int64_t i) { return int(490 + i); }),
          tabulate(200 * scale, [&](int64_t) { return int(random() % 8000 >> random() % 13); })};
}

TEST(BatchedCopy, MovesBytes) {
  for (const auto& sizes : batches())
    expect_copies<uint8_t, void*>(sizes, [](const void* from) { return from; });
}

TEST(BatchedCopy, CountsItemsOfTypedBuffers) {
  expect_copies<int, int*>(batches().back(), [](int* from) { return impel::device_ptr<int>(from); });
  for (const auto& sizes : batches())
    expect_copies<short, short*>(sizes, [](short* from) { return impel::strided_iterator(from, 1); });
}

TEST(BatchedCopy, RefusesNegativeSizesBeforeItCopies) {
  device_vector<int> items{1, 2};
  int* const first = impel::detail::lower(items);
  const device_vector<const void*> sources(2, first);
  const device_vector<void*> destinations(2, first + 1);
  EXPECT_REFUSED(impel::batched_copy(par, sources, destinations, device_vector<int>{4, -1}), "negative");
  EXPECT_EQ(items.to_host()[1], 2);
}

#if IMPEL_DEVICE_IS_CUDA
TEST(BatchedCopy, IsAsynchronous) {
  const device_vector<int> items{5, 6, 7}, sizes{12};
  const device_vector<const void*> sources(1, impel::detail::lower(items));
  expect_asynchronous(items.to_host(), [&](auto policy, int* out) {
    impel::batched_copy(policy, sources, impel::constant_iterator<void*>(out), sizes);
  });
}
#endif

}  // namespace
