#include <thrust/copy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/iterator_adaptor.h>
#include <thrust/iterator/offset_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/reverse_iterator.h>
#include <thrust/iterator/strided_iterator.h>
#include <thrust/iterator/tabulate_output_iterator.h>
#include <thrust/iterator/transform_input_output_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/reduce.h>
#include <thrust/swap.h>
#include <thrust/transform.h>
#include <thrust/zip_function.h>

#if __has_include(<cuda/iterator>)
#include <cuda/iterator>
#endif

#include "support.hpp"

namespace iterators {

using namespace thrust::placeholders;
using device_iterator = device_ints::iterator;
using two = thrust::tuple<int, int>;

static_assert(std::is_same_v<thrust::iterator_system_t<device_iterator>, thrust::device_system_tag>);
static_assert(
    std::is_same_v<thrust::iterator_system_t<device_ints::reverse_iterator>, thrust::device_system_tag>);
static_assert(std::is_same_v<thrust::iterator_system_t<int*>, thrust::host_system_tag>);
static_assert(
    std::is_same_v<thrust::iterator_system_t<thrust::counting_iterator<int>>, thrust::any_system_tag>);
static_assert(thrust::is_contiguous_iterator_v<device_iterator>);
static_assert(!thrust::is_contiguous_iterator_v<thrust::counting_iterator<int>>);
static_assert(std::output_iterator<thrust::discard_iterator<>, int>);

template <class It>
ints first_items(It first, int count) {
  return to_host(device_ints(first, first + count));
}

TEST(CountingIterator, OfFloatsCountsWholeSteps) {
  const thrust::counting_iterator<float> one(1);
  EXPECT_EQ(thrust::counting_iterator<float>(1.5F) - one, 0);
  EXPECT_EQ(one - thrust::counting_iterator<float>(2.5F), -1);
#ifndef IMPEL_TEST_PEER  // which loses a step
  const thrust::counting_iterator<float> tenth(0.1F);
  EXPECT_EQ((tenth + 5) - tenth, 5);
#endif
}

TEST(Iterators, Generated) {
  EXPECT_EQ(first_items(thrust::make_counting_iterator(-1), 3), (ints{-1, 0, 1}));
  EXPECT_EQ(thrust::make_counting_iterator(1, 3)[2], 7);
  EXPECT_EQ(first_items(thrust::make_constant_iterator(4), 2), (ints{4, 4}));
  EXPECT_EQ(thrust::counting_iterator<unsigned>(2) - thrust::counting_iterator<unsigned>(5), -3);
  EXPECT_EQ(thrust::reduce(thrust::counting_iterator<int>(0), thrust::counting_iterator<int>(100)), 4950);
}

TEST(Iterators, Reordered) {
  device_ints v{0, 10, 20, 30, 40, 50}, places{4, 0, 2};
  const auto picked = thrust::make_permutation_iterator(v.begin(), places.begin());
  EXPECT_EQ(first_items(picked, 3), (ints{40, 0, 20}));
  EXPECT_EQ(first_items(thrust::make_reverse_iterator(picked + 3), 3), (ints{20, 0, 40}));
  EXPECT_EQ(first_items(thrust::make_strided_iterator(v.begin(), 2), 3), (ints{0, 20, 40}));
  EXPECT_EQ(first_items(thrust::offset_iterator(v.begin(), places.begin()), 2), (ints{40, 50}));
  thrust::copy(places.begin(), places.end(), picked);
  picked[1] = 7;
  EXPECT_EQ(to_host(v), (ints{7, 10, 2, 30, 4, 50}));
}

struct scaled {
  int factor;

  explicit scaled(int given) : factor(given) {}
  ANYWHERE int operator()(int i) const { return factor * i; }
};

TEST(Iterators, NeedNoDefaultConstructor) {
  device_ints v{0, 10, 20, 30, 40, 50};
  const auto places = thrust::make_transform_iterator(thrust::make_counting_iterator(0), scaled(2));
  EXPECT_EQ(first_items(thrust::make_permutation_iterator(v.begin(), places), 3), (ints{0, 20, 40}));
  EXPECT_EQ(first_items(thrust::make_permutation_iterator(places, v.begin()), 2), (ints{0, 20}));
}

struct counts_swaps {
  int swaps = 0;

