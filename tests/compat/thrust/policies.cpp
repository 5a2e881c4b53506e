#include <thrust/device_malloc.h>
#include <thrust/iterator/retag.h>
#include <thrust/memory.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/system/cpp/execution_policy.h>
#include <thrust/system_error.h>

#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
#include <thrust/system/cuda/error.h>
#include <cuda/stream_ref>
#endif

#include "support.hpp"

namespace policies {

struct own_policy : thrust::device_execution_policy<own_policy> {
  own_policy() = default;
  own_policy(const own_policy&) = delete;
  int calls = 0;
};

template <class It>
void sort(own_policy& policy, It, It) {
  ++policy.calls;
}

// Argument-dependent lookup finds Thrust's algorithms beside these.
template <class... Arguments>
int partition(Arguments...) {
  return sizeof...(Arguments);
}
int fill(thrust::device_ptr<float>, size_t count, float) { return static_cast<int>(count); }

TEST(Names, OfAProgramsOwnFunctionsStayItsOwn) {
  const thrust::device_ptr<float> none;
  EXPECT_EQ(partition(none, none, none, none, none), 5);
  EXPECT_EQ(fill(none, 3, 0), 3);
}

struct own_tag : thrust::device_execution_policy<own_tag> {};

template <class It>
int reduce(own_tag, It, It) {
  return 13;
}

TEST(Policies, TheCallersOverloadsAreFound) {
  device_ints v{2, 1};
  own_policy policy;
  thrust::sort(policy, v.begin(), v.end());
  EXPECT_EQ(policy.calls, 1);
  EXPECT_EQ(thrust::reduce(policy, v.begin(), v.end()), 3);
  EXPECT_EQ(thrust::reduce(thrust::retag<own_tag>(v.begin()), thrust::retag<own_tag>(v.end())), 13);
}

TEST(Policies, OfTheHost) {
  const ints items = scattered(100, 100000);
  EXPECT_EQ(thrust::reduce(thrust::seq, items.begin(), items.end()), sum_of(items));
  EXPECT_EQ(thrust::reduce(thrust::host, items.begin(), items.end()), sum_of(items));
  EXPECT_EQ(thrust::reduce(thrust::cpp::par, items.begin(), items.end()), sum_of(items));
#ifndef IMPEL_TEST_PEER  // there, each needs its library
  EXPECT_EQ(thrust::reduce(thrust::omp::par, items.begin(), items.end()), sum_of(items));
  EXPECT_EQ(thrust::reduce(thrust::tbb::par, items.begin(), items.end()), sum_of(items));
#endif
}

/// Each row of four is summed by one thread, which on a GPU is inside a kernel.
struct sum_row {
  int* rows;

  ANYWHERE int operator()(int row) const {
    int* const first = rows + 4 * row;
    thrust::sort(thrust::seq, first, first + 4);
    thrust::inclusive_scan(thrust::seq, first, first + 4, first);
#ifdef IMPEL_EMULATOR  // which has no device pass
    return thrust::reduce(thrust::seq, first, first + 4);
#else
    return thrust::reduce(thrust::device, first, first + 4);
#endif
  }
};

TEST(Policies, InsideKernels) {
  device_ints rows{4, 3, 2, 1, 0, 5, 0, 0}, totals(2);
  thrust::tabulate(totals.begin(), totals.end(), sum_row{thrust::raw_pointer_cast(rows.data())});
  EXPECT_EQ(to_host(totals), (ints{20, 5}));
}

TEST(Errors, CarryTheirCode) {
  const thrust::system_error error(EINVAL, thrust::generic_category(), "here");
  EXPECT_EQ(error.code().value(), EINVAL);
  EXPECT_TRUE(std::string(error.what()).starts_with("here: "));
}

#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA

struct counting_allocator {
  using value_type = char;

  char* allocate(std::ptrdiff_t bytes) { return ++taken, thrust::cuda::malloc<char>(bytes).get(); }
  void deallocate(char* memory, size_t) {
    ++returned, thrust::cuda::free(thrust::cuda::pointer<char>(memory));
  }

  int taken = 0, returned = 0;
};

struct own_scratch : thrust::device_execution_policy<own_scratch> {
  int taken = 0;
};

template <class T>
thrust::pair<thrust::pointer<T, own_scratch>, std::ptrdiff_t> get_temporary_buffer(own_scratch& policy,
                                                                                   std::ptrdiff_t count) {
  ++policy.taken;
  return {thrust::malloc<T>(policy, count), count};
}

TEST(Policies, ScratchComesFromTheCaller) {
  const device_ints v(100000, 1);
  counting_allocator allocator;
  EXPECT_EQ(thrust::reduce(thrust::cuda::par(allocator).on(cudaStreamLegacy), v.begin(), v.end()), 100000);
  EXPECT_GT(allocator.taken, 0);
  EXPECT_EQ(allocator.returned, allocator.taken);

  own_scratch policy;
  EXPECT_EQ(thrust::reduce(policy, v.begin(), v.end()), 100000);
  EXPECT_GT(policy.taken, 0);

  thrust::device_memory_resource resource;
  EXPECT_EQ(thrust::reduce(thrust::device(&resource), v.begin(), v.end()), 100000);
}

TEST(Policies, NosyncOnAStreamCanBeCaptured) {
  cudaStream_t stream = nullptr;
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t runnable = nullptr;
  device_ints v(3, 1);
  ASSERT_EQ(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), cudaSuccess);
  ASSERT_EQ(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal), cudaSuccess);
  thrust::fill(thrust::cuda::par_nosync.on(stream), v.begin(), v.end(), 2);
  ASSERT_EQ(cudaStreamEndCapture(stream, &graph), cudaSuccess);
  EXPECT_EQ(to_host(v), (ints{1, 1, 1}));
  ASSERT_EQ(cudaGraphInstantiate(&runnable, graph, 0), cudaSuccess);
  ASSERT_EQ(cudaGraphLaunch(runnable, stream), cudaSuccess);
  EXPECT_EQ(thrust::reduce(thrust::cuda::par.on(cuda::stream_ref(stream)), v.begin(), v.end()), 6);
  cudaGraphExecDestroy(runnable);
  cudaGraphDestroy(graph);
  cudaStreamDestroy(stream);
}

TEST(Errors, OfCuda) {
  EXPECT_THROW(thrust::device_malloc<char>(size_t{1} << 45), std::bad_alloc);
  const thrust::error_code code = thrust::system::cuda::errc::invalid_value;
  EXPECT_EQ(code.value(), cudaErrorInvalidValue);
  EXPECT_STREQ(code.category().name(), "cuda");
}

#endif

}  // namespace policies
