// What only the newest libcu++ can say: environments, and arguments that are read on the device.
#include <cub/device/device_batched_topk.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cuda/argument>
#include <cuda/iterator>
#include <cuda/memory>
#include <cuda/memory_resource>

#include "calls.hpp"

namespace {
using namespace test;
namespace execution = cuda::execution;

struct ledger {
  size_t taken = 0, returned = 0;
  cudaStream_t stream = nullptr;
  bool full = false;
};

struct counting_resource {
  ledger* seen;

  void* allocate_sync(size_t bytes, size_t) const {
    void* memory = nullptr;
    if (seen->full) throw std::bad_alloc();
    seen->taken += bytes;
    return check(cudaMalloc(&memory, bytes)), memory;
  }
  void deallocate_sync(void* memory, size_t bytes, size_t) const noexcept {
    seen->returned += bytes, cudaFree(memory);
  }
  void* allocate(cuda::stream_ref on, size_t bytes, size_t alignment) const {
    return seen->stream = on.get(), allocate_sync(bytes, alignment);
  }
  void deallocate(cuda::stream_ref, void* memory, size_t bytes, size_t alignment) const noexcept {
    deallocate_sync(memory, bytes, alignment);
  }
  bool operator==(const counting_resource&) const = default;
};

TEST(Environment, GivesTheStreamAndTheMemory) {
  const stream own;
  ledger seen;
  const cuda::std::execution::prop memory{cuda::mr::get_memory_resource, counting_resource{&seen}};
  const cuda::std::execution::env where{cuda::stream_ref{own}, memory};
  buffer<int> out(many);
  const auto ones = cuda::make_constant_iterator(1);
  EXPECT_EQ(cub::DeviceScan::ExclusiveSum(ones, out.data(), many, where), cudaSuccess);
  check(cudaStreamSynchronize(own));
  EXPECT_EQ(out.to_host(), tabulate(many, [](int64_t i) { return int(i); }));
  EXPECT_EQ(seen.taken, size_for(CUB_CALL(DeviceScan::ExclusiveSum, ones, out.data(), many)));
  EXPECT_EQ(seen.returned, seen.taken);
  EXPECT_EQ(seen.stream, own);

  seen.full = true;
  EXPECT_EQ(cub::DeviceScan::ExclusiveSum(ones, out.data(), many, where), cudaErrorMemoryAllocation);
}

#ifdef IMPEL_EMULATOR
TEST(Environment, CanAskForTheSameSumOnEveryGpu) {
  const auto sum_with = [](int multiprocessors, const auto& where) {
    emulator::config.multiprocessors = multiprocessors;
    check(cudaDeviceReset());
    buffer<float> in(tabulate(100'000, [](int64_t i) { return std::sin(float(i)); })), out(1);
    check(cub::DeviceReduce::Sum(in.data(), out.data(), 100'000, where));
    return out.front();
  };
  const auto everywhere = execution::require(execution::determinism::gpu_to_gpu);
  const auto here = execution::require(execution::determinism::run_to_run);
  const cuda::std::execution::env nested{cuda::stream_ref(cudaStream_t{}), everywhere};
  EXPECT_EQ(sum_with(7, everywhere), sum_with(2, nested));
  EXPECT_NE(sum_with(7, here), sum_with(2, here));
}
#endif

TEST(DeferredArguments, AreReadOnTheDevice) {
  buffer<int> size(1, 100), out(2);
  const auto indices = cuda::make_counting_iterator(1);
  RUN_CUB(DeviceReduce::Sum, indices, out.data(), cuda::args::deferred{size.data()});
  EXPECT_EQ(out.front(), 5050);
  RUN_CUB(DeviceScan::InclusiveScanInit, indices, out.data(), cuda::std::plus<>{},
          cuda::args::deferred{size.data()}, 2);
  EXPECT_EQ(out.to_host(), (ints{101, 103}));
}

TEST(ImmediateArguments, AreCounts) {
  buffer<int> out(1);
  const auto ones = cuda::make_constant_iterator(1);
  RUN_CUB(DeviceReduce::Sum, ones, out.data(), cuda::args::constant<10>{});
  EXPECT_EQ(out.front(), 10);
  RUN_CUB(DeviceReduce::Sum, ones, out.data(), cuda::args::immediate{7, cuda::args::bounds<1, 16>()});
  EXPECT_EQ(out.front(), 7);
}

TEST(DeviceBatchedTopK, TakesASizeAndAKForEachInput) {
  buffer<int> keys({3, 9, 4, 100, 8, 1, 7, 6}), best(6, -1), sizes(ints{3, 4}), ks(ints{1, 3});
  buffer<int*> in(std::vector{keys.data(), keys.data() + 4}), out(std::vector{best.data(), best.data() + 3});
  const auto any_order =
      execution::require(execution::determinism::not_guaranteed, execution::tie_break::unspecified,
                         execution::output_ordering::unsorted);
  RUN_CUB(DeviceBatchedTopK::MaxKeys, in.data(), out.data(),
          cuda::args::deferred_sequence{sizes.data(), cuda::args::bounds<1, 16>()},
          cuda::args::deferred_sequence{ks.data(), cuda::args::bounds<1, 4>()}, 2, any_order);
  ints found = best.to_host();
  std::sort(found.begin() + 3, found.end());
  EXPECT_EQ(found, (ints{9, -1, -1, 6, 7, 8}));
}

}  // namespace
