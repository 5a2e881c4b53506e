#include <thrust/allocate_unique.h>
#include <thrust/device_delete.h>
#include <thrust/device_free.h>
#include <thrust/device_make_unique.h>
#include <thrust/device_malloc.h>
#include <thrust/device_malloc_allocator.h>
#include <thrust/device_new.h>
#include <thrust/device_new_allocator.h>
#include <thrust/mr/allocator.h>
#include <thrust/mr/disjoint_sync_pool.h>
#include <thrust/mr/new.h>
#include <thrust/mr/pool.h>
#include <thrust/partition.h>
#include <thrust/per_device_resource.h>
#include <thrust/swap.h>
#include <thrust/universal_vector.h>

#include <list>
#include <sstream>
#include <utility>

#include "support.hpp"

namespace vectors {

template <class Vector>
struct Vectors : testing::Test {};
using vector_types = testing::Types<thrust::host_vector<int>, device_ints, thrust::universal_vector<int>,
                                    thrust::device_vector<int, thrust::device_new_allocator<int>>>;
TYPED_TEST_SUITE(Vectors, vector_types);

TYPED_TEST(Vectors, Construct) {
  const std::list<short> list{1, 2};
  std::istringstream text("4 5 6");
  EXPECT_EQ(to_host(TypeParam(2)), (ints{0, 0}));
  EXPECT_EQ(to_host(TypeParam(2, 7)), (ints{7, 7}));
  EXPECT_EQ(to_host(TypeParam{2, 7}), (ints{2, 7}));
  EXPECT_EQ(to_host(TypeParam(list.begin(), list.end())), (ints{1, 2}));
  EXPECT_EQ(to_host(TypeParam(std::istream_iterator<int>(text), std::istream_iterator<int>())),
            (ints{4, 5, 6}));
  EXPECT_EQ(to_host(TypeParam(thrust::device_vector<float>(2, 1.5f))), (ints{1, 1}));
  EXPECT_EQ(thrust::host_vector<int>(TypeParam{3})[0], 3);
  EXPECT_EQ(TypeParam(3, thrust::no_init).size(), 3u);
}

TYPED_TEST(Vectors, Edit) {
  TypeParam v{1, 2, 3};
  const device_ints more{8, 9};
  v.push_back(4);
  v.reserve(20);
  EXPECT_EQ(v.insert(v.begin(), v[2]), v.begin());
  v.insert(v.begin() + 2, more.begin(), more.end());
  v.insert(v.end(), 2, 0);
  EXPECT_EQ(to_host(v), (ints{3, 1, 8, 9, 2, 3, 4, 0, 0}));
  v.erase(v.begin(), v.begin() + 3);
  v.pop_back();
  v.resize(6, 5);
  v.shrink_to_fit();
  EXPECT_EQ(to_host(v), (ints{9, 2, 3, 4, 0, 5}));
  EXPECT_EQ(v.capacity(), 6u);
  EXPECT_EQ(v.front() + v.back(), 14);
}

TYPED_TEST(Vectors, AssignAndCompare) {
  TypeParam a, b(1);
  a = ints{1, 2};
  swap(a, b);
  EXPECT_TRUE(b == (ints{1, 2}) && (ints{1, 2}) == b && a != b);
  a = b;
  EXPECT_TRUE(a == b && a == (device_ints{1, 2}) && a != (thrust::host_vector<int>{1, 3}));
  const auto memory = b.data();
  a = std::move(b);
  EXPECT_EQ(a.data(), memory);
}

TEST(DeviceVector, HasFreeFunctionsForItsEnds) {
  device_ints v{1, 2, 3};
  *begin(v) = *crbegin(v);
  EXPECT_EQ(ints(rbegin(v), rend(v)), (ints{3, 2, 3}));
  EXPECT_EQ(end(std::as_const(v)), cend(v));
}

struct only_less {
  int value;
  ANYWHERE bool operator<(const only_less& other) const { return value < other.value; }
};

TEST(DeviceReference, IsOrderedByLessAlone) {
  thrust::device_vector<only_less> v{{1}, {2}};
  EXPECT_TRUE(v[1] > v[0] && v[1] >= v[0] && v[0] <= v[1] && v[0] <= v[0]);
  EXPECT_FALSE(v[0] > v[0] || v[0] >= v[1] || v[1] <= v[0]);
}

TEST(DeviceReference, ActsAsItsItem) {
  device_ints v{1, 2};
  v[0] += v[1];
  ++v[1];
  v[1] = v[1] * 2;
  thrust::swap(v[0], v[1]);
  std::ostringstream text;
  text << v[0] << v[1];
  EXPECT_EQ(text.str(), "63");
  const thrust::device_ptr<const int> second = &v[1];
  EXPECT_EQ(second - v.data(), 1);
  EXPECT_EQ(thrust::device_pointer_cast(thrust::raw_pointer_cast(&*v.begin())), v.data());
  EXPECT_TRUE(second != nullptr && !thrust::device_ptr<int>(nullptr));
}

/// Knows whether it was copied with its constructor.
struct rooted {
  const rooted* self = this;
  int value = 3;