  ANYWHERE friend void swap(counts_swaps& a, counts_swaps& b) noexcept { ++a.swaps, b.swaps += 2; }
};

TEST(Iterators, SwapWithTheItemsOwnFunction) {
  thrust::device_vector<counts_swaps> a(3), b(3);
  EXPECT_EQ(thrust::swap_ranges(a.begin(), a.end(), b.begin()), b.end());
  EXPECT_EQ(10 * to_host(a)[2].swaps + to_host(b)[0].swaps, 12);
}

struct item_at {
  int* items;
  ANYWHERE int& operator()(int i) const { return items[2 * i]; }
};

struct store_negated {
  int* items;
  ANYWHERE void operator()(std::ptrdiff_t i, int value) const { items[i] = -value; }
};

TEST(Iterators, Transformed) {
  const ints items = scattered(1000);
  device_ints v = items, out(v.size());
  const auto doubled = thrust::make_transform_iterator(v.begin(), twice{});
  EXPECT_EQ(doubled[3], 2 * items[3]);
  EXPECT_EQ(thrust::reduce(doubled, doubled + 5003), 2 * sum_of(items));
  const auto written = thrust::make_transform_output_iterator(out.begin(), twice{});
  EXPECT_EQ(thrust::copy(v.begin(), v.end(), written).base(), out.end());
  EXPECT_EQ(to_host(out), mapped(items, twice{}));

  const auto shifted = thrust::make_transform_input_output_iterator(out.begin(), _1 + 1, _1 - 1);
  thrust::transform(v.begin(), v.end(), shifted, _1 * 3);
  EXPECT_EQ(to_host(out), mapped(items, [](int x) { return 3 * x - 1; }));
  EXPECT_EQ(first_items(shifted, 1), ints{3 * items[0]});
}

TEST(Iterators, WriteThroughFunctions) {
  device_ints v{1, 2}, out(4);
  int* const raw = thrust::raw_pointer_cast(out.data());
  thrust::copy(v.begin(), v.end(), thrust::make_tabulate_output_iterator(store_negated{raw}) + 2);
  thrust::copy(v.begin(), v.end(),
               thrust::make_transform_iterator(thrust::make_counting_iterator(0), item_at{raw}));
  EXPECT_EQ(to_host(out), (ints{1, 0, 2, -2}));
}

struct add_into_last {
  template <class Tuple>
  ANYWHERE void operator()(Tuple t) const {
    thrust::get<2>(t) = thrust::get<0>(t) + thrust::get<1>(t);
  }
};

struct swapped {
  ANYWHERE two operator()(two t) const { return {thrust::get<1>(t), thrust::get<0>(t)}; }
};

struct add_members {
  ANYWHERE two operator()(const two& a, const two& b) const {
    return {thrust::get<0>(a) + thrust::get<0>(b), thrust::get<1>(a) + thrust::get<1>(b)};
  }
};

struct clear_both {
  ANYWHERE void operator()(thrust::tuple<int&, int&> t) const { t = two(0, 1); }
};

struct last_of_nested {
  ANYWHERE int operator()(const thrust::tuple<int, two>& t) const {
    return thrust::get<1>(thrust::get<1>(t));
  }
};

TEST(Iterators, Zipped) {
  const ints items = scattered(1000);
  device_ints a = items, b = mapped(items, twice{}), c(a.size());
  const auto both = thrust::make_zip_iterator(thrust::make_tuple(a.begin(), b.begin()));
  const auto all = thrust::make_zip_iterator(a.begin(), b.begin(), c.begin());
  thrust::for_each(all, all + 5003, add_into_last{});
  EXPECT_EQ(to_host(c), mapped(items, [](int x) { return 3 * x; }));
  EXPECT_EQ(thrust::reduce(both, both + 5003, two(0, 0), add_members{}),
            two(sum_of(items), 2 * sum_of(items)));

  thrust::transform(both, both + 5003, both, swapped{});
  EXPECT_EQ(to_host(b), items);
  thrust::transform(both, both + 5003, c.begin(), thrust::make_zip_function(thrust::minus<int>()));
  EXPECT_EQ(to_host(c), items);

  const auto nested = thrust::make_zip_iterator(thrust::make_counting_iterator(0), both);
  thrust::transform(nested, nested + 5003, a.begin(), last_of_nested{});
  EXPECT_EQ(to_host(a), items);

  thrust::for_each_n(both, 1, clear_both{});
  both[1] = two(8, 9);
  const two first = both[0], second = both[1];
  EXPECT_EQ(first, two(0, 1));
  EXPECT_EQ(second, two(8, 9));

  thrust::device_vector<two> stored{two(5, 6)};
  both[0] = stored[0];
  EXPECT_EQ(b[0], 6);
}

TEST(Iterators, Discarded) {
  device_ints v{1, 2, 3}, out(3);
  const auto numbered = thrust::make_zip_iterator(v.begin(), thrust::make_counting_iterator(0));
  const auto places = thrust::make_zip_iterator(thrust::make_discard_iterator(), out.begin());
  thrust::copy(numbered, numbered + 3, places);
  EXPECT_EQ(to_host(out), (ints{0, 1, 2}));
  EXPECT_EQ(thrust::copy_if(v.begin(), v.end(), thrust::make_discard_iterator(), is_odd{}),
            thrust::make_discard_iterator(2));
}

/// Gives each item twice.
class repeating : public thrust::iterator_adaptor<repeating, device_iterator> {
 public:
  ANYWHERE explicit repeating(device_iterator first) : iterator_adaptor(first), first_(first) {}

