// Counts and byte offsets on both sides of 2^31 and 2^32.
#include <impel/impel.hpp>
#include <support/data.hpp>
#include <support/types.hpp>

namespace {

using namespace test;
using impel::device_vector;
using impel::par;
namespace segments = impel::segments;

constexpr int64_t two_31 = int64_t{1} << 31;
constexpr int64_t two_32 = int64_t{1} << 32;

TEST(HugeCount, OfItemsWithNoMemory) {
  const generated<always<uint8_t>> ones{{1}};
  EXPECT_EQ(impel::reduce(par, ones, ones + two_32 + 1, int64_t{0}), 4'294'967'297);
  device_vector<int64_t> sums(2);
  impel::segmented_reduce(par, ones, segments::fixed(two_31 + 1, 2), sums);
  EXPECT_EQ(sums.to_host(), std::vector(2, two_31 + 1));
}

struct peak_at {
  int64_t place;
  IMPEL_HOST_DEVICE int8_t operator()(int64_t i) const { return static_cast<int8_t>(i == place); }
};

TEST(HugeCount, AnIndexBeyond32Bits) {
  const generated<peak_at> items{{two_32 + 5}};
  EXPECT_EQ(impel::argmax(par, items, items + two_32 + 9).index, two_32 + 5);
  EXPECT_EQ(impel::find(par, items, items + two_32 + 9, 1) - items, two_32 + 5);
}

#ifdef __CUDACC__

/// Byte `i` is `1 + i / stair`, so that an offset which wraps finds another value.
constexpr int64_t stair = 1 << 28;
constexpr int64_t all_bytes = two_32 + (1 << 20);

IMPEL_HOST_DEVICE int64_t sum_before(int64_t end) {
  const int64_t whole = end / stair;
  return stair * whole * (whole + 1) / 2 + (whole + 1) * (end % stair);
}

struct HugeMemory : testing::Test {
  device_vector<uint8_t> bytes;

  void SetUp() override {
    size_t free = 0, total = 0;
    ASSERT_EQ(cudaMemGetInfo(&free, &total), cudaSuccess);
    if (free < size_t{9} << 30) GTEST_SKIP() << "needs 9 GiB of device memory";
    bytes = device_vector<uint8_t>(all_bytes);
    for (int64_t at = 0; at < all_bytes; at += stair) {
      ASSERT_EQ(cudaMemset(bytes.data() + at, int(1 + at / stair), std::min(stair, all_bytes - at)),
                cudaSuccess);
    }
  }

  template <class T>
  void expect_sums() {
    const auto* items = reinterpret_cast<const T*>(bytes.data());
    const uint64_t in_each_byte = T(~T{0}) / 255;
    for (const int64_t edge : {two_31, two_32}) {
      for (const int64_t more : {-1, 0, 1, 100'001}) {
        const int64_t count = edge / int{sizeof(T)} + more;
        EXPECT_EQ(impel::reduce(par, items, items + count, uint64_t{0}),
                  sum_before(count * int{sizeof(T)}) / sizeof(T) * in_each_byte)
            << count << " items of " << sizeof(T) << " bytes";
      }
    }
  }
};

TEST_F(HugeMemory, SumsOfEachWidth) {
  expect_sums<uint8_t>();
  expect_sums<uint16_t>();
  expect_sums<uint32_t>();
  expect_sums<uint64_t>();
}

TEST_F(HugeMemory, TheFirstOfTheGreatest) { EXPECT_EQ(impel::argmax(par, bytes).index, two_32); }

/// Whether the sum of a segment of `size` items is wrong, modulo 256.
struct wrong_sum {
  const uint8_t* sums;
  int64_t size;

  IMPEL_HOST_DEVICE int64_t operator()(int64_t i) const {
    return sums[i] != uint8_t(sum_before((i + 1) * size) - sum_before(i * size));
  }
};

TEST_F(HugeMemory, SegmentsOfOneSize) {
  device_vector<uint8_t> sums(all_bytes);
  for (const int64_t size : {1, 3, 1001, 70'001}) {
    const int64_t count = all_bytes / size;
    const generated<wrong_sum> wrong{{sums.data(), size}};
    ASSERT_EQ(cudaMemset(sums.data(), 0, count), cudaSuccess);
    impel::segmented_reduce(par, bytes, segments::fixed(size, count), sums);
    EXPECT_EQ(impel::reduce(par, wrong, wrong + count), 0) << "fixed at " << size;

    ASSERT_EQ(cudaMemset(sums.data(), 0, count), cudaSuccess);
    const generated<times> first{{size}};
    const impel::detail::iterator_range<generated<times>> offsets{first, first + (count + 1)};
    impel::segmented_reduce(par, bytes, segments::offsets(offsets), sums);
    EXPECT_EQ(impel::reduce(par, wrong, wrong + count), 0) << "listed at " << size;
  }
}

struct differs_from_scan {
  const uint8_t* sums;
  IMPEL_HOST_DEVICE int64_t operator()(int64_t i) const { return sums[i] != uint8_t(sum_before(i + 1)); }
};

TEST_F(HugeMemory, OnePassAlgorithms) {
  device_vector<uint8_t> out(all_bytes);
  impel::inclusive_scan(par, bytes, out);
  const generated<differs_from_scan> wrong{{out.data()}};
  EXPECT_EQ(impel::reduce(par, wrong, wrong + all_bytes), 0);

  device_vector<int64_t> lengths(17);
  impel::run_length_encode(par, bytes, out.data(), lengths.data());
  EXPECT_EQ(lengths.to_host(),
            tabulate(17, [](int64_t i) { return std::min(stair, all_bytes - i * stair); }));

  bytes[0] = 0;
  ASSERT_EQ(impel::remove_copy(par, bytes, out, 0), out.end() - 1);
  EXPECT_TRUE(impel::equal(par, bytes.begin() + 1, bytes.end(), out.begin()));
  impel::reverse_copy(par, bytes, out);
  EXPECT_EQ(impel::find(par, out, 0), out.end() - 1);
}

TEST_F(HugeMemory, Sorts) {
  // A range of bits keeps the keys from being counted.
  for (const int bits : {8, 7}) {
    impel::sort(par, bytes, impel::by_bits{0, bits, impel::greater{}});
    EXPECT_TRUE(impel::is_sorted(par, bytes, impel::greater{}));
    EXPECT_EQ(impel::reduce(par, bytes, int64_t{0}), sum_before(all_bytes));
    impel::reverse(par, bytes);
  }
}

TEST_F(HugeMemory, MergesAndHistograms) {
  device_vector<uint8_t> out(all_bytes);
  device_vector<int64_t> found(2);
  impel::histogram(par, bytes, impel::bins::even(2, 1, 35), found);
  EXPECT_EQ(found.to_host(), (std::vector<int64_t>{all_bytes, 0}));
  impel::lower_bound(par, bytes, device_vector<uint8_t>{17, 18}, found);
  EXPECT_EQ(found.to_host(), (std::vector{two_32, all_bytes}));

  const auto first = impel::first_n(bytes.begin(), 5),
             rest = impel::first_n(bytes.begin() + 5, all_bytes - 5);
  impel::merge(par, rest, first, out);
  EXPECT_TRUE(impel::equal(par, bytes, out));
  EXPECT_EQ(impel::set_difference(par, bytes, first, out), out.end() - 5);
  EXPECT_TRUE(impel::equal(par, rest, out.begin()));
  impel::batched_copy(par, impel::constant(bytes.data(), 1), impel::constant_iterator(out.data()),
                      impel::constant_iterator(all_bytes));
  EXPECT_TRUE(impel::equal(par, bytes, out));
}

TEST_F(HugeMemory, LongSegments) {
  const device_vector<int64_t> begins{3, 7, two_31 - 1, two_32 + 1},
      ends{all_bytes, two_31 + 8, two_32, all_bytes};
  device_vector<int64_t> sums(4);
  impel::segmented_reduce(par, bytes, segments::bounds(begins, ends), sums);
  EXPECT_EQ(sums.to_host(),
            tabulate(4, [&](int64_t i) { return sum_before(ends[i]) - sum_before(begins[i]); }));

  impel::segmented_reduce(par, bytes, segments::offsets(device_vector<int64_t>{3, two_32 + 9, all_bytes}),
                          sums);
  EXPECT_EQ(sums.to_host()[0], sum_before(two_32 + 9) - 3);
  EXPECT_EQ(sums.to_host()[1], sum_before(all_bytes) - sum_before(two_32 + 9));
}

#endif

}  // namespace
