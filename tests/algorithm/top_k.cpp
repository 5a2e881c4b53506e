// Top-k, against the start of a stable sort.
#include <algorithm/segment_cases.hpp>
#include <algorithm/sort_cases.hpp>

namespace {

using namespace test;
namespace segments = impel::segments;

/// Places that get nothing hold -1.
std::vector<int> best_of_each(const std::vector<float>& keys, const std::vector<int>& offsets, int k,
                              bool falling = true) {
  std::vector<int> all;
  for (size_t i = 0; i + 1 < offsets.size(); ++i) {
    auto order = stable_order(std::vector(keys.begin() + offsets[i], keys.begin() + offsets[i + 1]),
                              nan_last{falling});
    order.resize(k, -1);
    all.insert(all.end(), order.begin(), order.end());
  }
  return all;
}

testing::AssertionResult finds_top(const std::vector<float>& keys, int k) {
  const int size = static_cast<int>(keys.size()), kept = std::min(k, size);
  shifted<float> in(keys, k % 4), best(std::vector<float>(kept), 1);
  shifted<int> indices(std::vector<int>(kept), 2);
  impel::top_k_by_key(par, in, impel::counting_iterator(0), k, best, indices);
  const auto expected = best_of_each(keys, {0, size}, kept);
  const auto result = all_equal(indices.to_host(), expected);
  return result ? all_same_bits(best.to_host(), gathered(keys, expected)) : result;
}

TEST(TopK, TakesAnyK) {
  for (const int size : {0, 1, 700, emulated ? 20'000 : on_gpu ? 2'000'003 : 300'007}) {
    const auto keys = keys_like<float>({"", key_kind::normal}, size);
    for (const int k : {0, 1, 50, 513, 1700, 4096, 4097})
      ASSERT_TRUE(finds_top(keys, k)) << k << " of " << size;
  }
}

TEST(TopK, TakesAnyDistribution) {
  constexpr int size = emulated ? 35'000 : on_gpu ? 1'000'000 : 300'007;  // several parts on each back end
  for (const key_pattern& pattern : key_patterns)
    ASSERT_TRUE(finds_top(keys_like<float>(pattern, size), 70)) << pattern.name;
}

TEST(TopK, SiftsForAKThatDoesNotFitOnChip) {
  constexpr int size = emulated ? 45'000 : on_gpu ? 3'000'000 : 300'007;
  for (const key_kind kind : {key_kind::normal, key_kind::zipf, key_kind::sorted})
    ASSERT_TRUE(finds_top(keys_like<float>({"", kind}, size), size / 9)) << int(kind);
}

TEST(TopK, SortsCrowdsOfTies) {
  const auto keys = tabulate(9000, [](int64_t i) { return i % 41 == 0 ? 3.f : i % 5 == 0 ? 2.f : 1.f; });
  for (const int k : {200, 700, 2500}) ASSERT_TRUE(finds_top(keys, k)) << k;
}

TEST(TopK, ThinsCrowdsOfTiesInALongRow) {
  // The worse keys come first, and outliers stretch the range.
  const int size = on_gpu ? 3'000'000 : 60'000;
  const auto keys = tabulate(size, [&](int64_t i) {
    const int64_t third = 3 * i / size;
    return i % 997 == 0 ? 1e30f : static_cast<float>(third);
  });
  for (const int k : {100, 1500}) ASSERT_TRUE(finds_top(keys, k)) << k;
}

TEST(TopK, GoesBackToPartsThatHoldTheBest) {
  const small_device device(100);
#ifdef IMPEL_EMULATOR
  emulator::config.multiprocessors = 12;
#endif
  // Short parts are read again, and long ones keep a tail.
  for (const int size : {on_gpu ? 1'000'001 : 46'001, on_gpu ? 9'000'001 : 200'001}) {
    auto keys = keys_like<float>({"", key_kind::normal}, size);
    for (int i = 0; i < 900; ++i) keys[i % 3 * 9000 + i] = static_cast<float>(10 + i * 7 % 500);
    for (const int k : {100, 1000}) ASSERT_TRUE(finds_top(keys, k)) << k << " of " << size;
    device_vector<int> found(300);
    impel::arg_top_k(par, device_vector<double>(keys.begin(), keys.end()), 300, found);
    EXPECT_EQ(found.to_host(), best_of_each(keys, {0, size}, 300));
  }
}

TEST(TopK, GoesBackToManyParts) {
  const small_device device(100);
#ifdef IMPEL_EMULATOR
  emulator::config.multiprocessors = 12;
#endif
  // Six parts have a sixth each, so the last to be read again is followed by no sort of its own.
  auto keys = keys_like<float>({"", key_kind::small, 10}, 24 * 4096);
  for (int i = 0; i < 1000; ++i) keys[i % 6 * 4096 + i] = static_cast<float>(2000 + i);
  EXPECT_TRUE(finds_top(keys, 1000));
}

TEST(TopK, OfRows) {
  for (const auto& [rows, length, k] : {std::tuple{300, 7, 3}, {5, 3, 4}, {5, 2500, 40}, {1, 17'000, 9}}) {
    const auto keys = keys_like<float>({"", key_kind::small, 11}, int64_t{rows} * length);
    const auto offsets = tabulate(rows + 1, [&](int64_t i) { return static_cast<int>(i) * length; });
    device_vector<int> found(int64_t{rows} * k, -1);
    impel::segmented_arg_top_k(par, device_vector<float>(keys), segments::fixed(length), k, found,
                               std::less{});
    ASSERT_TRUE(all_equal(found.to_host(), best_of_each(keys, offsets, k, false)))
        << rows << " of " << length;
  }
}

TEST(TopK, OfManyRowsOfAnyDistribution) {
  const int rows = on_gpu ? 2000 : 24;
  for (const auto& [length, k] :
       {std::pair{64, 64}, {257, 1}, {256, 50}, {700, 100}, {700, 256}, {700, 257}, {1500, 9}}) {
    const auto offsets = tabulate(rows + 1, [&](int64_t i) { return static_cast<int>(i) * length; });
    const auto keys = tabulate(rows * length, [&](int64_t i) {
      return key_of<float>(key_patterns[i / length % std::size(key_patterns)], i % length, length,
                           i / length);
    });
    device_vector<int> found(rows * k, -1);
    impel::segmented_arg_top_k(par, device_vector<float>(keys), segments::fixed(length), k, found,
                               std::less{});
    ASSERT_TRUE(all_equal(found.to_host(), best_of_each(keys, offsets, k, false))) << k << " of " << length;
  }
}

TEST(TopK, OfListedSegments) {
  const small_device device(62);
  const auto keys = keys_like<float>({"", key_kind::normal}, several_tiles);
  const device_vector<float> in(keys);
  for (const auto& [name, offsets] : shapes_for(several_tiles)) {
    device_vector<int> found(3 * (offsets.size() - 1), -1);
    impel::segmented_arg_top_k(par, in, segments::offsets(device_vector<int>(offsets)), 3, found);
    ASSERT_TRUE(all_equal(found.to_host(), best_of_each(keys, offsets, 3))) << name;
  }
  device_vector<int> found(6);
  EXPECT_REFUSED(
      impel::segmented_arg_top_k(par, in, segments::offsets(device_vector<int>{9, 5, 20}), 3, found),
      "a segment");
  EXPECT_REFUSED(
      impel::segmented_arg_top_k(par, in, segments::offsets(device_vector<int>{0, 5, 20}), 4, found),
      "too short");
  EXPECT_REFUSED(impel::segmented_arg_top_k(par, in, segments::offsets(device_vector<int>{0, 5}), -1, found),
                 "negative");
}

TEST(TopK, TakesARangeOfBits) {
  // The greatest keys have the lowest of these bits.
  const auto keys = tabulate(40'000, [](int64_t i) {
    return std::bit_cast<float>(static_cast<uint32_t>((200 - i / 400) << 23 | i));
  });
  device_vector<int> found(2);
  impel::arg_top_k(par, device_vector<float>(keys), 2, found, impel::by_bits{0, 23, impel::greater{}});
  EXPECT_EQ(found.to_host(), (std::vector{39'999, 39'998}));
}

TEST(TopK, TakesWideKeysAndComparators) {
  const auto keys = keys_like<float>({"", key_kind::small, 12}, several_tiles);
  const auto expected = best_of_each(keys, {0, several_tiles}, 40, false);
  device_vector<int> found(40), strayed(1);
  impel::arg_top_k(par, device_vector<double>(keys.begin(), keys.end()), 40, found, impel::less{});
  EXPECT_EQ(found.to_host(), expected);
  impel::arg_top_k(par, device_vector<record>(records_of(keys)), 40, found, by_key{strayed.data()});
  EXPECT_EQ(found.to_host(), expected);
  EXPECT_EQ(strayed[0], 0);
}

#if IMPEL_DEVICE_IS_CUDA
TEST(TopK, IsAsynchronous) {
  const auto keys = keys_like<float>(key_patterns[0], 17'000);
  const device_vector<float> in(keys);
  for (const int k : {5, 4100}) {
    if (emulated && k > 5) continue;
    expect_asynchronous(
        best_of_each(keys, {0, 17'000}, k),
        [&](auto policy, int* out) {
          impel::segmented_arg_top_k(policy, in, segments::fixed(17'000), k, out);
        },
        sort_scratch_bytes);
  }
}
#endif

}  // namespace
