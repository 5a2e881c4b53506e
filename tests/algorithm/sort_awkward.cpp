// Sorts with comparators, projections, iterators and large items.
#include <algorithm/sort_cases.hpp>
#include <deque>
#include <string>
#include <support/types.hpp>

namespace {

using namespace test;

TEST(SortByComparison, IsStableAndSeesOnlyRealItems) {
  const small_device device(52);
  device_vector<int> strayed(1);
  const auto check = [&](key_pattern pattern, int64_t size) {
    const auto keys = tabulate(size, [&](int64_t i) { return key_of<float>(pattern, i, size, 1, false); });
    shifted<record> found(records_of(keys), size % 3);
    impel::stable_sort(par, found, by_key{strayed.data()});
    return all_same_bits(found.to_host(), gathered(records_of(keys), stable_order(keys)));
  };
  for (const int64_t size : sort_sizes()) ASSERT_TRUE(check({"", key_kind::small, 12}, size));
  for (const key_pattern& pattern : key_patterns) ASSERT_TRUE(check(pattern, several_tiles)) << pattern.name;
  EXPECT_EQ(strayed[0], 0);
}

TEST(SortByComparison, FindsTheNth) {
  device_vector<int> strayed(1);
  const auto keys = keys_like<float>({"", key_kind::small, 12}, several_tiles);
  const auto sorted = gathered(keys, stable_order(keys));
  for (const int64_t n : {int64_t{0}, several_tiles / 3}) {
    device_vector<record> items(records_of(keys));
    impel::nth_element(par, items, n, by_key{strayed.data()});
    const auto found = items.to_host();
    for (int64_t i = 0; i < several_tiles; ++i)
      ASSERT_TRUE(i < n   ? found[i].key <= sorted[n]
                  : i > n ? found[i].key >= sorted[n]
                          : found[i].key == sorted[n]);
  }
}

TEST(SortByComparison, LosesNothingToAFaultyComparator) {
  const small_device device(52);
  device_vector<int> strayed(1);
  for (const bool or_equal : {false, true}) {
    // With `<`, NaN is the fault.
    const auto items = records_of(keys_like<float>(key_patterns[or_equal ? 8 : 5], emulated ? 1500 : 50'000));
    device_vector<record> found(items);
    const std::string message =
        message_of([&] { impel::sort(par, found, by_key{strayed.data(), or_equal}); });
    EXPECT_TRUE(message.empty() || message.find("strict weak order") != std::string::npos) << message;
    std::vector<record> back = found.to_host();
    std::ranges::sort(back, {}, &record::index);
    EXPECT_TRUE(all_same_bits(back, items));
  }
}

TEST(SortByComparison, IsStableForSmallKeys) {
  const small_device device(47);
  for (const int64_t size : sort_sizes()) {
    auto items = small_records(size);
    device_vector<small_record> found(items), copied(size);
    impel::sort_copy(par, found, copied, by_small_key{false});
    impel::stable_sort(par, found, by_small_key{false});
    std::ranges::stable_sort(items, by_small_key{false});
    ASSERT_TRUE(found.to_host() == items && copied.to_host() == items) << size;
  }
}

TEST(SortByComparison, LosesNoSmallKeyToACycle) {
  const small_device device(64);
  // Where a warp's keys are alike, only the merges between warps meet the cycle.
  for (const auto& [size, alike] : {std::pair{100, 1}, {700, 1}, {6000, 1}, {1536, 96}}) {
    auto items = small_records(size);
    for (small_record& item : items) item.key = static_cast<int8_t>(item.index / alike % 3);
    device_vector<small_record> in(items), apart(size);
    for (auto* out : {&apart, &in}) {
      const std::string message = message_of([&] { impel::sort_copy(par, in, *out, by_small_key{true}); });
      EXPECT_TRUE(!IMPEL_DEVICE_IS_CUDA || message.find("strict weak order") != std::string::npos) << size;
      std::vector<small_record> back = out->to_host();
      std::ranges::sort(back, {}, &small_record::index);
      EXPECT_TRUE(back == items) << size;
    }
  }
}

struct last_digit_then_key {
  IMPEL_HOST_DEVICE auto operator()(const impel::tuple<int, float>& item) const {
    return impel::tuple{static_cast<int8_t>(impel::get<0>(item) % 10), impel::get<1>(item)};
  }
};

TEST(SortAwkward, TakesZipsReversedIteratorsAndProjections) {
  const small_device device(47);
  const auto numbers = random_items<int>(several_tiles);
  const auto floats = keys_like<float>({"", key_kind::distinct, 20}, several_tiles);
  device_vector<int> first(numbers);
  device_vector<float> second(std::vector(floats.rbegin(), floats.rend()));
  impel::stable_sort(par, impel::zipped(first, impel::reversed(second)),
                     impel::by{last_digit_then_key{}, std::greater{}});
  const auto order = stable_order(iota(several_tiles), [&](int a, int b) {
    return std::pair(numbers[a] % 10, floats[a]) > std::pair(numbers[b] % 10, floats[b]);
  });
  EXPECT_EQ(first.to_host(), gathered(numbers, order));
  EXPECT_EQ(second.to_host(), gathered(floats, {order.rbegin(), order.rend()}));
}

using large = stretch<int, 50>;

struct first_word {
  IMPEL_HOST_DEVICE int operator()(const large& item) const { return item.words[0]; }
};

TEST(SortAwkward, MovesLargeItemsOnce) {
  const int64_t size = several_tiles + 1000;
  const auto items = tabulate(
      size, [](int64_t i) { return large(static_cast<int>(scrambled(i) % 500), static_cast<int>(i)); });
  const auto order =
      stable_order(items, [](const large& a, const large& b) { return a.words[0] < b.words[0]; });
  device_vector<large> keys(items), keys_out(items);
  device_vector<int> values(iota(size)), values_out(size);
  impel::sort_by_key_copy(par, keys, values, keys_out, values_out, impel::by{first_word{}});
  impel::sort_by_key(par, keys, values, impel::by{first_word{}});
  EXPECT_EQ(values.to_host(), order);
  EXPECT_EQ(values_out.to_host(), order);
  EXPECT_TRUE(keys.to_host() == gathered(items, order) && keys_out.to_host() == keys.to_host());
}

TEST(SortAwkward, CarriesALargeZippedPayloadWithinSegments) {
  const int64_t size = several_tiles + 1000;
  const auto keys = random_items<uint8_t>(size);
  const auto matrices = tabulate(size, matrix::numbered);
  device_vector<uint8_t> found(keys);
  device_vector<matrix> first(matrices);
  device_vector<int> second(iota(size));
  impel::segmented_sort_by_key(par, found, impel::zipped(first, second), impel::segments::fixed(size - 9, 1));
  std::vector<int> order = stable_order(std::vector(keys.begin(), keys.end() - 9));
  while (std::ssize(order) < size) order.push_back(static_cast<int>(order.size()));
  EXPECT_EQ(second.to_host(), order);
  EXPECT_TRUE(found.to_host() == gathered(keys, order) && first.to_host() == gathered(matrices, order));
}

TEST(SortAwkward, CopiesALargeZippedPayloadEvenIntoItself) {
  const auto keys = random_items<uint8_t>(several_tiles);
  const auto matrices = tabulate(several_tiles, matrix::numbered);
  const std::vector<int> order = stable_order(keys);
  const device_vector<uint8_t> in(keys);
  for (const bool into_itself : {false, true}) {
    device_vector<uint8_t> out(keys);
    device_vector<matrix> first(matrices), first_out(matrices);
    device_vector<int> second(iota(several_tiles)), other(several_tiles);
    device_vector<int>& second_out = into_itself ? second : other;
    impel::segmented_sort_by_key_copy(par, in, impel::zipped(first, second),
                                      impel::segments::fixed(several_tiles), out,
                                      impel::zipped(first_out, second_out));
    EXPECT_EQ(second_out.to_host(), order);
    EXPECT_TRUE(first_out.to_host() == gathered(matrices, order));
  }
}

TEST(SortAwkward, MovesALongZipArrayByArrayUnlessTheyCross) {
  if (emulated) GTEST_SKIP() << "the emulator would take minutes";
  using row = std::array<int, 8>;
  constexpr int size = impel::gpu::tuning::cached_gather_bytes / (2 * sizeof(row)) + 9;
  const auto keys = random_items<uint8_t>(size);
  const std::vector<int> order = stable_order(keys);
  const auto rising = tabulate(size, [](int64_t i) { return row{static_cast<int>(i)}; });
  const std::vector falling(rising.rbegin(), rising.rend());
  for (const bool crossed : {false, true}) {
    device_vector<uint8_t> sorted(size);
    device_vector<row> first(rising), second(falling);
    impel::sort_by_key_copy(par, device_vector<uint8_t>(keys), impel::zipped(first, second), sorted,
                            impel::zipped(crossed ? second : first, crossed ? first : second));
    EXPECT_TRUE(first.to_host() == gathered(crossed ? falling : rising, order)) << crossed;
    EXPECT_TRUE(second.to_host() == gathered(crossed ? rising : falling, order)) << crossed;
  }
}

// The emulator's kernels are host code, which takes another way.
TEST(SortAwkward, NeedsNoMemoryInsideAKernel) {
  for (int size = 0; size < 150; size += 1 + size / 8) {
    std::vector<float> keys = keys_like<float>({"", key_kind::distinct, 1 + size / 2}, size);
    const std::vector<int> expected = stable_order(keys, nan_last{true});
    std::vector<int> values = iota(size), order(size), best(size);
    using namespace impel::detail;
    const radix_order<float> falling{{}, ~0u};
    const whole_input all{{1, size}};
    const auto run = [&]<class Keys, class Values>(Keys given, Values others) {
      impel::cpu::run_in_place(
          "", sort_job<Keys, Values, radix_order<float>, whole_input>{given, others, falling, all, size, {}});
    };
    const auto note = [&](int64_t slot, int64_t index, int64_t) { best[slot] = static_cast<int>(index); };
    impel::cpu::run_in_place("", top_k_job<float*, radix_order<float>, whole_input, decltype(note)>{
                                     keys.data(), falling, all, size, size, note});
    run(column<float*, absent>{keys.data(), {}}, column<positions<false>, int*>{{}, order.data()});
    std::vector<float> copied(size);
    run(column<float*, float*>{keys.data(), copied.data()}, no_column{});
    ASSERT_TRUE(all_same_bits(copied, gathered(keys, expected))) << size;
    run(column<float*, float*, true>{keys.data(), keys.data()},
        column<int*, int*, true>{values.data(), values.data()});
    ASSERT_TRUE(values == expected && order == expected && best == expected) << size;
  }
}

#ifndef IMPEL_EMULATOR
TEST(SortAwkward, MovesStringsAndItemsThatCannotBeCopiedOnTheHost) {
  auto words = tabulate(
      40'000, [](int64_t i) { return "a word that is on the heap " + std::to_string(scrambled(i) % 999); });
  const auto order = stable_order(words);
  const auto expected = gathered(words, order);
  std::vector<std::unique_ptr<int>> owners(words.size());
  for (int i = 0; i < std::ssize(owners); ++i) owners[i] = std::make_unique<int>(i);
  impel::sort_by_key(impel::host, words, owners);
  EXPECT_EQ(words, expected);
  EXPECT_EQ(tabulate(std::ssize(owners), [&](int64_t i) { return *owners[i]; }), order);
}

TEST(SortAwkward, ACopyNeverMovesFromItsInput) {
  const std::deque<std::string> before{"pear", "apple", "fig"};
  std::deque<std::string> words = before, sorted(3);
  impel::sort_copy(impel::host, words, sorted);
  EXPECT_EQ(words, before);
  EXPECT_EQ(sorted, (std::deque<std::string>{"apple", "fig", "pear"}));
}
#endif

}  // namespace
