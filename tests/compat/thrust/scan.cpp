#include <thrust/adjacent_difference.h>
#include <thrust/copy.h>
#include <thrust/partition.h>
#include <thrust/reduce.h>
#include <thrust/remove.h>
#include <thrust/scan.h>
#include <thrust/transform_scan.h>
#include <thrust/unique.h>

#include "support.hpp"

namespace scans {

TEST(Scan, Sums) {
  const ints items = scattered(100);
  ints expected(items.size());
  device_ints v = items, out(v.size());
  std::inclusive_scan(items.begin(), items.end(), expected.begin());
  EXPECT_EQ(thrust::inclusive_scan(v.begin(), v.end(), out.begin()), out.end());
  EXPECT_EQ(to_host(out), expected);
  thrust::adjacent_difference(out.begin(), out.end(), out.begin());
  EXPECT_EQ(to_host(out), items);
  std::exclusive_scan(items.begin(), items.end(), expected.begin(), 5);
  thrust::exclusive_scan(thrust::device, v.begin(), v.end(), v.begin(), 5);
  EXPECT_EQ(to_host(v), expected);
}

TEST(Scan, StartValuesAndFunctions) {
  device_ints v{1, 2, 3}, out(3);
  thrust::inclusive_scan(v.begin(), v.end(), out.begin(), 2, thrust::multiplies<int>());
  EXPECT_EQ(to_host(out), (ints{2, 4, 12}));
  thrust::transform_inclusive_scan(v.begin(), v.end(), out.begin(), twice{}, thrust::plus<int>());
  EXPECT_EQ(to_host(out), (ints{2, 6, 12}));
  thrust::transform_inclusive_scan(v.begin(), v.end(), out.begin(), twice{}, 1, thrust::plus<int>());
  EXPECT_EQ(to_host(out), (ints{3, 7, 13}));
  thrust::transform_exclusive_scan(v.begin(), v.end(), out.begin(), twice{}, 1, thrust::plus<int>());
  EXPECT_EQ(to_host(out), (ints{1, 3, 7}));
}

struct wide_plus {
  ANYWHERE long long operator()(long long a, long long b) const { return a + b; }
};

TEST(Scan, AStartValueDoesNotNarrowTheOperator) {
  const ints large(4, 1 << 30);
  std::vector<long long> sums(4);
  thrust::inclusive_scan(thrust::seq, large.begin(), large.end(), sums.begin(), 0, wide_plus{});
  EXPECT_EQ(sums[3], 1LL << 32);
  thrust::transform_inclusive_scan(thrust::seq, large.begin(), large.end(), sums.begin(),
                                   thrust::negate<int>(), 0, wide_plus{});
  EXPECT_EQ(sums[3], -(1LL << 32));
#ifndef IMPEL_TEST_PEER  // which does so only on a GPU
  thrust::reduce_into(thrust::seq, large.begin(), large.end(), sums.begin(), 0, wide_plus{});
  EXPECT_EQ(sums[0], 1LL << 32);
#endif
}

TEST(Scan, AccumulatesInTheTypeOfItsItems) {
  thrust::device_vector<float> v{1.5F, 2.5F, 3.5F};
  thrust::inclusive_scan(v.begin(), v.end(), v.begin(), thrust::plus<int>{});
  EXPECT_EQ(to_host(v), (std::vector<float>{1.5F, 3, 6}));
}

TEST(Scan, ByKey) {
  device_ints keys{1, 1, 2, 15, 15}, values{1, 2, 3, 4, 5}, out(5), keys_out(5);
  thrust::inclusive_scan_by_key(keys.begin(), keys.end(), values.begin(), out.begin());
  EXPECT_EQ(to_host(out), (ints{1, 3, 3, 4, 9}));
  thrust::exclusive_scan_by_key(keys.begin(), keys.end(), values.begin(), out.begin(), 1, same_tens{},
                                thrust::multiplies<int>());
  EXPECT_EQ(to_host(out), (ints{1, 1, 2, 1, 4}));
  const auto ends =
      thrust::reduce_by_key(keys.begin(), keys.end(), values.begin(), keys_out.begin(), out.begin());
  EXPECT_EQ(up_to(keys_out, ends.first), (ints{1, 2, 15}));
  EXPECT_EQ(up_to(out, ends.second), (ints{3, 3, 9}));

  // Thrust's documents forbid this, but it works there and programs do it.
  const auto same =
      thrust::reduce_by_key(keys.begin(), keys.end(), values.begin(), keys.begin(), values.begin());
  EXPECT_EQ(up_to(keys, same.first), (ints{1, 2, 15}));
  EXPECT_EQ(up_to(values, same.second), (ints{3, 3, 9}));
}

TEST(Select, CopiesAndRemoves) {
  ints items = scattered(100), odd;
  device_ints v = items, out(v.size());
  std::ranges::copy_if(items, std::back_inserter(odd), is_odd{});
  EXPECT_EQ(up_to(out, thrust::copy_if(v.begin(), v.end(), out.begin(), is_odd{})), odd);
  std::erase_if(items, is_odd{});
  EXPECT_EQ(up_to(out, thrust::remove_copy_if(v.begin(), v.end(), v.begin(), out.begin(), is_odd{})), items);
  v.erase(thrust::remove_if(v.begin(), v.end(), is_odd{}), v.end());
  EXPECT_EQ(to_host(v), items);
  std::erase(items, 2);
  EXPECT_EQ(up_to(out, thrust::remove_copy(v.begin(), v.end(), out.begin(), 2)), items);
  EXPECT_EQ(up_to(v, thrust::remove(v.begin(), v.end(), 2)), items);
}

TEST(Select, Partitions) {
  device_ints v{2, 1, 4, 3, 5}, odd(5), even(5);
  const auto ends = thrust::stable_partition_copy(v.begin(), v.end(), odd.begin(), even.begin(), is_odd{});
  EXPECT_EQ(up_to(odd, ends.first), (ints{1, 3, 5}));
  EXPECT_EQ(up_to(even, ends.second), (ints{2, 4}));
  EXPECT_EQ(thrust::partition_copy(v.begin(), v.end(), odd.begin(), even.begin(), is_odd{}), ends);
  EXPECT_EQ(thrust::stable_partition(v.begin(), v.end(), is_odd{}), v.begin() + 3);
  EXPECT_EQ(to_host(v), (ints{1, 3, 5, 2, 4}));
  EXPECT_EQ(thrust::partition(v.begin(), v.end(), is_odd{}), v.begin() + 3);
}

TEST(Select, Unique) {
  device_ints keys{1, 1, 2, 15, 15}, values{1, 2, 3, 4, 5}, out(5), values_out(5);
  EXPECT_EQ(thrust::unique_count(keys.begin(), keys.end()), 3);
  EXPECT_EQ(up_to(out, thrust::unique_copy(keys.begin(), keys.end(), out.begin(), same_tens{})),
            (ints{1, 15}));
  const auto ends =
      thrust::unique_by_key_copy(keys.begin(), keys.end(), values.begin(), out.begin(), values_out.begin());
  EXPECT_EQ(up_to(values_out, ends.second), (ints{1, 3, 4}));
  EXPECT_EQ(up_to(values, thrust::unique_by_key(keys.begin(), keys.end(), values.begin()).second),
            (ints{1, 3, 4}));
  EXPECT_EQ(up_to(keys, thrust::unique(keys.begin(), keys.begin() + 3, same_tens{})), (ints{1, 15}));
}

}  // namespace scans
