// The parts of <impel/memory.hpp> that work on the host, with or without the CUDA toolkit.
#include <gtest/gtest.h>

#include <forward_list>
#include <impel/memory.hpp>
#include <vector>

namespace {

static_assert(impel::aligned_size_t<16>::align == 16 && impel::aligned_size_t<16>(48) == 48);
static_assert(!std::is_convertible_v<size_t, impel::aligned_size_t<16>>);

static_assert(std::is_same_v<decltype(impel::ptr_rebind<int>(std::declval<void*>())), int*>);
static_assert(std::is_same_v<decltype(impel::ptr_rebind<void>(std::declval<const int*>())), const void*>);
static_assert(
    std::is_same_v<decltype(impel::ptr_rebind<int>(std::declval<volatile char*>())), volatile int*>);
static_assert(
    std::is_same_v<decltype(impel::align_up(std::declval<const volatile void*>(), 4)), const volatile void*>);

constexpr int constants[4] = {};
static_assert(impel::ptr_in_range(constants + 1, constants, constants + 2));
static_assert(!impel::ranges_overlap(constants, constants + 2, constants + 2, constants + 4));

TEST(Align, FindsTheNearestMultiples) {
  alignas(64) char bytes[192];
  for (size_t alignment = 1; alignment <= 64; alignment *= 2) {
    for (size_t i = 0; i <= 128; ++i) {
      ASSERT_EQ(impel::is_aligned(bytes + i, alignment), i % alignment == 0);
      ASSERT_EQ(impel::align_down(bytes + i, alignment) - bytes, i / alignment * alignment);
      ASSERT_EQ(impel::align_up(bytes + i, alignment) - bytes, (i + alignment - 1) / alignment * alignment);
    }
  }
}

TEST(Align, CountsInBytesWhateverTheType) {
  alignas(16) const int words[8] = {};
  EXPECT_EQ(impel::align_up(words + 1, 16), words + 4);
  EXPECT_EQ(impel::align_down(static_cast<const void*>(words + 7), 16), words + 4);
  EXPECT_EQ(impel::ptr_rebind<void>(words + 1), words + 1);
}

#if !defined(NDEBUG) && !defined(__CUDACC__)
TEST(AlignDeathTest, BrokenPreconditionsAreNamed) {
  alignas(8) char bytes[16] = {};
  EXPECT_DEATH(static_cast<void>(impel::align_up(bytes, 12)), "power of two");
  EXPECT_DEATH(static_cast<void>(impel::is_aligned(bytes, 0)), "power of two");
  EXPECT_DEATH(static_cast<void>(impel::ptr_rebind<int>(bytes + 1)), "not aligned");
  EXPECT_DEATH(static_cast<void>(impel::aligned_size_t<16>(24)), "multiple of its alignment");
}
#endif

TEST(Overlap, ARangeHoldsItsStartButNotItsEnd) {
  int items[4] = {};
  int elsewhere = 0;
  for (int i = 0; i <= 4; ++i)
    EXPECT_EQ(impel::ptr_in_range(items + i, items + 1, items + 3), i == 1 || i == 2);
  EXPECT_FALSE(impel::ptr_in_range(&elsewhere, items, items + 4));
  EXPECT_FALSE(impel::ptr_in_range(items, items, items));
}

template <class Iterator>
void check_every_pair_of_ranges(Iterator start) {
  for (int ends = 0; ends < 5 * 5 * 5 * 5; ++ends) {
    const int a = ends % 5, b = ends / 5 % 5, c = ends / 25 % 5, d = ends / 125;
    if (a > b || c > d) continue;
    ASSERT_EQ(impel::ranges_overlap(std::next(start, a), std::next(start, b), std::next(start, c),
                                    std::next(start, d)),
              std::max(a, c) < std::min(b, d))
        << a << b << c << d;
  }
}

TEST(Overlap, RangesOverlapWhenTheyShareAnItem) {
  std::vector<int> vector(4);
  std::forward_list<int> list(4);
  check_every_pair_of_ranges(vector.data());
  check_every_pair_of_ranges(vector.rbegin());
  check_every_pair_of_ranges(list.begin());
}

TEST(Access, OrdinaryMemoryBelongsToTheHost) {
  std::vector<char> bytes(1024, 7);
  EXPECT_TRUE(impel::is_host_accessible(bytes.data()));
  EXPECT_FALSE(impel::is_managed(bytes.data()));
  EXPECT_EQ(impel::is_device_accessible(bytes.data(), 0), !IMPEL_HAS_CUDA_RUNTIME);
  EXPECT_FALSE(impel::is_host_accessible(nullptr) || impel::is_managed(nullptr) ||
               impel::is_device_accessible(nullptr, 0));
#if !IMPEL_HAS_CUDA_RUNTIME
  EXPECT_EQ(impel::get_device_address(bytes), &bytes);
#endif
  impel::discard_memory(bytes.data(), bytes.size());
  EXPECT_EQ(bytes, std::vector<char>(1024, 7));
}

}  // namespace
