// The newest libcu++ runs its parallel algorithms, and fills its buffers, through CUB.
#include <thrust/type_traits/unwrap_contiguous_iterator.h>
#include <cuda/buffer>
#include <cuda/execution>
#include <cuda/std/algorithm>
#include <cuda/std/execution>
#include <cuda/std/numeric>

#include "calls.hpp"

namespace {
using namespace test;

TEST(ParallelAlgorithms, ReachCub) {
  const auto& gpu = cuda::execution::gpu;
  buffer<int> items({5, 2, 7, 4, 1, 8}), odd(3), even(3);
  EXPECT_EQ(cuda::std::reduce(gpu, items.begin(), items.end(), 0), 27);
  cuda::std::partition_copy(gpu, items.begin(), items.end(), odd.begin(), even.begin(), is_odd{});
  EXPECT_EQ(even.to_host(), (ints{2, 4, 8}));
  cuda::std::sort(gpu, items.begin(), items.end());
  EXPECT_EQ(items.to_host(), (ints{1, 2, 4, 5, 7, 8}));
}

TEST(DeviceBuffer, HasIteratorsThatTheHostCanUnwrap) {
  using iterator = cuda::buffer<int, cuda::mr::device_accessible>::iterator;
  buffer<int> items(1);
  EXPECT_EQ(thrust::unwrap_contiguous_iterator(iterator(items.data())), items.data());
}

}  // namespace
