// Sorts of what one wave of a GPU's blocks can hold.
#include <algorithm/sort_cases.hpp>

#if IMPEL_DEVICE_IS_CUDA

namespace {

using namespace test;

/// The emulated device gets blocks that are large enough.
class OneWave : public testing::Test {
#ifdef IMPEL_EMULATOR
  const small_device device_{227};

 protected:
  OneWave() { emulator::config.threads_per_multiprocessor = 1024, emulator::config.multiprocessors = 8; }
#endif
};

/// More than one block sorts with no scratch memory.
constexpr int on_chip = 8192;
constexpr int64_t in_one_wave = emulated ? 9001 : 300'001;

/// Of `sorts_pairs`.
impel::gpu::wave_plan plan_for(int64_t size) {
  using namespace impel::gpu;
  using kernel = wave_kernel<sort_state<arrays<const float*, float*>, arrays<const int*, int*>,
                                        impel::detail::radix_order<float>, impel::detail::whole_input>>;
  const device_facts& device = context::current("").facts;
  return plan_wave(device, kernel::bytes.capacity_in(device.shared_bytes - int{sizeof(kernel::shared)}),
                   on_chip, size, wave_order::by_ranks);
}

TEST_F(OneWave, TakesSizesOnBothSidesOfEachPlan) {
  constexpr int64_t alone = impel::gpu::tuning::lone_wave_items;
  const int64_t too_many = impel::detail::first_where(
      in_one_wave, 1 << 24, [](int64_t size) { return plan_for(size).buckets == 0; });
  ASSERT_TRUE(plan_for(alone).buckets == 1 && plan_for(in_one_wave).tiles > 1);
  // The last has more buckets than the device holds blocks.
  for (const int64_t size : {int64_t{257}, alone, alone + 1, int64_t{on_chip + 1}, too_many - 1})
    ASSERT_TRUE(sorts_pairs(keys_like<float>({"", key_kind::normal}, size))) << size;
  EXPECT_TRUE(emulated || sorts_pairs(keys_like<float>({"", key_kind::normal}, too_many)));
}

TEST_F(OneWave, TakesAnyDistribution) {
  for (const key_pattern& pattern : key_patterns) {
    ASSERT_TRUE(sorts_pairs(keys_like<float>(pattern, emulated ? 1500 : in_one_wave))) << pattern.name;
    if (emulated && (&pattern - key_patterns) % 5 != 4) continue;
    ASSERT_TRUE(sorts_keys(keys_like<int64_t>(pattern, on_chip + 1), std::greater{})) << pattern.name;
  }
}

TEST_F(OneWave, TakesFloatsInTheGapAroundZero) {
  for (const int64_t size : {int64_t{900}, int64_t{2000}, in_one_wave})
    ASSERT_TRUE(sorts_pairs(around_zero(size))) << size;
}

TEST_F(OneWave, IsStableWhateverOrderAtomicsTake) {
#ifdef IMPEL_EMULATOR
  emulator::config.atomics_in_lane_order = false;
#endif
  EXPECT_TRUE(sorts_pairs(keys_like<float>({"", key_kind::distinct, 20}, in_one_wave)));
}

TEST_F(OneWave, IsStableForComparatorsAndShowsThemOnlyRealItems) {
  device_vector<int> strayed(1);
  const auto keys = keys_like<float>({"", key_kind::small, 8}, in_one_wave);
  shifted<record> found(records_of(keys), 1);
  impel::stable_sort(par, found, by_key{strayed.data()});
  EXPECT_TRUE(all_same_bits(found.to_host(), gathered(records_of(keys), stable_order(keys))));
  EXPECT_EQ(strayed[0], 0);
}

TEST_F(OneWave, GivesIndicesOfTheWidestKeys) {
  for (const key_pattern& pattern : {key_patterns[0], key_patterns[3]}) {
    const auto keys = keys_like<int128>(pattern, on_chip + 1);
    device_vector<int> order(keys.size());
    impel::argsort(par, device_vector<int128>(keys), order);
    ASSERT_EQ(order.to_host(), stable_order(keys)) << pattern.name;
  }
}

TEST_F(OneWave, TakesOneRowThatIsShorterThanTheInput) {
  const auto keys = keys_like<float>({"", key_kind::normal}, on_chip + 10);
  std::vector<int> expected = stable_order(std::vector(keys.begin(), keys.end() - 9));
  device_vector<int> order(keys.size(), -1);
  impel::segmented_argsort(par, device_vector<float>(keys), impel::segments::fixed(on_chip + 1, 1), order);
  expected.resize(keys.size(), -1);
  EXPECT_TRUE(all_equal(order.to_host(), expected));
}

TEST_F(OneWave, SamplesAgainWhereAnInputFoolsIt) {
  std::vector<float> keys = keys_like<float>({"", key_kind::uniform}, in_one_wave);
  const int samples = plan_for(in_one_wave).samples;
  for (int i = 0; i < samples; ++i) keys[impel::gpu::sample_places(in_one_wave, samples, 0)[i]] = 1e30f;
  EXPECT_TRUE(sorts_pairs(keys));
  // It has left the counters of both attempts at zero.
  EXPECT_TRUE(sorts_pairs(keys));
}

TEST_F(OneWave, LosesNothingToACycle) {
  auto items = small_records(emulated ? 9001 : 60'000);
  for (small_record& item : items) item.key = static_cast<int8_t>(item.index % 3);
  device_vector<small_record> in(items), apart(items.size());
  for (auto* out : {&apart, &in}) {
    EXPECT_REFUSED(impel::sort_copy(par, in, *out, by_small_key{true}), "strict weak order");
    std::vector<small_record> back = out->to_host();
    std::ranges::sort(back, {}, &small_record::index);
    EXPECT_TRUE(back == items);
  }
}

/// No sample can be sorted, and as it comes it sends most keys to two buckets.
TEST_F(OneWave, GivesUpOnFallingKeysAmongNans) {
#ifdef IMPEL_EMULATOR
  emulator::config.multiprocessors = 32;
#endif
  const auto items = records_of(tabulate(emulated ? on_chip + 1 : in_one_wave, [](int64_t i) {
    return i % 5 == 0 ? NAN : static_cast<float>(-i);
  }));
  device_vector<record> found(items);
  device_vector<int> strayed(1);
  arena scratch(sort_scratch_bytes);  // which has no zeros beyond the last attempt's counters
  EXPECT_REFUSED(impel::sort(par(scratch), found, by_key{strayed.data()}), "strict weak order");
  std::vector<record> back = found.to_host();
  std::ranges::sort(back, {}, &record::index);
  EXPECT_TRUE(all_same_bits(back, items));
  EXPECT_EQ(strayed[0], 0);
}

#ifdef IMPEL_EMULATOR
/// Two keys of one bucket are close together. Only a sample or a tile has any others.
struct notes_far_keys {
  int* last_block;

  bool operator()(int a, int b) const {
    if (std::abs(a - b) > in_one_wave / 2) *last_block = emulator::block_index();
    return a < b;
  }
};

TEST_F(OneWave, ALateBlockLeavesTheOverwrittenSampleAlone) {
  emulator::config.resident_blocks = 1;  // so the first block takes all tiles
  device_vector<int> keys(iota(in_one_wave)), last_block(1, -1);
  impel::sort(par, keys, notes_far_keys{last_block.data()});
  EXPECT_EQ(keys.to_host(), iota(in_one_wave));
  EXPECT_EQ(last_block[0], 0);
}
#endif

TEST_F(OneWave, LeavesOutTheBucketsThatATopKDoesNotWant) {
  const auto keys = keys_like<float>({"", key_kind::small, 12}, in_one_wave);
  std::vector<int> best = stable_order(keys, nan_last{true});
  best.resize(4500);
  device_vector<int> found(best.size());
  impel::arg_top_k(par, device_vector<float>(keys), std::ssize(best), found);
  EXPECT_TRUE(all_equal(found.to_host(), best));
}

TEST_F(OneWave, IsAsynchronous) {
#ifdef IMPEL_EMULATOR
  emulator::config.multiprocessors = 2;
#endif
  const auto keys = random_items<int64_t>(on_chip + 1);
  const device_vector<int64_t> in(keys);
  expect_asynchronous(
      gathered(keys, stable_order(keys)),
      [&](auto policy, int64_t* out) { impel::sort_copy(policy, in, out); }, sort_scratch_bytes);
}

}  // namespace

#endif
