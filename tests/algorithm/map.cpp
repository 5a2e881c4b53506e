// The algorithms of the map engine.
#include "cases.hpp"

namespace {

using namespace test;

template <class From, class To>
void expect_transforms() {
  for_each_sample([&](sample s) {
    const auto items = random_items<From>(s.size, s.seed);
    shifted<To> out(std::vector<To>(s.size), s.out_shift);
    EXPECT_EQ(impel::transform(par, shifted(items, s.in_shift), out, halved{}), out.end());
    // NOLINTNEXTLINE(bugprone-integer-division)
    EXPECT_TRUE(all_equal(out.to_host(), tabulate(s.size, [&](int64_t i) { return To(items[i] / 2); })));
  });
}

TEST(Map, TransformsBetweenWidths) {
  expect_transforms<int8_t, int8_t>();
  expect_transforms<int16_t, double>();
  expect_transforms<int128, uint8_t>();
}

template <class T>
void expect_reversals() {
  for_each_sample(
      [&](sample s) {
        auto items = tabulate(s.size, T::numbered);
        shifted<T> in(items, s.in_shift), out(items, s.out_shift);
        impel::reverse_copy(par, in, out);
        impel::reverse(par, in);
        std::ranges::reverse(items);
        EXPECT_TRUE(all_equal(in.to_host(), items));
        EXPECT_TRUE(all_equal(out.to_host(), items));
      },
      9000);
}

TEST(Map, ReversesItemsOfAnySize) {
  expect_reversals<stretch<uint8_t>>();
  expect_reversals<stretch<uint8_t, 1>>();
  expect_reversals<stretch<int16_t, 1>>();
  expect_reversals<stretch<int, 1>>();
  expect_reversals<stretch<int64_t, 2>>();
  expect_reversals<stretch<int, 23>>();
}

struct increment {
  IMPEL_HOST_DEVICE void operator()(int& x) const { ++x; }
};

struct nine {
  IMPEL_HOST_DEVICE int operator()() const { return 9; }
};

TEST(Map, Overwrites) {
  for_each_sample(
      [&](sample s) {
        shifted<int> items(std::vector<int>(s.size), s.in_shift);
        const auto expect = [&](int first, int step) {
          EXPECT_TRUE(
              all_equal(items.to_host(), tabulate(s.size, [&](int64_t i) { return int(first + step * i); })));
        };
        impel::fill(par, items, 4), expect(4, 0);
        impel::sequence(par, items, 3, -2), expect(3, -2);
        impel::for_each(par, items, increment{}), expect(4, -2);
        impel::generate_n(par, items.begin(), s.size, nine{}), expect(9, 0);
        impel::tabulate(par, items, times{3}), expect(0, 3);
        impel::uninitialized_fill(par, items, 1), expect(1, 0);
      },
      9000);
}

struct Map4 : testing::Test {
  using list = std::vector<int>;
  const device_vector<int> in{1, 2, 3, 4}, stencil{1, 0, 0, 1}, indices{2, 0, 3, 1};
  device_vector<int> out{-1, -1, -1, -1};

  void expect(const list& expected) {
    EXPECT_EQ(out.to_host(), expected);
    out.assign(4, -1);
  }
};

TEST_F(Map4, TransformsSeveralInputsAndSomeItems) {
  impel::transform(par, in, indices, out, impel::minus{}), expect({-1, 2, 0, 3});
  impel::transform_if(par, in, out, halved{}, odd{}), expect({0, -1, 1, -1});
  impel::transform_if(par, in, stencil, out, halved{}, odd{}), expect({0, -1, -1, 2});
  impel::transform_if(par, in, indices, stencil, out, impel::plus{}, odd{}), expect({3, -1, -1, 5});
  impel::transform(par, impel::counted(in, device_vector<int64_t>{3}), out, halved{}), expect({0, 1, 1, -1});
}

TEST_F(Map4, Replaces) {
  impel::replace(par, out = in, 2, 7), expect({1, 7, 3, 4});
  impel::replace_if(par, out = in, odd{}, 7), expect({7, 2, 7, 4});
  impel::replace_if(par, out = in, stencil, odd{}, 7), expect({7, 2, 3, 7});
  impel::replace_copy(par, in, out, 4, 7), expect({1, 2, 3, 7});
  impel::replace_copy_if(par, in, out, odd{}, 7), expect({7, 2, 7, 4});
  impel::replace_copy_if(par, in, stencil, out, odd{}, 7), expect({7, 2, 3, 7});
}

TEST_F(Map4, GathersAndScatters) {
  impel::gather(par, indices, in, out), expect({3, 1, 4, 2});
  impel::scatter(par, in, indices, out), expect({2, 4, 1, 3});
  const device_vector<int> wild{2, INT32_MAX, INT32_MIN, 1};
  impel::gather_if(par, wild, stencil, in, out), expect({3, -1, -1, 2});
  impel::scatter_if(par, in, wild, stencil, out), expect({-1, 4, 1, -1});
  EXPECT_REFUSED(impel::gather(par, indices, out, out), "overlaps");
  EXPECT_REFUSED(impel::scatter(par, out, indices, out), "overlaps");
}

TEST_F(Map4, CopiesAndSwaps) {
  impel::copy(par, in, out), expect({1, 2, 3, 4});
  impel::uninitialized_copy_n(par, in.begin(), 2, out), expect({1, 2, -1, -1});
  list host{5, 6, 7, 8};
  impel::copy(par, host, out), expect(host);
  impel::copy(par, in, host);
  EXPECT_EQ(host, in.to_host());
  device_vector<int> other(in);
  impel::swap_ranges(par, out, other), expect({1, 2, 3, 4});
  EXPECT_EQ(other.to_host(), list(4, -1));
  EXPECT_REFUSED(impel::copy_n(par, other.begin(), 3, other.begin() + 1), "overlaps");
  EXPECT_REFUSED(impel::copy_n(par, in.begin(), -1, out), "negative");
}

}  // namespace
