// Impel's iterators, nested in each other, as inputs and outputs.
#include "cases.hpp"

namespace {

using namespace test;

static_assert(std::random_access_iterator<impel::counting_iterator<int>>);
static_assert(std::random_access_iterator<impel::transform_iterator<const int*, halved>>);
static_assert(std::random_access_iterator<impel::strided_iterator<int*>>);

struct mix {
  IMPEL_HOST_DEVICE double operator()(int8_t a, float b, int c) const { return a * double{b} + c; }
};

/// Assigning a number changes only a part of it.
struct labelled {
  int label, value;

  IMPEL_HOST_DEVICE labelled& operator=(int given) { return value = given, *this; }
  bool operator==(const labelled&) const = default;
};

TEST(Iterators, AssignToTheItemThatIsThere) {
  const auto with = [](auto value) {
    return tabulate(5000, [&](int64_t i) { return labelled{int(i), value(int(i))}; });
  };
  shifted<labelled> out(with([](int) { return -1; }), 1);
  impel::copy(par, impel::counting(0, 5000), impel::reversed(out));
  EXPECT_TRUE(out.to_host() == with([](int i) { return 4999 - i; }));
}

TEST(Iterators, ZipsArraysOfUnlikeWidthAndAlignment) {
  for_each_sample([&](sample s) {
    const auto a = random_items<int8_t>(s.size, s.seed);
    const auto b = random_items<float>(s.size, s.seed);
    shifted as(a, s.in_shift);
    shifted bs(b, s.out_shift);
    device_vector<double> out(s.size);
    const auto all = impel::zipped(as, impel::reversed(bs), impel::counting(5, s.size));
    const auto expected =
        tabulate(s.size, [&](int64_t i) { return mix{}(a[i], b[s.size - 1 - i], int(5 + i)); });
    impel::transform(par, all, out, impel::zip_function{mix{}});
    EXPECT_TRUE(all_equal(out.to_host(), expected));
    EXPECT_EQ(impel::reduce(par, impel::transformed(all, impel::zip_function{mix{}})),
              std::accumulate(expected.begin(), expected.end(), 0.0));
    std::vector<double> sums(s.size);
    std::partial_sum(expected.begin(), expected.end(), sums.begin());
    impel::inclusive_scan(par, impel::transformed(all, impel::zip_function{mix{}}), out);
    EXPECT_TRUE(all_equal(out.to_host(), sums));
  });
}

struct sum_of_all {
  IMPEL_HOST_DEVICE int operator()(auto... items) const { return (items + ...); }
};

TEST(Iterators, ScansAZipOfManyArrays) {
  const device_vector<int> ones(3000, 1);
  const auto all = impel::zipped(ones, ones, ones, ones, ones, ones, ones, ones, ones, ones, ones, ones);
  device_vector<int> out(3000);
  impel::inclusive_scan(par, impel::transformed(all, impel::zip_function{sum_of_all{}}), out);
  EXPECT_TRUE(all_equal(out.to_host(), tabulate(3000, [](int64_t i) { return int(12 * (i + 1)); })));
}

struct look_up {
  int table[64];
  IMPEL_HOST_DEVICE int operator()(uint8_t item) const { return table[item % 64]; }
};

TEST(Iterators, ScansThroughAFunctionTooLargeToCopy) {
  look_up squares{};
  for (int i = 0; i < 64; ++i) squares.table[i] = i * i;
  for_each_sample([&](sample s) {
    const auto items = random_items<uint8_t>(s.size, s.seed);
    shifted in(items, s.in_shift);
    device_vector<int> out(s.size);
    impel::inclusive_scan(par, impel::transformed(in, squares), out);
    std::vector<int> sums(s.size);
    std::transform_inclusive_scan(items.begin(), items.end(), sums.begin(), std::plus{}, squares);
    EXPECT_TRUE(all_equal(out.to_host(), sums));
  });
}

TEST(Iterators, ScansFromTheBackThroughAFunction) {
  for_each_sample([&](sample s) {
    auto items = random_items<float>(s.size, s.seed);
    shifted<float> in(items, s.in_shift), out(items, s.out_shift);
    impel::inclusive_scan(par, impel::reversed(in),
                          impel::transformed_output(impel::reversed(out), halved{}));
    std::partial_sum(items.rbegin(), items.rend(), items.rbegin());
    EXPECT_TRUE(all_equal(out.to_host(), tabulate(s.size, [&](int64_t i) { return items[i] / 2; })));
  });
}

struct store_sum {
  int* out;
  IMPEL_HOST_DEVICE void operator()(int64_t index, int value) const { out[index] = int(index) + value; }
};

TEST(Iterators, EachKindReadsOrWrites) {
  const device_vector<int> in{1, 2, 3, 4, 5}, indices{4, 0, 2};
  device_vector<int> out(5);
  const auto expect = [&](const std::vector<int>& expected) {
    EXPECT_EQ(out.to_host(), expected);
    out.assign(5, 0);
  };
  impel::copy(par, impel::strided(in, 2), out), expect({1, 3, 5, 0, 0});
  impel::copy(par, impel::constant(7, 2), impel::strided(out, 3)), expect({7, 0, 0, 7, 0});
  impel::copy(par, impel::permuted(in, indices), impel::permuted(out, indices)), expect({1, 0, 3, 0, 5});
  impel::copy(par, in, impel::tabulate_output_iterator(store_sum{out.data()})), expect({1, 3, 5, 7, 9});
  impel::copy(par, impel::zipped(in, impel::reversed(in)),
              impel::zip_iterator(impel::discard_iterator{}, out.begin()));
  expect({5, 4, 3, 2, 1});
  impel::reverse_copy(par, impel::reversed(in), out), expect({1, 2, 3, 4, 5});
  impel::reverse_copy(par, in.rbegin(), in.rend(), out), expect({1, 2, 3, 4, 5});
  impel::adjacent_difference(par, impel::reversed(in), impel::reversed(out)), expect({-1, -1, -1, -1, 5});
  EXPECT_EQ(impel::copy_if(par, in, impel::discard_iterator{}, odd{}) - impel::discard_iterator{}, 3);
  EXPECT_REFUSED(impel::zipped(in, indices), "differ in length");
  EXPECT_REFUSED(impel::strided(in, 0), "positive");
}

}  // namespace
