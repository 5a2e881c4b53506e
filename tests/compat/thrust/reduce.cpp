#include <thrust/count.h>
#include <thrust/equal.h>
#include <thrust/extrema.h>
#include <thrust/find.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/logical.h>
#include <thrust/mismatch.h>
#include <thrust/partition.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>

#include "support.hpp"

namespace reductions {

TEST(Reduce, Sums) {
  const ints items = scattered(1000);
  const device_ints v = items;
  EXPECT_EQ(thrust::reduce(v.begin(), v.end()), sum_of(items));
  EXPECT_EQ(thrust::reduce(thrust::device, v.begin(), v.begin(), 4), 4);
  EXPECT_EQ(thrust::reduce(v.begin(), v.end(), -1, thrust::maximum<int>()), std::ranges::max(items));
  EXPECT_EQ(thrust::transform_reduce(v.begin(), v.end(), twice{}, 1, thrust::plus<int>()),
            2 * sum_of(items) + 1);
  device_ints total(1);
  thrust::reduce_into(v.begin(), v.end(), total.begin(), 2);
  EXPECT_EQ(total[0], sum_of(items) + 2);
}

TEST(Reduce, TheStartValueNamesTheAccumulator) {
  const thrust::device_vector<float> halves(4, 1.5f);
  EXPECT_EQ(thrust::reduce(halves.begin(), halves.end(), 0), 4);
  const device_ints large(4, 1 << 20);
  EXPECT_EQ(thrust::inner_product(large.begin(), large.end(), large.begin(), 0LL), 1LL << 42);
}

TEST(Reduce, Counts) {
  const ints items = scattered(10);
  const device_ints v = items;
  EXPECT_EQ(thrust::count(v.begin(), v.end(), 3), std::ranges::count(items, 3));
  EXPECT_EQ(thrust::count_if(v.begin(), v.end(), is_odd{}), std::ranges::count_if(items, is_odd{}));
  const thrust::counting_iterator<short> zero(0);
  const auto odd = thrust::count_if(thrust::seq, zero, zero + 5, is_odd{});
  static_assert(std::is_same_v<decltype(odd), const decltype(zero)::difference_type>);
  EXPECT_EQ(odd, 2);
}

TEST(Reduce, ExtremaAreTheFirstOfTheirTies) {
  const device_ints v{3, 9, 1, 9, 1};
  EXPECT_EQ(thrust::min_element(v.begin(), v.end()), v.begin() + 2);
  EXPECT_EQ(thrust::max_element(v.begin(), v.end(), thrust::greater<int>()), v.begin() + 2);
  const auto [least, greatest] = thrust::minmax_element(v.begin(), v.end());
  EXPECT_EQ(least, v.begin() + 2);
  EXPECT_EQ(greatest, v.begin() + 1);
  EXPECT_EQ(thrust::minmax_element(v.end(), v.end()).second, v.end());
}

TEST(Search, Finds) {
  const device_ints v{1, 3, 4, 2};
  EXPECT_EQ(thrust::find(v.begin(), v.end(), 4), v.begin() + 2);
  EXPECT_EQ(thrust::find_if(v.begin() + 2, v.end(), is_odd{}), v.end());
  EXPECT_EQ(thrust::find_if_not(v.begin(), v.end(), is_odd{}), v.begin() + 2);
  EXPECT_EQ(thrust::partition_point(v.begin(), v.end(), is_odd{}), v.begin() + 2);
  EXPECT_TRUE(thrust::is_partitioned(v.begin(), v.end(), is_odd{}));
  EXPECT_TRUE(thrust::any_of(v.begin(), v.end(), is_odd{}));
  EXPECT_FALSE(thrust::all_of(v.begin(), v.end(), is_odd{}));
  EXPECT_FALSE(thrust::none_of(v.begin(), v.end(), is_odd{}));
  EXPECT_FALSE(thrust::is_sorted(v.begin(), v.end()));
  EXPECT_EQ(thrust::is_sorted_until(v.begin(), v.end()), v.begin() + 3);
}

TEST(Search, Compares) {
  const device_ints a{1, 12, 23}, b{1, 12, 24};
  EXPECT_FALSE(thrust::equal(a.begin(), a.end(), b.begin()));
  EXPECT_TRUE(thrust::equal(a.begin(), a.end(), b.begin(), same_tens{}));
  EXPECT_EQ(thrust::mismatch(a.begin(), a.end(), b.begin()).second, b.begin() + 2);
  EXPECT_EQ(thrust::mismatch(a.begin(), a.end(), b.begin(), b.begin() + 1).first, a.begin() + 1);
}

}  // namespace reductions
