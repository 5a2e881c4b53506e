// Selections and partitions.
#include "cases.hpp"

namespace {

using namespace test;

template <class T, class Predicate>
std::vector<T> only(std::vector<T> items, Predicate predicate) {
  std::erase_if(items, std::not_fn(predicate));
  return items;
}

template <class T>
void expect_selections(int64_t largest) {
  for_each_sample(
      [&](sample s) {
        const auto items = tabulate(
            s.size, [random = std::mt19937_64(s.seed)](int64_t) mutable { return T(random() % 100); });
        const below predicate{std::array{50, 50, 0, 100, 1, 99}[s.seed % 6]};
        shifted<T> in(items, s.in_shift), out(std::vector<T>(s.size, 111), s.out_shift);
        auto expected = only(items, predicate);
        const int64_t count = std::ssize(expected);
        ASSERT_EQ(impel::copy_if(par, in, out, predicate), out.begin() + count);
        ASSERT_EQ(impel::copy_if(par, in, in, predicate), in.begin() + count);
        EXPECT_TRUE(all_equal(head(in.to_host(), count), expected));
        expected.resize(s.size, 111);
        EXPECT_TRUE(all_equal(out.to_host(), expected));
      },
      largest);
}

TEST(Select, OfEachWidth) {
  expect_selections<int8_t>(70'000);
  expect_selections<int16_t>(40'000);
  expect_selections<float>(300'000);
  expect_selections<int128>(70'000);
}

template <class Stretch>
void expect_flagged() {
  for_each_sample(
      [&](sample s) {
        const auto flags = random_runs<uint8_t>(s.size, 2, s.seed);
        shifted<Stretch> in(tabulate(s.size, Stretch::numbered), s.in_shift);
        std::vector<Stretch> expected;
        for (int64_t i = 0; i < s.size; ++i) {
          if (flags[i]) expected.push_back(Stretch::numbered(i));
        }
        const int64_t count = impel::copy_flagged(par, in, shifted(flags, s.out_shift), in) - in.begin();
        EXPECT_TRUE(all_equal(head(in.to_host(), count), expected));
      },
      20'000);
}

TEST(Select, ByFlagsOfOddAndLargeItems) {
  expect_flagged<stretch<uint8_t, 1>>();
  expect_flagged<stretch<int, 62>>();
}

TEST(Select, OfItemsTooLargeToWaitOnChip) {
  using large = stretch<int, 130>;
  constexpr int size = 3000;
  const auto flags = random_runs<uint8_t>(size, 2, 1);
  shifted<large> items(tabulate(size, large::numbered), 1);
  auto places = tabulate(size, [](int64_t i) { return i; });
  std::ranges::stable_partition(places, [&](int64_t i) { return flags[i] % 2 != 0; });
  impel::stable_partition(par, items, shifted(flags, 0), odd{});
  EXPECT_TRUE(
      all_equal(items.to_host(), tabulate(size, [&](int64_t i) { return large::numbered(places[i]); })));
}

TEST(Select, Removes) {
  const std::vector<int> items{1, 2, 3, 2, 5, 6};
  const device_vector<int> in(items), stencil{0, 0, 1, 1, 1, 0};
  device_vector<int> out(6);
  const auto up_to = [&](auto end) { return head(out.to_host(), end - out.begin()); };
  EXPECT_EQ(up_to(impel::remove_copy(par, in, out, 2)), (std::vector{1, 3, 5, 6}));
  EXPECT_EQ(up_to(impel::remove_copy_if(par, in, out, odd{})), (std::vector{2, 2, 6}));
  EXPECT_EQ(up_to(impel::remove_copy_if(par, in, stencil, out, odd{})), (std::vector{1, 2, 6}));
  EXPECT_EQ(up_to(impel::remove(par, out = in, 2)), (std::vector{1, 3, 5, 6}));
  EXPECT_EQ(up_to(impel::remove_if(par, out = in, odd{})), (std::vector{2, 2, 6}));
  EXPECT_EQ(up_to(impel::remove_if(par, out = in, stencil, odd{})), (std::vector{1, 2, 6}));
  EXPECT_REFUSED(impel::copy_if(par, out.begin(), out.end() - 1, out.begin() + 1, odd{}), "overlaps");
}

TEST(Select, CountsStayInMemory) {
  device_vector<int> kept(30'000);
  device_vector<int64_t> count(1), fewer(1);
  impel::copy_if_into(impel::par_nosync, impel::counting(0, 30'000), count, kept, odd{});
  impel::remove_if_into(impel::par_nosync, impel::counted(kept, count), fewer, below{20'000});
  EXPECT_EQ(impel::reduce(par, impel::counted(kept, fewer)), 125'000'000);
  EXPECT_EQ(count.to_host()[0], 15'000);
  EXPECT_EQ(fewer.to_host()[0], 5'000);
}

TEST(Partition, IsStable) {
  for_each_sample([&](sample s) {
    auto items = random_items<int>(s.size, s.seed);
    shifted<int> in(items, s.in_shift), yes(items, s.out_shift), no(items, 1);
    const auto passed = only(items, odd{}), failed = only(items, std::not_fn(odd{}));
    const auto [yes_end, no_end] = impel::stable_partition_copy(par, in, yes, no, odd{});
    EXPECT_TRUE(all_equal(head(yes.to_host(), yes_end - yes.begin()), passed));
    EXPECT_TRUE(all_equal(head(no.to_host(), no_end - no.begin()), failed));
    EXPECT_EQ(impel::stable_partition(par, in, odd{}), in.begin() + passed.size());
    std::ranges::stable_partition(items, odd{});
    EXPECT_TRUE(all_equal(in.to_host(), items));
  });
}

TEST(Partition, ByAStencil) {
  device_vector<int> items{1, 2, 3, 4, 5};
  device_vector<int64_t> count(1);
  impel::partition_into(par, items, count, impel::counting_iterator(0), odd{});
  EXPECT_EQ(items.to_host(), (std::vector{2, 4, 1, 3, 5}));
  EXPECT_EQ(count.to_host()[0], 2);
}

TEST(Partition, InThree) {
  for_each_sample([&](sample s) {
    const auto items = random_items<double>(s.size, s.seed);
    shifted<double> in(items, s.in_shift), low(items, s.out_shift), middle(items, 0), high(items, 1);
    const auto [low_end, middle_end] =
        impel::three_way_partition(par, in, low, middle, high, below{-50}, below{70});
    const int64_t lows = low_end - low.begin(), middles = middle_end - middle.begin();
    EXPECT_EQ(head(low.to_host(), lows), only(items, below{-50}));
    EXPECT_EQ(head(middle.to_host(), middles), only(items, [](double x) { return -50 <= x && x < 70; }));
    EXPECT_EQ(head(high.to_host(), s.size - lows - middles), only(items, std::not_fn(below{70})));
  });
}

TEST(Unique, KeepsTheFirstOfEachRun) {
  for_each_sample([&](sample s) {
    const auto items = random_runs<int16_t>(s.size, 1 << s.seed % 4 * 3, s.seed);
    std::vector<int16_t> heads;
    std::vector<int> places;
    for (int i = 0; i < s.size; ++i) {
      if (i == 0 || items[i] != items[i - 1]) heads.push_back(items[i]), places.push_back(i);
    }
    const int64_t count = std::ssize(heads);
    shifted<int16_t> in(items, s.in_shift), keys(items, s.in_shift), out(items, s.out_shift);
    shifted<int> values(tabulate(s.size, [](int64_t i) { return int(i); }), s.out_shift);
    EXPECT_EQ(impel::unique_count(par, in), count);
    EXPECT_EQ(impel::unique_copy(par, in, out), out.begin() + count);
    EXPECT_EQ(impel::unique(par, in), in.begin() + count);
    EXPECT_EQ(impel::get<1>(impel::unique_by_key(par, keys, values)), values.begin() + count);
    for (const auto* result : {&in, &keys, &out})
      EXPECT_TRUE(all_equal(head(result->to_host(), count), heads));
    EXPECT_TRUE(all_equal(head(values.to_host(), count), places));
  });
}

}  // namespace
