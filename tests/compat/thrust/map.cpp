#include <thrust/copy.h>
#include <thrust/fill.h>
#include <thrust/for_each.h>
#include <thrust/gather.h>
#include <thrust/generate.h>
#include <thrust/replace.h>
#include <thrust/reverse.h>
#include <thrust/scatter.h>
#include <thrust/sequence.h>
#include <thrust/swap.h>
#include <thrust/tabulate.h>
#include <thrust/transform.h>
#include <thrust/uninitialized_copy.h>
#include <thrust/uninitialized_fill.h>

#include "support.hpp"

namespace map {

struct increment {
  ANYWHERE void operator()(int& x) const { ++x; }
};

struct seven {
  ANYWHERE int operator()() const { return 7; }
};

struct index_by_address {
  const int* first;
  ANYWHERE int operator()(const int& x) const { return static_cast<int>(&x - first); }
};

TEST(Map, ForEach) {
  device_ints v{1, 2, 3};
  EXPECT_EQ(thrust::for_each(v.begin(), v.end(), increment{}), v.end());
  EXPECT_EQ(thrust::for_each_n(thrust::device, v.begin(), 2, increment{}), v.begin() + 2);
  EXPECT_EQ(to_host(v), (ints{3, 4, 4}));
}

TEST(Map, Transform) {
  const ints items = scattered(1000);
  const device_ints v = items;
  device_ints out(v.size());
  EXPECT_EQ(thrust::transform(v.begin(), v.end(), out.begin(), twice{}), out.end());
  EXPECT_EQ(to_host(out), mapped(items, twice{}));
  thrust::transform(thrust::device, out.begin(), out.end(), v.begin(), out.begin(), thrust::minus<int>());
  EXPECT_EQ(out, v);
  EXPECT_EQ(thrust::transform_n(v.begin(), 2, out.begin(), twice{}), out.begin() + 2);
  EXPECT_EQ(to_host(out)[1], 2 * items[1]);
}

TEST(Map, TransformPassesTheItemsThemselves) {
  device_ints v(4), out(4);
  thrust::transform(v.begin(), v.end(), out.begin(), index_by_address{thrust::raw_pointer_cast(v.data())});
  EXPECT_EQ(to_host(out), (ints{0, 1, 2, 3}));
}

TEST(Map, TransformIf) {
  device_ints v{1, 2, 3}, stencil{0, 1, 0}, out(3, -1);
  thrust::transform_if(v.begin(), v.end(), out.begin(), twice{}, is_odd{});
  EXPECT_EQ(to_host(out), (ints{2, -1, 6}));
  thrust::transform_if(v.begin(), v.end(), stencil.begin(), out.begin(), twice{}, is_odd{});
  EXPECT_EQ(to_host(out), (ints{2, 4, 6}));
  thrust::transform_if(v.begin(), v.end(), out.begin(), stencil.begin(), out.begin(), thrust::plus<int>(),
                       is_odd{});
  EXPECT_EQ(to_host(out), (ints{2, 6, 6}));
  EXPECT_EQ(thrust::transform_if_n(out.begin(), 1, v.begin(), out.begin(), twice{}, is_odd{}),
            out.begin() + 1);
  EXPECT_EQ(to_host(out), (ints{4, 6, 6}));
}

TEST(Map, Fills) {
  device_ints v(4);
  thrust::fill(v.begin(), v.end(), 3);
  EXPECT_EQ(thrust::fill_n(v.begin(), 1, 9), v.begin() + 1);
  EXPECT_EQ(to_host(v), (ints{9, 3, 3, 3}));
  thrust::generate(v.begin() + 3, v.end(), seven{});
  EXPECT_EQ(thrust::generate_n(v.begin(), 2, seven{}), v.begin() + 2);
  EXPECT_EQ(to_host(v), (ints{7, 7, 3, 7}));
  thrust::tabulate(v.begin(), v.end(), twice{});
  EXPECT_EQ(to_host(v), (ints{0, 2, 4, 6}));
  thrust::sequence(v.begin(), v.end());
  EXPECT_EQ(to_host(v), (ints{0, 1, 2, 3}));
  thrust::sequence(v.begin(), v.end(), 5, -2);
  EXPECT_EQ(to_host(v), (ints{5, 3, 1, -1}));
  thrust::uninitialized_fill(v.begin(), v.end(), 1);
  thrust::uninitialized_fill_n(v.begin(), 2, 8);
  EXPECT_EQ(to_host(v), (ints{8, 8, 1, 1}));
}

TEST(Map, Replace) {
  device_ints v{1, 2, 3, 2}, stencil{0, 0, 0, 1}, out(4);
  thrust::replace_copy(v.begin(), v.end(), out.begin(), 2, 0);
  EXPECT_EQ(to_host(out), (ints{1, 0, 3, 0}));
  thrust::replace_copy_if(v.begin(), v.end(), stencil.begin(), out.begin(), is_odd{}, 0);
  EXPECT_EQ(to_host(out), (ints{1, 2, 3, 0}));
  thrust::replace(v.begin(), v.end(), 3, 4);
  thrust::replace_if(v.begin(), v.end(), is_odd{}, 8);
  EXPECT_EQ(to_host(v), (ints{8, 2, 4, 2}));
}

TEST(Map, GatherAndScatter) {
  device_ints v{10, 20, 30}, places{2, 0, 1}, stencil{1, 0, 1}, out(3);
  EXPECT_EQ(thrust::gather(places.begin(), places.end(), v.begin(), out.begin()), out.end());
  EXPECT_EQ(to_host(out), (ints{30, 10, 20}));
  thrust::scatter(v.begin(), v.end(), places.begin(), out.begin());
  EXPECT_EQ(to_host(out), (ints{20, 30, 10}));
  thrust::gather_if(places.begin(), places.end(), stencil.begin(), v.begin(), out.begin());
  EXPECT_EQ(to_host(out), (ints{30, 30, 20}));
  thrust::scatter_if(v.begin(), v.end(), places.begin(), stencil.begin(), out.begin(), is_odd{});
  EXPECT_EQ(to_host(out), (ints{30, 30, 10}));
}

TEST(Map, ReverseAndSwap) {
  device_ints a{1, 2, 3}, b(3);
  thrust::reverse_copy(a.begin(), a.end(), b.begin());
  thrust::swap_ranges(a.begin(), a.begin() + 1, b.begin());
  thrust::reverse(b.begin(), b.end());
  EXPECT_EQ(to_host(a), (ints{3, 2, 3}));
  EXPECT_EQ(to_host(b), (ints{1, 2, 1}));
}

TEST(Map, CopiesBetweenSystemsAndTypes) {
  const ints items{1, 2, 3};
  device_ints v(3);
  thrust::device_vector<double> wide(3);
  std::vector<float> floats(3);
  EXPECT_EQ(thrust::copy(items.begin(), items.end(), v.begin()), v.end());
  thrust::copy(v.begin(), v.end(), wide.begin());
  EXPECT_EQ(thrust::copy_n(wide.rbegin(), 3, floats.begin()), floats.end());
  EXPECT_EQ(floats, (std::vector<float>{3, 2, 1}));
  thrust::copy_n(floats.data(), 2, v.rbegin());
  EXPECT_EQ(to_host(v), (ints{1, 2, 3}));
  thrust::copy(floats.begin(), floats.end(), v.begin());
  thrust::uninitialized_copy_n(v.begin(), 3, wide.begin());
  EXPECT_EQ(to_host(wide), (std::vector<double>{3, 2, 1}));
}

#ifndef IMPEL_TEST_PEER  // a race on its GPU
TEST(Map, CopyMayRunIntoItsInput) {
  ints items = scattered(1000);
  device_ints v = items;
  thrust::copy(v.begin() + 1, v.end(), v.begin());
  std::copy(items.begin() + 1, items.end(), items.begin());
  EXPECT_EQ(to_host(v), items);
}
#endif

}  // namespace map
