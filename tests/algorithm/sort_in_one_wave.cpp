// Sorts of what one wave of a GPU's blocks can hold.
#include <algorithm/sort_cases.hpp>

#if IMPEL_DEVICE_IS_CUDA

namespace {

using namespace test;

/// The emulated device gets blocks that are large enough.
class OneWave : public testing::Test {
#ifdef IMPEL_EMULATOR
  const small_device device_{68};

 protected:
  OneWave() { emulator::config.threads_per_multiprocessor = 1024, emulator::config.multiprocessors = 4; }
#endif
};

/// Several tiles, and several buckets for each block.
constexpr int64_t in_one_wave = emulated ? 3500 : 600'001;

/// Of `sorts_pairs`.
impel::gpu::wave_plan plan_for(int64_t size) {
  using namespace impel::gpu;
  using kernel = wave_kernel<sort_state<arrays<const float*, float*>, arrays<const int*, int*>,
                                        impel::detail::radix_order<float>, impel::detail::whole_input>>;
  const device_facts& device = context::current("").facts;
  return plan_wave(device, kernel::bytes.capacity_in(device.shared_bytes - int{sizeof(kernel::shared)}), size);
}

TEST_F(OneWave, TakesSizesOnBothSidesOfEachPlan) {
  const auto first_where = [](auto holds) {
    return impel::detail::first_where(int64_t{1}, 1 << 24, [&](int64_t size) { return holds(plan_for(size)); });
  };
  const int64_t dealt = first_where([](auto plan) { return plan.buckets != 1; });
  const int64_t too_many = first_where([](auto plan) { return plan.buckets == 0; });
  ASSERT_TRUE(dealt < in_one_wave && in_one_wave < too_many);
  for (const int64_t size : {int64_t{257}, dealt - 1, dealt, too_many - 1, too_many})
    ASSERT_TRUE(sorts_pairs(keys_like<float>({"", key_kind::normal}, size))) << size;
}

TEST_F(OneWave, TakesAnyDistribution) {
  for (const key_pattern& pattern : key_patterns) {
    ASSERT_TRUE(sorts_pairs(keys_like<float>(pattern, in_one_wave))) << pattern.name;
    ASSERT_TRUE(sorts_keys(keys_like<int64_t>(pattern, in_one_wave / 2), std::greater{})) << pattern.name;
  }
}

TEST_F(OneWave, IsStableForComparatorsAndShowsThemOnlyRealItems) {
  device_vector<int> strayed(1);
  for (const int64_t size : {int64_t{emulated ? 1100 : 8193}, in_one_wave}) {
    const auto keys = keys_like<float>({"", key_kind::small, 8}, size);
    shifted<record> found(records_of(keys), 1);
    impel::stable_sort(par, found, by_key{strayed.data()});
    ASSERT_TRUE(all_same_bits(found.to_host(), gathered(records_of(keys), stable_order(keys)))) << size;
  }
  EXPECT_EQ(strayed[0], 0);
}

TEST_F(OneWave, GivesIndicesOfTheWidestKeysAndTheirTop) {
  const auto keys = keys_like<int128>({"", key_kind::anded, 2}, in_one_wave / 3);
  const device_vector<int128> in(keys);
  device_vector<int> order(keys.size());
  impel::argsort(par, in, order);
  EXPECT_EQ(order.to_host(), stable_order(keys));
}

TEST_F(OneWave, SamplesAgainWhereAnInputFoolsIt) {
  std::vector<float> keys = keys_like<float>({"", key_kind::uniform}, in_one_wave);
  const int samples = plan_for(in_one_wave).samples;
  for (int i = 0; i < samples; ++i) keys[impel::gpu::sample_places(in_one_wave, samples, 0)[i]] = 1e30f;
  EXPECT_TRUE(sorts_pairs(keys));
  // It has left its counters at zero.
  EXPECT_TRUE(sorts_pairs(keys_like<float>({"", key_kind::uniform}, in_one_wave)));
}

TEST_F(OneWave, LosesNothingToACycle) {
  auto items = small_records(emulated ? 4000 : 60'000);
  for (small_record& item : items) item.key = static_cast<int8_t>(item.index % 3);
  device_vector<small_record> in(items), apart(items.size());
  for (auto* out : {&apart, &in}) {
    EXPECT_REFUSED(impel::sort_copy(par, in, *out, by_small_key{true}), "strict weak order");
    std::vector<small_record> back = out->to_host();
    std::ranges::sort(back, {}, &small_record::index);
    EXPECT_TRUE(back == items);
  }
}

TEST_F(OneWave, IsAsynchronous) {
  const auto keys = random_items<int64_t>(in_one_wave / 2);
  const device_vector<int64_t> in(keys);
  expect_asynchronous(
      gathered(keys, stable_order(keys)), [&](auto policy, int64_t* out) { impel::sort_copy(policy, in, out); },
      sort_scratch_bytes);
}

}  // namespace

#endif
