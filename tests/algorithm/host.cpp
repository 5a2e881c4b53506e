// The policies that run on the host. It is built for each HOST system.
#include <cmath>
#include <impel/impel.hpp>
#include <numeric>
#include <string>
#include <support/data.hpp>

#if IMPEL_HOST_SYSTEM == IMPEL_SYSTEM_OMP
#include <omp.h>
#elif IMPEL_HOST_SYSTEM == IMPEL_SYSTEM_TBB
#include <tbb/task.h>
#endif

namespace {

using namespace test;

TEST(Host, JoinsValuesThatOwnMemory) {
  const auto words = tabulate(400'000, [](int64_t i) { return std::to_string(i % 10); });
  const std::string expected = std::accumulate(words.begin(), words.end(), std::string(">"));
  const auto append = [](std::string left, const std::string& right) { return std::move(left += right); };
  EXPECT_EQ(impel::reduce(impel::host, words, std::string(">"), append), expected);
  EXPECT_EQ(impel::reduce(impel::seq, words.begin(), words.end(), std::string(">"), append), expected);
}

TEST(Host, ScansAndSelectsValuesThatOwnMemory) {
  auto words = tabulate(200'000, [](int64_t i) { return std::string(20, 'x') + std::to_string(i); });
  auto expected = words;
  const auto ends_in_7 = [](const std::string& word) { return word.ends_with('7'); };
  impel::stable_partition(impel::host, words, ends_in_7);
  std::ranges::stable_partition(expected, ends_in_7);
  EXPECT_EQ(words, expected);
  impel::inclusive_scan(impel::host, words, words, impel::maximum{});
  std::partial_sum(expected.begin(), expected.end(), expected.begin(), impel::maximum{});
  EXPECT_EQ(words, expected);
  words.erase(impel::unique(impel::host, words), words.end());
  expected.erase(std::unique(expected.begin(), expected.end()), expected.end());
  EXPECT_EQ(words, expected);
}

TEST(Host, ScansFloatsInPlaceAndInOrder) {
  const auto check = [](int64_t size, auto op) {
    auto items = tabulate(size, [](int64_t i) { return static_cast<float>(i * i % 11 % 4); });
    auto expected = items, shifted = items;
    impel::exclusive_scan(impel::host, shifted, shifted, 9.f, op);
    std::exclusive_scan(items.begin(), items.end(), expected.begin(), 9.f, op);
    EXPECT_TRUE(all_equal(shifted, expected)) << size;
    std::partial_sum(items.begin(), items.end(), expected.begin(), op);
    impel::inclusive_scan(impel::host, items, items, op);
    EXPECT_TRUE(all_equal(items, expected)) << size;
  };
  for (const int64_t size : {65'537, 100'000, 100'003}) {
    check(size, std::plus{});
    check(size, [](float earlier, float later) { return later != 0 ? later : earlier; });
  }
}

TEST(Host, TakesArraysAndProxyIterators) {
  const int items[] = {3, 1, 4, 1, 5, 9};
  const int offsets[] = {0, 2, 2, 6};
  int sums[3];
  impel::segmented_reduce(impel::seq, items, impel::segments::offsets(offsets), sums);
  EXPECT_EQ(std::vector(sums, sums + 3), (std::vector{4, 0, 19}));
  EXPECT_EQ(impel::argmin(impel::seq, items).index, 1);
  EXPECT_EQ(impel::reduce(impel::host, std::vector<bool>(100'000, true), 0), 100'000);
}

TEST(Host, PassesOnAnExceptionFromAnyThread) {
  std::vector<int> items(2'000'000);
  items[1'500'000] = 1;
  const auto check = [](int x) { return x == 0 ? x : throw std::domain_error("one"); };
  EXPECT_THROW(impel::transform_reduce(impel::host, items, 0, impel::plus{}, check), std::domain_error);
  EXPECT_THROW(impel::remove_if(impel::host, items, check), std::domain_error);
}

TEST(Host, VisitsEachItemOnceWhereverThreadsTakeOver) {
  for (const int slow : {0, 30, 700, 4999}) {
    std::vector<int> visits(5000);
    impel::for_each(impel::host, visits, [&](int& count) {
      if (&count == &visits[slow]) std::this_thread::sleep_for(std::chrono::microseconds(100));
      ++count;
    });
    EXPECT_EQ(visits, std::vector(5000, 1)) << slow;
  }
}

TEST(Host, SharesUnevenSegmentsAmongThreads) {
  const auto items = random_items<int64_t>(3'000'000);
  std::vector<int> offsets = tabulate(50'000, [](int64_t i) { return int(i * 3); });
  offsets.insert(offsets.end(), {2'900'000, 2'900'000, 3'000'000});
  std::vector<int64_t> found(offsets.size() - 1), expected(found);
  impel::segmented_reduce(impel::host, items, impel::segments::offsets(offsets), found);
  impel::segmented_reduce(impel::seq, items, impel::segments::offsets(offsets), expected);
  EXPECT_EQ(found, expected);
  EXPECT_EQ(found[1], impel::plus{}(impel::plus{}(items[3], items[4]), items[5]));
}

#if IMPEL_HOST_SYSTEM != IMPEL_SYSTEM_CPP
TEST(Host, RunsOnTheChosenSystem) {
#if IMPEL_HOST_SYSTEM == IMPEL_SYSTEM_OMP
  const auto inside = [](int) { return int{omp_get_level() > 0}; };
#else
  const auto inside = [](int) { return int{tbb::task::current_context() != nullptr}; };
#endif
  const std::vector<int> items(1'000'000);
  EXPECT_EQ(impel::transform_reduce(impel::host, items, 0, impel::plus{}, inside), 1'000'000);
  EXPECT_EQ(impel::transform_reduce(impel::par, items, 0, impel::plus{}, inside), 1'000'000);
  EXPECT_EQ(impel::transform_reduce(impel::seq, items, 0, impel::plus{}, inside), 0);
}
#endif

/// Few values, so that there are ties, and many NaNs at the start and throughout.
template <class T>
void expect_extrema_among_nans() {
  std::mt19937 random(1);
  for (int round = 0; round < 400; ++round) {
    const int64_t size = 1 + random() % (round < 398 ? 4 << round % 10 : 200'000);
    const int64_t leading = random() % 2 * (random() % (size + size / 8 + 1));
    const auto items = tabulate(size, [&](int64_t i) {
      return i < leading || random() % 4 == 0 ? T(NAN) : T(random() % (1 + size / 4));
    });
    int64_t least = 0, greatest = 0;
    for (int64_t i = 0; i < size; ++i) {
      if (!std::isnan(items[i]) && !(items[least] <= items[i])) least = i;
      if (!std::isnan(items[i]) && !(items[greatest] >= items[i])) greatest = i;
    }
    ASSERT_EQ(impel::argmin(impel::host, items).index, least) << round;
    ASSERT_EQ(impel::argmax(impel::seq, items).index, greatest) << round;
    ASSERT_TRUE(equal(impel::min(impel::seq, items), items[least])) << round;
    ASSERT_TRUE(equal(impel::max(impel::host, items), items[greatest])) << round;
  }
}

TEST(Host, FindsTheFirstBestNumber) {
  expect_extrema_among_nans<float>();
  expect_extrema_among_nans<long double>();
  EXPECT_EQ(impel::argmin(impel::host, std::vector<std::string>{"b", "a", "c", "a"}).index, 1);
}

TEST(Host, Sorts) {
  for (const int64_t size : {100, 1000, 200'000}) {
    std::vector<int> rising = random_items<int>(size), falling = rising, expected = rising;
    std::ranges::sort(expected);
    impel::sort(impel::host, rising);
    impel::stable_sort(impel::seq, falling, std::greater{});
    EXPECT_EQ(rising, expected);
    EXPECT_EQ(falling, std::vector(expected.rbegin(), expected.rend()));
  }
}

TEST(Host, CanBeCalledFromItsOwnOperator) {
  const std::vector<int> outer(600'000), inner(600'000, 1);
  std::atomic<int> calls = 0;
  const auto nested = [&](int) { return ++calls <= 3 ? impel::reduce(impel::host, inner) : 0; };
  EXPECT_EQ(impel::transform_reduce(impel::host, outer, 0, impel::plus{}, nested), 1'800'000);
}

}  // namespace
