#include <impel/memory.hpp>
#include <impel/ptx/cluster.hpp>
#include <ptx/device_test.hpp>

using impel::device::address_space;

__device__ int global_variable = 11;
__constant__ int constant_variable = 22;

TEST(Access, DependsOnHowMemoryWasAllocated) {
  char *device = nullptr, *pooled = nullptr, *pinned = nullptr, *managed = nullptr;
  ASSERT_EQ(cudaMalloc(&device, 64), cudaSuccess);
  ASSERT_EQ(cudaMallocAsync(&pooled, 64, nullptr), cudaSuccess);
  ASSERT_EQ(cudaMallocHost(&pinned, 64), cudaSuccess);
  ASSERT_EQ(cudaMallocManaged(&managed, 64), cudaSuccess);
  for (const char* start : {device, pooled, pinned, managed}) {
    EXPECT_EQ(impel::is_managed(start + 5), start == managed);
    EXPECT_EQ(impel::is_host_accessible(start + 5), start == pinned || start == managed);
    EXPECT_TRUE(impel::is_device_accessible(start + 5, 0));
  }
  EXPECT_THROW(static_cast<void>(impel::is_device_accessible(device, 1000)), impel::cuda_error);
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
  cudaFree(device), cudaFree(pooled), cudaFreeHost(pinned), cudaFree(managed);
}

__global__ void check_address(const int* from_host) {
  DEVICE_CHECK(from_host == impel::get_device_address(global_variable) && *from_host == 11);
}

TEST(DeviceAddress, IsTheSameOnBothSides) {
  device_test::run(check_address, 1, 1, impel::get_device_address(global_variable));
  device_test::run(check_address, 1, 1, impel::get_device_address(global_variable, 0));
  int value = 0;
  ASSERT_EQ(
      cudaMemcpy(&value, impel::get_device_address(constant_variable), sizeof value, cudaMemcpyDeviceToHost),
      cudaSuccess);
  EXPECT_EQ(value, 22);
}

TEST(DeviceAddress, AHostVariableHasNone) {
  int on_the_host = 0;
  EXPECT_THROW(static_cast<void>(impel::get_device_address(on_the_host)), impel::cuda_error);
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
}

/// Checks that an object is in the listed spaces and no others, both where the compiler can tell and where
/// not.
template <class... Spaces>
__device__ void check_spaces(const int& object, Spaces... spaces) {
  const int* volatile hidden = &object;
  const bool read_only =
      ((spaces == address_space::constant || spaces == address_space::grid_constant) || ...);
  IMPEL_UNROLL
  for (int i = 0; i < 6; ++i) {
    const auto space = static_cast<address_space>(i);
    const bool expected = ((space == spaces) || ...);
    // The hardware may keep constants and parameters inside the global window.
    if (read_only && space == address_space::global) continue;
    DEVICE_CHECK(impel::device::is_object_from(object, space) == expected);
    DEVICE_CHECK(impel::device::is_address_from(hidden, space) == expected);
    DEVICE_CHECK(!impel::device::is_address_from(nullptr, space));
  }
}

__global__ void check_each_space(const __grid_constant__ int parameter) {
  __shared__ int shared_variable;
  const int local_variable = parameter + 1;
  check_spaces(global_variable, address_space::global);
  check_spaces(constant_variable, address_space::constant);
  check_spaces(local_variable, address_space::local);
  check_spaces(parameter, address_space::grid_constant);
  check_spaces(shared_variable, address_space::shared, address_space::cluster_shared);
#if __CUDA_ARCH__ >= 900
  check_spaces(*impel::ptx::mapa(impel::ptx::space_cluster, &shared_variable, blockIdx.x ^ 1),
               address_space::cluster_shared);
#endif
}

TEST(AddressSpace, EachVariableIsInItsOwn) {
  cudaFuncAttributes kernel{};
  ASSERT_EQ(cudaFuncGetAttributes(&kernel, check_each_space), cudaSuccess);
  device_test::run(check_each_space, kernel.ptxVersion >= 90 ? 2 : 1, 1, 33);
}

DEVICE_TEST(Align, WorksInAKernel, 1, 64) {
  __shared__ __align__(64) char bytes[128];
  char* const mine = bytes + threadIdx.x;
  DEVICE_CHECK(impel::align_down(mine, 16) == bytes + threadIdx.x / 16 * 16);
  DEVICE_CHECK(impel::align_up(mine, 16) == bytes + (threadIdx.x + 15) / 16 * 16);
  DEVICE_CHECK(impel::is_aligned(mine, 16) == (threadIdx.x % 16 == 0));
  DEVICE_CHECK(impel::ptr_in_range(mine, bytes + 8, bytes + 16) == (threadIdx.x / 8 == 1));
  DEVICE_CHECK(impel::ranges_overlap(mine, mine + 8, bytes, bytes + 16) == (threadIdx.x < 16));
}

alignas(128) __device__ unsigned char discarded[1024];

DEVICE_TEST(Discard, SparesPartialLinesAndOtherSpaces, 1, 1024) {
  __shared__ __align__(128) unsigned char in_shared[1024];
  for (const uint2 range :
       {uint2{1, 1023}, uint2{128, 255}, uint2{129, 130}, uint2{256, 256}, uint2{127, 513}}) {
    in_shared[threadIdx.x] = discarded[threadIdx.x] = range.y % 200 + 1;
    __syncthreads();
    if (threadIdx.x == 0) impel::discard_memory(discarded + range.x, range.y - range.x);
    if (threadIdx.x == 0) impel::discard_memory(in_shared, sizeof in_shared);
    __threadfence();
    __syncthreads();
    const unsigned line = threadIdx.x / 128 * 128;
    if (line < range.x || line + 128 > range.y)
      DEVICE_CHECK(__ldcg(discarded + threadIdx.x) == range.y % 200 + 1);
    DEVICE_CHECK(in_shared[threadIdx.x] == range.y % 200 + 1);
    __syncthreads();
  }
}