  rooted() = default;
  ANYWHERE rooted(const rooted& other) : value(other.value) {}
  ANYWHERE rooted& operator=(const rooted& other) { return value = other.value, *this; }  // NOLINT
  ANYWHERE ~rooted() { self = nullptr; }
};

struct value_if_rooted {
  ANYWHERE int operator()(const rooted& item) const { return item.self == &item ? item.value : -1; }
};

struct has_odd_value {
  ANYWHERE bool operator()(const rooted& item) const { return item.value % 2 != 0; }
};

TEST(DeviceVector, RunsConstructorsWhereTheItemsAre) {
  rooted five;
  five.value = 5;
  thrust::device_vector<rooted> v(2);
  v.push_back(five);
  v.insert(v.begin(), five);
  v.erase(v.begin() + 1);
  device_ints values(3);
  thrust::transform(v.begin(), v.end(), values.begin(), value_if_rooted{});
  EXPECT_EQ(to_host(values), (ints{5, 3, 5}));
}

// On a GPU, Thrust's items come out of this without their constructors' work.
#if !defined(IMPEL_TEST_PEER) || !defined(__CUDACC__)
TEST(DeviceVector, PartitionsItemsWithConstructors) {
  std::vector<rooted> items(5);
  for (int i = 0; i < 5; ++i) items[i].value = i;
  thrust::device_vector<rooted> v = items;
  EXPECT_EQ(thrust::stable_partition(v.begin(), v.end(), has_odd_value{}) - v.begin(), 2);
  device_ints values(5);
  thrust::transform(v.begin(), v.end(), values.begin(), value_if_rooted{});
  EXPECT_EQ(to_host(values), (ints{1, 3, 0, 2, 4}));
}
#endif

TEST(DeviceVector, TakesTheStandardsTypes) {
  EXPECT_EQ(to_host(thrust::device_vector<std::pair<int, int>>(1))[0], std::make_pair(0, 0));
}

template <class T>
struct thirteens : thrust::device_allocator<T> {
  template <class Other>
  struct rebind {
    using other = thirteens<Other>;
  };
  thirteens() = default;
  thirteens(const thirteens& other) : thrust::device_allocator<T>(other) {}  // for the host only
  thirteens& operator=(const thirteens&) = default;

  ANYWHERE void construct(T* place) { *place = 13; }
};

TEST(DeviceVector, UsesItsAllocatorsConstruct) {
  EXPECT_EQ(to_host(thrust::device_vector<int, thirteens<int>>(2)), (ints{13, 13}));
}

TEST(Memory, ByHand) {
  const thrust::device_ptr<int> items = thrust::device_new<int>(thrust::device_malloc(2 * sizeof(int)), 4, 2);
  EXPECT_EQ(items[0] + items[1], 8);
  thrust::device_delete(items, 2);

  const auto [buffer, count] = thrust::get_temporary_buffer<int>(thrust::device_system_tag{}, 3);
  buffer[2] = 6;
  EXPECT_EQ(buffer[2] + count, 9);
  thrust::return_temporary_buffer(thrust::device_system_tag{}, buffer, count);

#ifndef IMPEL_TEST_PEER  // where they do not compile
  EXPECT_EQ(*thrust::device_make_unique<int>(5).get(), 5);
  EXPECT_EQ(thrust::allocate_unique_n<int>(thrust::device_allocator<int>(), 3, 2).get()[2], 2);
#endif
}

struct counting_resource final : thrust::mr::memory_resource<> {
  void* do_allocate(size_t bytes, size_t alignment) override {
    return ++live, heap.allocate(bytes, alignment);
  }
  void do_deallocate(void* memory, size_t bytes, size_t alignment) override {
    --live;
    heap.deallocate(memory, bytes, alignment);
  }

  thrust::mr::new_delete_resource heap;
  int live = 0;
};

TEST(Pools, ReuseMemoryAndGiveItBack) {
  counting_resource upstream;
  thrust::mr::new_delete_resource records;
  thrust::mr::disjoint_synchronized_pool_resource<counting_resource, thrust::mr::new_delete_resource> pool(
      &upstream, &records);
  void* const small = pool.allocate(24);
  EXPECT_NE(pool.allocate(32), small);
  pool.deallocate(small, 24);
  EXPECT_EQ(pool.allocate(32), small);
  EXPECT_EQ(upstream.live, 1);

  void* const large = pool.allocate(4 << 20, 256);
  EXPECT_EQ(reinterpret_cast<uintptr_t>(large) % 256, 0u);
  pool.deallocate(large, 4 << 20, 256);
  EXPECT_NE(pool.allocate(1 << 10, 256), large);
  EXPECT_EQ(pool.allocate(3 << 20, 128), large);
  pool.release();
  EXPECT_EQ(upstream.live, 0);
}

TEST(Pools, ServeVectors) {
  using resource = thrust::mr::disjoint_unsynchronized_pool_resource<thrust::device_memory_resource,
                                                                     thrust::mr::new_delete_resource>;
  resource pool;
  thrust::device_vector<int, thrust::mr::allocator<int, resource>> v(2, 4, &pool);
  v.push_back(1);
  EXPECT_EQ(to_host(v), (ints{4, 4, 1}));

  thrust::mr::unsynchronized_pool_resource<thrust::mr::new_delete_resource> heap;
  thrust::mr::polymorphic_adaptor_resource<> any(&heap);
  EXPECT_EQ(to_host(thrust::host_vector<int, thrust::mr::polymorphic_allocator<int, void*>>(2, 1, &any)),
            (ints{1, 1}));

  using per_device =
      thrust::per_device_allocator<int, thrust::device_memory_resource, thrust::device_system_tag>;
  EXPECT_EQ(to_host(thrust::device_vector<int, per_device>(1, 2)), ints{2});
}

#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
int frees = 0;
cudaError_t counted_free(void* memory) { return ++frees, cudaFree(memory); }

TEST(Memory, ComesFromTheCallersOwnFunctions) {
  using resource = thrust::device_ptr_memory_resource<thrust::system::cuda::detail::cuda_memory_resource<
      cudaMalloc, counted_free, thrust::cuda::pointer<void>>>;
  EXPECT_EQ(
      to_host(thrust::device_vector<int, thrust::mr::stateless_resource_allocator<int, resource>>(2, 7)),
      (ints{7, 7}));
  EXPECT_EQ(frees, 1);
}
#endif

}  // namespace vectors