 private:
  friend class thrust::iterator_core_access;
  ANYWHERE reference dereference() const { return *(first_ + (base() - first_) / 2); }

  device_iterator first_;
};

class squares : public thrust::iterator_facade<squares, int, thrust::device_system_tag,
                                               thrust::random_access_traversal_tag, int, int> {
  friend class thrust::iterator_core_access;
  ANYWHERE int dereference() const { return at_ * at_; }
  ANYWHERE bool equal(const squares& other) const { return at_ == other.at_; }
  ANYWHERE void increment() { ++at_; }
  ANYWHERE void decrement() { --at_; }
  ANYWHERE void advance(int n) { at_ += n; }
  ANYWHERE int distance_to(const squares& other) const { return other.at_ - at_; }

  int at_ = 0;
};

struct negate_in_place {
  ANYWHERE void operator()(int& x) const { x = -x; }
};

TEST(Iterators, OfTheCallersOwn) {
  device_ints v{1, 2, 3, 4};
  EXPECT_EQ(first_items(repeating(v.begin()), 4), (ints{1, 1, 2, 2}));
  thrust::for_each_n(repeating(v.begin()), 1, negate_in_place{});
  EXPECT_EQ(v[0], -1);
  EXPECT_EQ(first_items(squares(), 4), (ints{0, 1, 4, 9}));
  EXPECT_TRUE(squares() < 2 + squares());
}

TEST(Functions, Placeholders) {
  device_ints x{1, 2, 3}, y{10, 20, 30};
  thrust::transform(x.begin(), x.end(), y.begin(), y.begin(), 2 * _1 + _2);
  thrust::for_each(y.begin(), y.end(), _1 += 1);
  EXPECT_EQ(to_host(y), (ints{13, 25, 37}));
  int value = 5;
  EXPECT_EQ((_1++)(value), 5);
  EXPECT_TRUE((!(_1 < 3) && _1 % 2 == 0)(value));
  EXPECT_EQ((_1 = -_2)(value, value), -6);
}

#if __has_include(<cuda/iterator>)
TEST(Iterators, OfLibcudacxx) {
  device_ints v{1, 2, 3}, out(3);
  EXPECT_EQ(thrust::reduce(cuda::counting_iterator(0), cuda::counting_iterator(4)), 6);
  EXPECT_EQ(first_items(cuda::constant_iterator(4), 2), (ints{4, 4}));
  EXPECT_EQ(first_items(cuda::make_transform_iterator(v.begin(), twice{}), 3), (ints{2, 4, 6}));
  EXPECT_EQ(first_items(cuda::make_permutation_iterator(v.begin(), v.begin()), 2), (ints{2, 3}));
  const auto all = cuda::make_zip_iterator(v.begin(), cuda::counting_iterator(0), out.begin());
  thrust::for_each(all, all + 3, add_into_last{});
  EXPECT_EQ(to_host(out), (ints{1, 3, 5}));
  thrust::copy(v.begin(), v.end(), cuda::make_transform_output_iterator(out.begin(), twice{}));
  EXPECT_EQ(to_host(out), (ints{2, 4, 6}));
  EXPECT_EQ(thrust::copy_if(v.begin(), v.end(), cuda::discard_iterator(), is_odd{}),
            cuda::discard_iterator(2));
}

struct subtract {
  ANYWHERE void operator()(int& from, int amount) const { from -= amount; }
};

TEST(Iterators, OfLibcudacxxGiveFunctionsTheirItems) {
  device_ints v{1, 2, 3}, places{2, 0, 1};
  thrust::for_each_n(cuda::make_permutation_iterator(v.begin(), places.begin()), 2, negate_in_place{});
  EXPECT_EQ(to_host(v), (ints{-1, 2, -3}));
  const auto both = cuda::make_zip_iterator(v.data().get(), places.data().get());
  thrust::for_each_n(thrust::device, both, 3, cuda::make_zip_function(subtract{}));
  EXPECT_EQ(to_host(v), (ints{-3, 2, -4}));
}
#endif

}  // namespace iterators
