// The host's systems, and the iterators that only they take.
#include <thrust/adjacent_difference.h>
#include <thrust/extrema.h>
#include <thrust/generate.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/partition.h>
#include <thrust/remove.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/unique.h>

#include <forward_list>
#include <list>
#include <sstream>
#include <string>

#include "support.hpp"

namespace on_host {

TEST(Host, RunsInOrderOnOneThread) {
  int next = 0;
  thrust::host_vector<int> v(100000);
  thrust::generate(v.begin(), v.end(), [&] { return next++; });
  EXPECT_TRUE(std::is_sorted(v.begin(), v.end()));
  EXPECT_EQ(v.back(), 99999);
}

TEST(Host, ReducesFromTheLeft) {
  const ints items{3, 2, 1};
  const auto add_square = [](int total, int x) { return total + x * x; };
  EXPECT_EQ(thrust::reduce(thrust::seq, items.begin(), items.end(), 0, add_square), 14);
}

int five() { return 5; }

TEST(Host, PlainFunctions) {
  thrust::host_vector<int> v(2);
  thrust::generate(v.begin(), v.end(), five);
  EXPECT_EQ(to_host(v), (ints{5, 5}));
}

TEST(Host, Lists) {
  std::list<int> list{3, 3, 1, 4};
  std::forward_list<int> out(5, -1);
  EXPECT_EQ(thrust::reduce(list.begin(), list.end()), 11);
  EXPECT_EQ(thrust::min_element(list.begin(), list.end()), std::next(list.begin(), 2));
  EXPECT_EQ(*thrust::inclusive_scan(list.begin(), list.end(), out.begin()), -1);
  EXPECT_EQ(out, (std::forward_list<int>{3, 6, 7, 11, -1}));
  list.erase(thrust::unique(list.begin(), list.end()), list.end());
  thrust::reverse(list.begin(), list.end());
  EXPECT_EQ(list, (std::list<int>{4, 1, 3}));

  const auto both = thrust::make_zip_iterator(list.begin(), out.begin());
  thrust::fill_n(both, 1, thrust::make_tuple(8, 9));
  EXPECT_EQ(list.front() + out.front(), 17);
}

#ifndef IMPEL_TEST_PEER  // which takes them in fewer calls
TEST(Host, OutputsThatMakeOnePass) {
  const ints items{1, 1, 4, 7};
  ints out, rest;
  thrust::copy_if(items.begin(), items.end(), std::back_inserter(out), is_odd{});
  thrust::transform(items.begin(), items.begin() + 1, std::back_inserter(out), twice{});
  thrust::adjacent_difference(items.begin(), items.end(), std::back_inserter(out));
  thrust::exclusive_scan(items.begin(), items.end(), std::back_inserter(out));
  EXPECT_EQ(out, (ints{1, 1, 7, 2, 1, 0, 3, 3, 0, 1, 2, 6}));
  out.clear();
  thrust::partition_copy(items.begin(), items.end(), std::back_inserter(out), std::back_inserter(rest),
                         is_odd{});
  thrust::reduce_by_key(items.begin(), items.end(), items.begin(), std::back_inserter(out),
                        std::back_inserter(rest));
  EXPECT_EQ(out, (ints{1, 1, 7, 1, 4, 7}));
  EXPECT_EQ(rest, (ints{4, 2, 4, 7}));
}
#endif

TEST(Host, StreamsToAndFromTheDevice) {
  std::istringstream in("1 2 3");
  std::ostringstream out;
  device_ints v(3);
  thrust::copy(std::istream_iterator<int>(in), std::istream_iterator<int>(), v.begin());
  thrust::copy(v.begin(), v.end(), std::ostream_iterator<int>(out, " "));
  thrust::copy_n(thrust::make_transform_iterator(v.begin(), twice{}), 2,
                 std::ostream_iterator<int>(out, " "));
  const std::list<int> list{7, 8};
  thrust::copy_n(list.begin(), 2, v.begin());
  thrust::copy(v.begin(), v.end(), std::ostream_iterator<int>(out, " "));
  EXPECT_EQ(out.str(), "1 2 3 2 4 7 8 3 ");
}

#ifndef __CUDACC__  // which warns of their constexpr members
struct by_length {
  bool operator()(const std::string& a, const std::string& b) const { return a.size() < b.size(); }
};

TEST(Host, ItemsThatOwnMemory) {
  const std::string longest(40, 'z');
  thrust::host_vector<std::string> words{longest, "bb", "a", "bb"};
  EXPECT_EQ(*thrust::max_element(words.begin(), words.end(), by_length{}), longest);
  thrust::sort(words.begin(), words.end());
  words.erase(thrust::unique(words.begin(), words.end()), words.end());
  EXPECT_EQ(thrust::reduce(words.begin(), words.end(), std::string()), "abb" + longest);
}
#endif

TEST(Host, StandardAlgorithmsTakeThrustsIterators) {
  thrust::host_vector<int> keys{2, 3, 1}, values{20, 30, 10};
  const auto both = thrust::make_zip_iterator(keys.begin(), values.begin());
  std::reverse(both, both + 3);
  EXPECT_EQ(to_host(values), (ints{10, 30, 20}));
  std::sort(keys.begin(), keys.end());
  EXPECT_EQ(to_host(keys), (ints{1, 2, 3}));
  const auto [key, value] = both[1];
  EXPECT_EQ(key + value, 32);
  long first = 0, second = 0;
  thrust::tie(first, second) = both[0];
  EXPECT_EQ(first + second, 11);
}

struct without_const {
  bool operator()(int& x) { return x > 1; }
};

TEST(Host, FunctionsMayLeaveOutConst) {
  ints items{1, 2, 3};
  EXPECT_EQ(thrust::remove_if(items.begin(), items.end(), without_const{}), items.begin() + 1);
}

TEST(Host, PointersAsValuesDoNotNameASystem) {
  int target = 0;
  thrust::device_vector<int*> v(2);
  thrust::fill(v.begin(), v.end(), &target);
  EXPECT_EQ(to_host(v), (std::vector<int*>{&target, &target}));
}

}  // namespace on_host
