// nvcc's lambdas, which have another class on the host, and calls inside a kernel of the program's own.
#include <thrust/count.h>
#include <thrust/extrema.h>
#include <thrust/iterator/offset_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/remove.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>
#include <thrust/universal_vector.h>

#include "support.hpp"

#ifdef __NVCC__
namespace lambdas {

void use_device_lambdas() {
  device_ints v{1, 2, 3}, out(3);
  const int step = 10;
  thrust::for_each(v.begin(), v.end(), [=] __device__(int& x) { x += step; });
  thrust::transform(v.begin(), v.end(), out.begin(), [=] __device__(int x) { return x - step; });
  EXPECT_EQ(to_host(out), (ints{1, 2, 3}));
  const auto odd = thrust::count_if(v.begin(), v.end(), [] __device__(int x) { return x % 2 == 1; });
  EXPECT_EQ(odd, 2);
  const int total = thrust::transform_reduce(
      out.begin(), out.end(), [] __device__(int x) -> int { return x * x; }, 0,
      [] __device__(int a, int b) -> int { return a + b; });
  EXPECT_EQ(total, 14);
  const auto halves =
      thrust::make_transform_iterator(v.begin(), [] __device__(int x) -> int { return x / 2; });
  EXPECT_EQ(to_host(device_ints(halves, halves + 3)), (ints{5, 6, 6}));
  const auto end = thrust::remove_if(v.begin(), v.end(), [] __device__(int x) { return x == 12; });
  EXPECT_EQ(up_to(v, end), (ints{11, 13}));
}

void use_host_device_lambdas() {
  device_ints v{1, 2, 3};
  const auto both = thrust::make_zip_iterator(v.begin(), thrust::make_counting_iterator(0));
  thrust::transform(both, both + 3, v.begin(), [] __host__ __device__(const thrust::tuple<int, int>& t) {
    return thrust::get<0>(t) * thrust::get<1>(t);
  });
  thrust::inclusive_scan(v.begin(), v.end(), v.begin(),
                         [] __host__ __device__(int a, int b) { return a + b; });
  EXPECT_EQ(to_host(v), (ints{0, 2, 8}));
}

struct only_on_device {
  __device__ int operator()(int x) { return -x; }
};

TEST(Functions, ForTheDeviceOnly) {
  device_ints v{1, 2};
  thrust::transform(v.begin(), v.end(), v.begin(), only_on_device{});
  const auto negated = thrust::make_transform_iterator(v.begin(), only_on_device{});
  EXPECT_EQ(to_host(device_ints(negated, negated + 2)), (ints{1, 2}));
}

TEST(Lambdas, Device) { use_device_lambdas(); }
TEST(Lambdas, HostAndDevice) { use_host_device_lambdas(); }

constexpr int row_size = 3;

__global__ void sort_rows(device_ints::iterator rows, thrust::device_ptr<int> greatest) {
  const auto first = rows + threadIdx.x * row_size;
  int kept[row_size];
  thrust::copy_n(thrust::device, first, row_size, kept);
  thrust::sort(thrust::device, kept, kept + row_size, [](int a, int b) { return a > b; });
  thrust::transform(thrust::seq, kept, kept + row_size, first, thrust::placeholders::_1 + 1);
  greatest[threadIdx.x] = *thrust::max_element(thrust::seq, first, first + row_size);
}

TEST(Kernels, CallAlgorithms) {
  device_ints rows{1, 3, 2, 5, 4, 6}, greatest(2);
  sort_rows<<<1, 2>>>(rows.begin(), greatest.data());
  EXPECT_EQ(to_host(rows), (ints{4, 3, 2, 7, 6, 5}));
  EXPECT_EQ(to_host(greatest), (ints{4, 7}));
}

__global__ void add_ends(thrust::universal_vector<int>& v) { v[1] = v.front() + *(v.end() - 1) + v.size(); }

TEST(Kernels, UseAVectorInManagedMemory) {
  using vector = thrust::universal_vector<int>;
  thrust::universal_vector<unsigned char> room(sizeof(vector));
  vector* const v = new (thrust::raw_pointer_cast(room.data())) vector{10, 0, 20};
  add_ends<<<1, 1>>>(*v);
  EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
  EXPECT_EQ((*v)[1], 33);
  v->~vector();
}

// nvcc must not warn that these iterators are the host's.
TEST(Lambdas, HostOnly) {
  ints v{1, 2, 3}, offset{1};
  thrust::transform_if(v.begin(), v.end(), v.begin(), [&](int x) { return x * offset.at(0) * 10; }, is_odd{});
  EXPECT_EQ(thrust::offset_iterator(v.begin(), offset.begin())[1], 30);
}

}  // namespace lambdas
#endif
