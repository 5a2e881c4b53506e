#include <thrust/binary_search.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/merge.h>
#include <thrust/set_operations.h>

#include <list>

#include "support.hpp"

namespace merges {

ints sorted(ints items) { return std::ranges::sort(items), items; }

TEST(Merge, KeysAndValues) {
  const ints left = sorted(scattered(1000)), right = sorted(scattered(1000, 999));
  device_ints a = left, b = right, out(a.size() + b.size()), values(out.size());
  ints expected;
  std::ranges::merge(left, right, std::back_inserter(expected));
  EXPECT_EQ(up_to(out, thrust::merge(a.begin(), a.end(), b.begin(), b.end(), out.begin())), expected);

  a = {5, 1}, b = {5, 3};
  const auto ends = thrust::merge_by_key(
      a.begin(), a.end(), b.begin(), b.end(), thrust::make_counting_iterator(0),
      thrust::make_counting_iterator(10), out.begin(), values.begin(), thrust::greater<int>());
  EXPECT_EQ(up_to(out, ends.first), (ints{5, 5, 3, 1}));
  EXPECT_EQ(up_to(values, ends.second), (ints{0, 10, 11, 1}));
}

TEST(Sets, Operations) {
  device_ints a{1, 2, 2, 4}, b{2, 3}, out(6);
  const auto a0 = a.begin(), a1 = a.end(), b0 = b.begin(), b1 = b.end();
  EXPECT_EQ(up_to(out, thrust::set_union(a0, a1, b0, b1, out.begin())), (ints{1, 2, 2, 3, 4}));
  EXPECT_EQ(up_to(out, thrust::set_difference(a0, a1, b0, b1, out.begin())), (ints{1, 2, 4}));
  EXPECT_EQ(up_to(out, thrust::set_symmetric_difference(a0, a1, b0, b1, out.begin())), (ints{1, 2, 3, 4}));
  const thrust::discard_iterator<> nowhere;
  EXPECT_EQ(thrust::set_intersection(a0, a1, b0, b1, nowhere) - nowhere, 1);
}

TEST(Sets, ByKey) {
  device_ints a{1, 2, 2, 4}, b{2, 3}, a_values{10, 11, 12, 13}, b_values{20, 21}, keys(6), out(6);
  const auto a0 = a.begin(), a1 = a.end(), b0 = b.begin(), b1 = b.end(), x = a_values.begin(),
             y = b_values.begin();
  EXPECT_EQ(up_to(out, thrust::set_union_by_key(a0, a1, b0, b1, x, y, keys.begin(), out.begin()).second),
            (ints{10, 11, 12, 21, 13}));
  EXPECT_EQ(up_to(out, thrust::set_difference_by_key(a0, a1, b0, b1, x, y, keys.begin(), out.begin()).second),
            (ints{10, 12, 13}));
  EXPECT_EQ(
      up_to(out,
            thrust::set_symmetric_difference_by_key(a0, a1, b0, b1, x, y, keys.begin(), out.begin()).second),
      (ints{10, 12, 21, 13}));
  EXPECT_EQ(up_to(out, thrust::set_intersection_by_key(a0, a1, b0, b1, x, keys.begin(), out.begin()).second),
            ints{11});
}

TEST(Sets, OfListsIntoOutputsThatMakeOnePass) {
  const ints left = sorted(scattered(1000)), right = sorted(scattered(1000, 999));
  const std::list<int> a(left.begin(), left.end()), b(right.begin(), right.end());
  ints out, expected;
  thrust::set_union(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(out));
  thrust::merge(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(out));
  std::ranges::set_union(left, right, std::back_inserter(expected));
  std::ranges::merge(left, right, std::back_inserter(expected));
  EXPECT_EQ(out, expected);
}

TEST(BinarySearch, OneValue) {
  const device_ints v{1, 3, 3, 7};
  EXPECT_EQ(thrust::lower_bound(v.begin(), v.end(), 3), v.begin() + 1);
  EXPECT_EQ(thrust::upper_bound(v.begin(), v.end(), 3, thrust::less<int>()), v.begin() + 3);
  EXPECT_FALSE(thrust::binary_search(v.begin(), v.end(), 4));
  EXPECT_EQ(thrust::equal_range(v.begin(), v.end(), 3), thrust::make_pair(v.begin() + 1, v.begin() + 3));
}

TEST(BinarySearch, ManyValues) {
  device_ints v{1, 3, 3, 7}, needles{3, 0, 9}, out(3);
  EXPECT_EQ(thrust::lower_bound(v.begin(), v.end(), needles.begin(), needles.end(), out.begin()), out.end());
  EXPECT_EQ(to_host(out), (ints{1, 0, 4}));
  thrust::upper_bound(v.begin(), v.end(), needles.begin(), needles.end(), out.begin(), thrust::less<int>());
  EXPECT_EQ(to_host(out), (ints{3, 0, 4}));
  thrust::binary_search(v.begin(), v.end(), needles.begin(), needles.end(), out.begin());
  EXPECT_EQ(to_host(out), (ints{1, 0, 0}));
}

}  // namespace merges
