// A file that g++ compiles where the device system is CUDA, in a wrapped namespace. Its program links no
// CUDA.
#undef THRUST_DEVICE_SYSTEM
#define THRUST_WRAPPED_NAMESPACE outer
#define THRUST_FORCE_32_BIT_OFFSET_TYPE

#include <gtest/gtest.h>
#include <thrust/device_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>
#include <thrust/version.h>

static_assert(THRUST_MAJOR_VERSION == 3 && THRUST_HOST_SYSTEM == THRUST_HOST_SYSTEM_CPP);
static_assert(std::is_same_v<outer::thrust::device_system_tag, outer::thrust::cuda::tag>);

THRUST_NAMESPACE_BEGIN
constexpr int reopened = 1;
THRUST_NAMESPACE_END

/// These need no kernel. It is compiled, and never called.
inline int through_the_device(const std::vector<int>& items) {
  outer::thrust::device_vector<int> v = items;
  v.push_back(v[0]);
  return outer::thrust::host_vector<int>(v).back();
}

TEST(PlainFile, RunsTheHostsAlgorithms) {
  outer::thrust::host_vector<int> v{3, 1, 2};
  outer::thrust::sort(v.begin(), v.end());
  EXPECT_EQ(v.front(), THRUST_NS_QUALIFIER::reopened);
  EXPECT_EQ(outer::thrust::reduce(outer::thrust::host, v.begin(), v.end()), 6);
}

TEST(PlainFile, RefusesCountsBeyondItsOffsets) {
  const outer::thrust::counting_iterator<long> first(0), last(1L << 32);
  EXPECT_THROW(outer::thrust::reduce(outer::thrust::host, first, last), std::invalid_argument);
}
