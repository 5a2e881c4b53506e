// The policies that run on the host.
#include <impel/reduce.hpp>
#include <numeric>
#include <string>
#include <support/data.hpp>

namespace {

using namespace test;

TEST(Host, JoinsValuesThatOwnMemory) {
  const auto words = tabulate(400'000, [](int64_t i) { return std::to_string(i % 10); });
  const std::string expected = std::accumulate(words.begin(), words.end(), std::string(">"));
  const auto append = [](std::string left, const std::string& right) { return std::move(left += right); };
  EXPECT_EQ(impel::reduce(impel::host, words, std::string(">"), append), expected);
  EXPECT_EQ(impel::reduce(impel::seq, words.begin(), words.end(), std::string(">"), append), expected);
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

}  // namespace
