#include <thrust/iterator/zip_iterator.h>
#include <thrust/sort.h>

#include "support.hpp"

namespace sorts {

TEST(Sort, Keys) {
  ints items = scattered(100000);
  device_ints v = items;
  thrust::sort(v.begin(), v.end());
  std::ranges::sort(items);
  EXPECT_EQ(to_host(v), items);
  thrust::stable_sort(thrust::device, v.begin(), v.end(), thrust::greater<int>());
  std::ranges::reverse(items);
  EXPECT_EQ(to_host(v), items);
}

TEST(Sort, ZipsAsKeys) {
  device_ints tens{2, 1, 2, 1}, ones{1, 5, 0, 5}, values{0, 1, 2, 3};
  const auto keys = thrust::make_zip_iterator(tens.begin(), ones.begin());
  thrust::stable_sort_by_key(keys, keys + 4, values.begin());
  EXPECT_EQ(to_host(ones), (ints{5, 5, 0, 1}));
  EXPECT_EQ(to_host(values), (ints{1, 3, 2, 0}));
}

TEST(Sort, ZipsAsValues) {
  device_ints keys{3, 1, 2}, a{30, 10, 20};
  thrust::device_vector<double> b{3, 1, 2};
  thrust::sort_by_key(keys.begin(), keys.end(), thrust::make_zip_iterator(a.begin(), b.begin()));
  EXPECT_EQ(to_host(a), (ints{10, 20, 30}));
  EXPECT_EQ(to_host(b), (std::vector<double>{1, 2, 3}));
}

}  // namespace sorts
