// Scans of whole inputs.
#include "cases.hpp"

namespace {

using namespace test;

template <class T, class Op = impel::plus<>>
void expect_inclusive(int64_t largest, Op op = {}) {
  for_each_sample(
      [&](sample s) {
        auto items = random_items<T>(s.size, s.seed);
        shifted<T> in(items, s.in_shift), out(items, s.out_shift);
        EXPECT_EQ(impel::inclusive_scan(par, in, out, op), out.end());
        std::partial_sum(items.begin(), items.end(), items.begin(), op);
        EXPECT_TRUE(all_equal(out.to_host(), items));
        impel::inclusive_scan(par, in.begin(), in.end(), in.begin(), op);
        EXPECT_TRUE(all_equal(in.to_host(), items));
      },
      largest);
}

TEST(Scan, InclusiveOfEachWidth) {
  expect_inclusive<int8_t>(70'000);
  expect_inclusive<uint16_t>(40'000, impel::maximum{});
  expect_inclusive<int>(300'000);
  expect_inclusive<double>(10'000);
  expect_inclusive<int128>(150'000);
}

TEST(Scan, ExclusiveKeepsTheOrderOfAProduct) {
  for_each_sample(
      [&](sample s) {
        auto items = tabulate(s.size, matrix::numbered);
        shifted<matrix> in(items, s.in_shift);
        const matrix start{2, 1, 1, 1};
        impel::exclusive_scan(par, in, in, start, impel::multiplies{});
        matrix product = start;
        for (matrix& item : items) item = std::exchange(product, product * item);
        EXPECT_TRUE(all_equal(in.to_host(), items));
      },
      140'000);
}

template <class Stretch>
void expect_only_neighbours_joined() {
  device_vector<int> strayed(1);
  for_each_sample(
      [&](sample s) {
        shifted<Stretch> in(tabulate(s.size, Stretch::numbered), s.in_shift);
        impel::inclusive_scan(par, in, in, join{strayed.data()}, Stretch::start());
        EXPECT_TRUE(all_equal(in.to_host(),
                              tabulate(s.size, [](int64_t i) { return Stretch(0, int((i + 1) % 251)); })));
      },
      20'000);
  EXPECT_EQ(strayed.to_host()[0], 0);
}

TEST(Scan, TheOperatorSeesNoPadding) {
  expect_only_neighbours_joined<stretch<uint8_t, 1>>();
  expect_only_neighbours_joined<stretch<int, 1>>();
  expect_only_neighbours_joined<stretch<int, 23>>();
}

TEST(Scan, AccumulatesInTheWiderOfOutputAndStart) {
  const device_vector<uint8_t> bytes(10'000, 200);
  device_vector<int> out(10'000);
  impel::exclusive_scan(par, bytes, out);
  EXPECT_EQ(out.to_host(), tabulate(10'000, [](int64_t i) { return int(200 * i); }));
  impel::transform_exclusive_scan(par, bytes, out, 7, impel::plus{}, halved{});
  EXPECT_EQ(out.to_host(), tabulate(10'000, [](int64_t i) { return int(7 + 100 * i); }));
  impel::transform_inclusive_scan(par, bytes, out, impel::plus{}, halved{});
  EXPECT_EQ(out.to_host(), tabulate(10'000, [](int64_t i) { return int(100 + 100 * i); }));
}

TEST(Scan, FloatsAreRepeatable) {
  const device_vector<float> in(
      tabulate(on_gpu ? 50'000'000 : 280'000, [](int64_t i) { return 1.f / float(1 + i % 1001); }));
  device_vector<float> first(in.size()), again(in.size());
  impel::inclusive_scan(par, in, first);
  for (int i = 0; i < (on_gpu ? 20 : 1); ++i) {
    impel::inclusive_scan(par, in, again);
    EXPECT_TRUE(impel::equal(par, first, again));
  }
}

TEST(Scan, TakesItsCountFromMemory) {
  const device_vector<int> ones(20'000, 1);
  for (const int64_t count : {0, 1, 8192, 19'999, 20'000}) {
    const device_vector<int64_t> size{count};
    device_vector<int> out(20'000, -1);
    impel::inclusive_scan(par, impel::counted(ones, size), out);
    EXPECT_EQ(out.to_host(), tabulate(20'000, [&](int64_t i) { return i < count ? int(i + 1) : -1; }));
  }
}

TEST(Scan, AdjacentDifference) {
  for_each_sample([&](sample s) {
    auto items = random_items<uint32_t>(s.size, s.seed);
    shifted<uint32_t> in(items, s.in_shift), out(items, s.out_shift);
    std::adjacent_difference(items.begin(), items.end(), items.begin());
    EXPECT_EQ(impel::adjacent_difference(par, in, out), out.end());
    EXPECT_TRUE(all_equal(out.to_host(), items));
    impel::adjacent_difference(par, in, in);
    EXPECT_TRUE(all_equal(in.to_host(), items));
  });
}

TEST(Scan, RefusesBadOutputs) {
  device_vector<int> items(10, 1), few(9);
  EXPECT_REFUSED(impel::inclusive_scan(par, items, few), "too short");
  EXPECT_REFUSED(impel::inclusive_scan(par, items.begin(), items.end() - 1, items.begin() + 1), "overlaps");
  EXPECT_EQ(items.to_host(), std::vector(10, 1));
}

}  // namespace
