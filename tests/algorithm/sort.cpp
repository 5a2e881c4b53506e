// Sorts of numbers, against std::stable_sort.
#include <algorithm/sort_cases.hpp>
#include <impel/map.hpp>
#include <impel/reduce.hpp>

namespace {

using namespace test;

TEST(Sort, TakesAnySize) {
  const small_device device(47);
  for (const int64_t size : sort_sizes()) {
    ASSERT_TRUE(sorts_keys(random_items<int64_t>(size)));
    ASSERT_TRUE(sorts_pairs(keys_like<float>({"", key_kind::normal}, size)));
  }
}

TEST(Sort, TakesTilesOfAnyFill) {
  const small_device device(64);
  for (const int64_t size : {2048, 2049, 4096, 4097, 8192, 41'000}) {
    ASSERT_TRUE(sorts_keys(random_items<int64_t>(size))) << size;
    ASSERT_TRUE(sorts_pairs(keys_like<float>({"", key_kind::anded, 3}, size))) << size;
  }
}

TEST(Sort, TakesAnyDistribution) {
  const small_device device(47);
  for (const key_pattern& pattern : key_patterns) {
    ASSERT_TRUE(sorts_keys(keys_like<int64_t>(pattern, several_tiles), std::greater{})) << pattern.name;
    ASSERT_TRUE(sorts_pairs(keys_like<float>(pattern, several_tiles))) << pattern.name;
  }
}

TEST(Sort, GoesDownSeveralLevels) {
  for (const key_kind kind : {key_kind::uniform, key_kind::zipf}) {
    const small_device device(kind == key_kind::uniform ? 43 : 45);
    ASSERT_TRUE(sorts_pairs(keys_like<float>({"", kind}, on_gpu ? 6'000'000 : 42'000)));
  }
}

TEST(Sort, IsStableWhateverOrderAtomicsTake) {
  const small_device device(47, false);
  EXPECT_TRUE(sorts_pairs(keys_like<float>({"", key_kind::small, 10}, several_tiles)));
  EXPECT_TRUE(sorts_pairs(keys_like<float>({"", key_kind::small, 10}, 500)));
  // The low digits are spread, so only the passes over the high ones go by atomics.
  const auto two_crowds = tabulate(1000, [](int64_t i) {
    return std::bit_cast<float>(
        static_cast<uint32_t>((i % 7 % 2 << 29) + (1 << 23) + scrambled(i) % (1 << 18)));
  });
  EXPECT_TRUE(sorts_pairs(two_crowds));
}

TEST(Sort, PutsEveryNanLastAndKeepsTheBits) {
  std::vector<float> keys = tabulate(129, [](int64_t i) { return i < 6 ? -NAN : static_cast<float>(i); });
  device_vector<float> found(keys);
  device_vector<int> values(iota(129));
  impel::sort_by_key(par, found, values);
  EXPECT_EQ(values[122], 128);
  EXPECT_TRUE(same_bits(float{found[123]}, -NAN));
  EXPECT_TRUE(sorts_pairs(keys, impel::greater<float>{}, nan_last{true}));
  EXPECT_TRUE(sorts_pairs({0.f, -0.f, 0.f}));
  EXPECT_TRUE(
      sorts_pairs(keys_like<float>({"", key_kind::normal}, several_tiles), std::greater{}, nan_last{true}));
}

TEST(Sort, KeepsZerosAndNansInOrderWithNoValues) {
  const small_device device(47);
  // Only some tiles have a key whose place among its equals shows.
  auto keys = keys_like<float>({"", key_kind::normal}, 2 * several_tiles);
  for (int64_t i = 0; i < several_tiles; ++i) keys[i] = key_of<float>({"", key_kind::normal}, i, 0, 0, false);
  device_vector<float> found(keys);
  impel::stable_sort(par, found);
  EXPECT_TRUE(all_same_bits(found.to_host(), gathered(keys, stable_order(keys))));
}

TEST(Sort, GetsIntegersBackFromTheirRanks) {
  const small_device device(47);
  for (const key_pattern& pattern : key_patterns)
    ASSERT_TRUE(sorts_keys(keys_like<uint32_t>(pattern, several_tiles), std::greater{})) << pattern.name;
}

TEST(Sort, TakesAnyNumberOfKeysThatAreCloseTogether) {
  const small_device device(64);
  for (const int close : {2, 9, 17, 40, 63, 64, 65, 200}) {
    auto keys = keys_like<float>({"", key_kind::small, 24}, 1500);
    for (int i = 0; i < close; ++i) keys[7 * i] = static_cast<float>((1 << 23) + 100 - i);
    ASSERT_TRUE(sorts_pairs(keys)) << close;
  }
}

TEST(Sort, MergesWideKeysThatAreCrowded) {
  const small_device device(64);
  for (const int64_t size : {700, on_gpu ? 2'000'000 : 5000}) {
    const auto keys = keys_like<int64_t>({"", key_kind::anded, 5}, size);
    const device_vector<int64_t> in(keys);
    device_vector<int64_t> out(size);
    // Keys that differ in their lowest bits alone show whether it is stable.
    impel::sort_copy(par, in, out, impel::by_bits{4, 64});
    const auto order = stable_order(keys, [](int64_t a, int64_t b) { return a >> 4 < b >> 4; });
    ASSERT_TRUE(all_equal(out.to_host(), gathered(keys, order))) << size;
  }
}

TEST(Sort, TakesFloatsInTheGapAroundZero) {
  const small_device device(64);
  for (const int64_t size : {int64_t{1500}, several_tiles + 3000}) {
    const auto keys = around_zero(size);
    ASSERT_TRUE(sorts_pairs(keys) && sorts_pairs(keys, std::greater{}, nan_last{true})) << size;
    // So long a top-k is a sort.
    device_vector<int> order(size);
    impel::arg_top_k(par, device_vector<double>(keys.begin(), keys.end()), size, order, impel::less{});
    ASSERT_TRUE(all_equal(order.to_host(), stable_order(keys))) << size;
  }
}

#ifdef IMPEL_EMULATOR
TEST(Sort, ClosesThatGapInOrderAndKeepsZerosApart) {
  using gap_type = impel::gpu::zero_gap<uint64_t>;
  const gap_type gap{900 * gap_type::exponent, 0};
  const auto closed = [&](double x) { return gap.closed(impel::detail::radix_order<double>{}.rank(x)); };
  for (double x = 1e-310; x < 1e300; x *= 1.37) {
    ASSERT_TRUE(closed(x) <= closed(1.37 * x) && closed(-1.37 * x) <= closed(-x)) << x;
    ASSERT_TRUE(closed(-x) < closed(0) && closed(0) < closed(x)) << x;
  }
  EXPECT_EQ(closed(1) - closed(0), uint64_t{1023 - 899} << 52);
}
#endif

TEST(Sort, TakesARangeOfBits) {
  const small_device device(47);
  const auto keys = random_items<int64_t>(several_tiles);
  const device_vector<int64_t> in(keys);
  for (const auto& [begin, end] : {std::pair{0, 0}, {64, 64}, {3, 8}, {5, 14}, {19, 64}}) {
    const auto bits = [&](int64_t key) {
      return (uint128{static_cast<uint64_t>(key) ^ uint64_t{1} << 63} & ((uint128{1} << end) - 1)) >> begin;
    };
    device_vector<int64_t> out(several_tiles);
    impel::sort_copy(par, in, out, impel::by_bits{begin, end, impel::greater{}});
    const auto order = stable_order(keys, [&](int64_t a, int64_t b) { return bits(a) > bits(b); });
    ASSERT_TRUE(all_equal(out.to_host(), gathered(keys, order))) << begin << " to " << end;
  }
  EXPECT_EQ(in.to_host(), keys);
}

TEST(Sort, TakesSkewedKeysDigitByDigit) {
  const auto keys = keys_like<uint32_t>({"", key_kind::anded, 2}, several_tiles);
  // Some widths take an odd number of passes, which a sort in place cannot.
  for (const int bits : {32, 21, 17}) {
    const small_device device(47, bits != 21);
    const auto low = [&](uint32_t key) { return key << (32 - bits); };
    const auto expected =
        gathered(keys, stable_order(keys, [&](uint32_t a, uint32_t b) { return low(a) < low(b); }));
    device_vector<uint32_t> in(keys), out(several_tiles);
    impel::sort_copy(par, in, out, impel::by_bits{0, bits});
    EXPECT_TRUE(all_equal(out.to_host(), expected)) << bits;
    impel::stable_sort(par, in, impel::by_bits{0, bits});
    EXPECT_TRUE(all_equal(in.to_host(), expected)) << bits;
  }
}

TEST(Sort, TakesManyKeysOfTwoDigitsDigitByDigit) {
  const small_device device(43);
  const auto keys = random_items<uint32_t>(on_gpu ? 3'000'000 : 42'000);
  // The fewer bits are mostly alike in a sample.
  for (const int bits : {14, on_gpu ? 10 : 7}) {
    device_vector<uint32_t> found(keys);
    impel::stable_sort(par, found, impel::by_bits{0, bits});
    const auto order =
        stable_order(keys, [&](uint32_t a, uint32_t b) { return a << (32 - bits) < b << (32 - bits); });
    EXPECT_TRUE(all_equal(found.to_host(), gathered(keys, order))) << bits;
  }
}

TEST(Sort, TakesTheWidestKeysAndGivesTheirIndices) {
  const small_device device(54);
  for (const key_pattern& pattern : {key_patterns[0], key_patterns[3]}) {
    const auto keys = keys_like<int128>(pattern, several_tiles);
    device_vector<int> order(several_tiles);
    impel::argsort(par, device_vector<int128>(keys), order);
    ASSERT_EQ(order.to_host(), stable_order(keys)) << pattern.name;
  }
}

#if IMPEL_DEVICE_IS_CUDA
using narrow = __half;
#else
using narrow = int16_t;
#endif

/// Every bit pattern must come back as often as it went in.
template <class Key>
testing::AssertionResult sorts_patterns(const key_pattern& pattern, int64_t size) {
  using bits = impel::detail::bits_of<Key>;
  const auto keys = tabulate(size, [&](int64_t i) {
    return impel::detail::bits_as<Key>(static_cast<bits>(key_of<uint32_t>(pattern, i, size, size)));
  });
  shifted<Key> found(keys, size % 16);
  impel::sort(par, found, std::greater{});
  const std::vector<Key> sorted = found.to_host();
  std::vector<int> surplus(1 << 8 * sizeof(Key));
  for (int64_t i = 0; i < size; ++i)
    ++surplus[impel::detail::bits_as<bits>(sorted[i])], --surplus[impel::detail::bits_as<bits>(keys[i])];
  if (!std::ranges::is_sorted(sorted, nan_last{true})) return testing::AssertionFailure() << "out of order";
  return all_equal(surplus, std::vector<int>(surplus.size()));
}

TEST(Sort, CountsNarrowKeys) {
  const int64_t least = impel::gpu::tuning::counting_sort_items;
  for (const int64_t size : {least - 1, least, int64_t{on_gpu ? 9'000'003 : 70'003}}) {
    EXPECT_TRUE(sorts_patterns<narrow>({"", key_kind::uniform}, size)) << size;
    EXPECT_TRUE(sorts_patterns<int8_t>({"", key_kind::uniform}, size)) << size;
  }
  for (const key_pattern pattern : {key_pattern{"", key_kind::anded, 4}, {"", key_kind::distinct, 3}}) {
    EXPECT_TRUE(sorts_patterns<narrow>(pattern, 5 * least));
    EXPECT_TRUE(sorts_patterns<int8_t>(pattern, 5 * least));
  }
}

TEST(Sort, CountsIntegersThatAreCloseTogether) {
  const small_device device(47);
  const auto from = [](int64_t lowest, int64_t ranks, int64_t size) {
    return tabulate(size, [&](int64_t i) { return lowest + static_cast<int64_t>(scrambled(i) % ranks); });
  };
  const int64_t size = on_gpu ? 30'000 : 3000, highest = std::numeric_limits<int64_t>::max();
  for (const int64_t lowest : {int64_t{-2500}, -highest - 1, highest - 5000}) {
    const auto keys = from(lowest, 5001, size);
    ASSERT_TRUE(sorts_keys(keys) && sorts_keys(keys, std::greater{})) << lowest;
    // The sample misses one of these places, whose key lies beyond the counters or wraps round into them.
    for (const int place : {1000, 1001, 1002}) {
      auto strayed = keys;
      strayed[place] = lowest == -2500 ? 9000 : ~lowest;
      ASSERT_TRUE(sorts_keys(strayed)) << lowest;
    }
  }
  // Here the pieces of the second level are of that kind.
  EXPECT_TRUE(sorts_keys(from(0, 1 << 16, on_gpu ? 6'000'000 : 42'000)));
}

TEST(Sort, FindsTheNthAndTheFirstFew) {
  const small_device device(47);
  for (const key_pattern& pattern : {key_patterns[0], key_patterns[7]}) {
    const auto keys = keys_like<int64_t>(pattern, several_tiles);
    const auto sorted = gathered(keys, stable_order(keys));
    for (const int64_t n : {int64_t{0}, several_tiles / 3, several_tiles - 1, several_tiles}) {
      device_vector<int64_t> around(keys), first(keys);
      impel::nth_element(par, around.begin(), around.begin() + n, around.end());
      impel::partial_sort(par, first, n);
      std::vector<int64_t> found = around.to_host();
      std::sort(found.begin(), found.begin() + n);
      std::sort(found.begin() + std::min(n + 1, several_tiles), found.end());
      ASSERT_EQ(found, sorted) << n;
      found = first.to_host();
      std::sort(found.begin() + n, found.end());
      ASSERT_EQ(found, sorted) << n;
    }
  }
}

TEST(Sort, RefusesBadArgumentsUntouched) {
  const std::vector<int64_t> before{3, 1, 2, 0};
  device_vector<int64_t> keys(before), few(3);
  EXPECT_REFUSED(impel::sort_copy(par, keys, few), "impel::sort_copy: the output is too short");
  EXPECT_REFUSED(impel::sort_copy(par, keys.begin(), keys.end() - 1, keys.begin() + 1), "overlaps");
  EXPECT_REFUSED(impel::sort(par, keys, impel::by_bits{8, 65}), "bits");
  EXPECT_REFUSED(impel::nth_element(par, keys, 5), "outside the range");
  EXPECT_REFUSED(impel::partial_sort(par, keys, -1), "negative");
  device_vector<float> floats(4);
  EXPECT_REFUSED(impel::sort_by_key(par, floats, device_vector<int>(3)), "shorter");
  EXPECT_REFUSED(impel::sort_by_key(par, floats, reinterpret_cast<int*>(floats.data())), "overlaps");
  std::vector<int8_t> indices(200);
  EXPECT_REFUSED(impel::argsort(impel::seq, iota(200), indices), "too narrow");
  EXPECT_EQ(keys.to_host(), before);
  impel::sort_copy(par, keys, keys);
  EXPECT_EQ(keys.to_host(), (std::vector<int64_t>{0, 1, 2, 3}));
}

#if IMPEL_DEVICE_IS_CUDA

/// The sampled places hold one key, and the others all differ, for every size that the sample could have.
TEST(Sort, RecoversFromAnInputBuiltToFoolItsSample) {
  const small_device device(47);
  const int64_t size = on_gpu ? 3'000'000 : 20'000;
  std::vector<float> keys = keys_like<float>({"", key_kind::uniform}, size);
  for (int buckets = 32; buckets <= (on_gpu ? 64 : 32); ++buckets) {
    const int samples = buckets * impel::gpu::tuning::samples_per_bucket;
    for (int i = 0; i < samples; ++i) keys[impel::gpu::sample_places(size, samples, 0)[i]] = 1e30f;
  }
  EXPECT_TRUE(sorts_pairs(keys));
}

#ifdef __CUDACC__
struct scrambled_float {
  IMPEL_HOST_DEVICE float operator()(int index) const {
    return impel::detail::bits_as<float>(static_cast<uint32_t>(scrambled(index) >> 34));
  }
};

/// Whether a place has another key than its value stands for, or is out of order by the bits of `mask`.
struct misplaced {
  const float* keys;
  const int* values;
  uint32_t mask;

  IMPEL_HOST_DEVICE uint64_t order_at(int i) const {
    return uint64_t{impel::detail::bits_as<uint32_t>(keys[i]) & mask} << 32 |
           static_cast<uint32_t>(values[i]);
  }
  IMPEL_HOST_DEVICE bool operator()(int i) const {
    return keys[i] != scrambled_float{}(values[i]) || (i > 0 && order_at(i - 1) >= order_at(i));
  }
};

TEST(Sort, TakesSoManyPairsThatLevelsHaveFewerBuckets) {
  size_t free = 0, total = 0;
  ASSERT_EQ(cudaMemGetInfo(&free, &total), cudaSuccess);
  if (free < size_t{9} << 30) GTEST_SKIP() << "needs 9 GiB of device memory";
  using namespace impel::gpu::tuning;
  for (const auto& [size, bits] : {std::pair{many_pairs, 30}, {many_pairs_of_few_ranks, 9}}) {
    device_vector<float> keys(size);
    device_vector<int> values(size);
    impel::copy(par, impel::counting(0, size), values);
    impel::transform(par, values, keys, scrambled_float{});
    impel::stable_sort_by_key(par, keys, values, impel::by_bits{0, bits});
    EXPECT_EQ(impel::count_if(par, impel::counting(0, size),
                              misplaced{keys.data(), values.data(), (1u << bits) - 1}),
              0);
  }
}
#endif

TEST(Sort, IsAsynchronous) {
  for (const int64_t size : {int64_t{100}, several_tiles + 1000}) {
    const auto keys = random_items<int64_t>(size);
    const device_vector<int64_t> in(keys);
    expect_asynchronous(
        gathered(keys, stable_order(keys)),
        [&](auto policy, int64_t* out) { impel::sort_copy(policy, in, out); }, sort_scratch_bytes);
  }
}

struct empty_allocator {
  size_t asked = 0;

  char* allocate(size_t bytes) {
    asked = bytes;
    throw std::bad_alloc();
  }
  static void deallocate(char*, size_t) {}
};

TEST(Sort, AsksForOneCopyAndALittleMore) {
#ifdef IMPEL_EMULATOR
  const small_device device(227);
  emulator::config.multiprocessors = 132, emulator::config.threads_per_multiprocessor = 2048;
#endif
  empty_allocator scratch;
  for (int64_t size = 10'000; size < int64_t{1} << 33; size *= 3) {
    // No item is touched before the allocator has given its memory.
    const auto keys = impel::first_n(impel::detail::bits_as<int64_t*>(uintptr_t{256}), size);
    EXPECT_THROW(impel::sort(par(scratch), keys), std::bad_alloc);
    EXPECT_LE(scratch.asked, static_cast<size_t>(8 * size + size / 5 + (5 << 20))) << size;
  }
}

TEST(Sort, LeavesItsDataAloneWhenMemoryRunsOut) {
  const auto keys = random_items<int64_t>(9000);
  device_vector<int64_t> found(keys);
  EXPECT_THROW(impel::sort(par(empty_allocator{}), found), std::bad_alloc);
  EXPECT_EQ(found.to_host(), keys);
  EXPECT_TRUE(sorts_keys(keys));
}

#endif

}  // namespace
