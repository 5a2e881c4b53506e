// The state of the process and its devices: pending errors, resets, a second device, and no memory pools.
#include <runtime/work.hpp>
#include <support/arena.hpp>

namespace {
bool deny_pools = false;
}

// The linker sends this program's calls of cudaDeviceGetAttribute here.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" cudaError_t __real_cudaDeviceGetAttribute(int* value, cudaDeviceAttr which, int device);
extern "C" cudaError_t __wrap_cudaDeviceGetAttribute(int* value, cudaDeviceAttr which, int device) {
  if (deny_pools && which == cudaDevAttrMemoryPoolsSupported) return *value = 0, cudaSuccess;
  return __real_cudaDeviceGetAttribute(value, which, device);
}
// NOLINTEND(bugprone-reserved-identifier)

namespace {

using namespace test;

void expect_calls_to_work() {
  const summands in(several_blocks());
  device_vector<int> out(2);
  EXPECT_EQ(impel::reduce(par, in.items), in.sum());
  impel::reduce_into(par_nosync, in.items, out);
  use_scratch(par_nosync, out.data() + 1, beyond_workspace);
  EXPECT_EQ(out.to_host(), (std::vector{in.sum(), scratch_sum}));
}

TEST(Devices, AnUnrelatedErrorIsNeitherReportedNorCleared) {
  ASSERT_EQ(cudaSetDevice(1000), cudaErrorInvalidDevice);
  expect_calls_to_work();
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidDevice);
}

TEST(Devices, AStreamOfAnotherDeviceIsRefused) {
  int devices = 0;
  check(cudaGetDeviceCount(&devices));
  if (devices < 2) GTEST_SKIP() << "needs two GPUs";
  const summands in(100);
  check(cudaSetDevice(1));
  const stream foreign;
  expect_calls_to_work();
  check(cudaSetDevice(0));
  EXPECT_REFUSED(impel::reduce(par.on(foreign), in.items), "does not belong to the current device");
  expect_calls_to_work();
}

TEST(Reset, CallsWorkAfterItAndTheOldPoolIsFreed) {
  expect_calls_to_work();
  const impel::gpu::pool& old = impel::gpu::context::current("test").pool;
  check(cudaDeviceReset());
  impel::trim();
  expect_calls_to_work();
  EXPECT_NE(&impel::gpu::context::current("test").pool, &old);
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
#ifdef IMPEL_EMULATOR
  EXPECT_EQ(old.reserved_bytes("test"), 0u);
#endif
}

TEST(Reset, TheFirstCallOnADeviceCanBeCaptured) {
  check(cudaDeviceReset());
  const stream own;
  void* out = nullptr;
  check(cudaMalloc(&out, sizeof(int)));
  const graph captured(own, [&] { use_scratch(par_nosync.on(own), static_cast<int*>(out), 16); });
  captured.replay(own);
  check(cudaStreamSynchronize(own));
  EXPECT_EQ(int{*impel::device_ptr(static_cast<int*>(out))}, scratch_sum);
  check(cudaFree(out));
}

/// Impel asks about pools once for each context.
struct ResetWithoutPools : testing::Test {
  void SetUp() override { deny_pools = true, check(cudaDeviceReset()); }
  void TearDown() override { deny_pools = false, check(cudaDeviceReset()); }
};

TEST_F(ResetWithoutPools, ScratchComesFromCudaMalloc) {
  expect_calls_to_work();
  EXPECT_EQ(impel::pool_bytes(), 0u);
  impel::trim();
  EXPECT_THROW(use_scratch(par, nullptr, size_t{1} << 42), impel::out_of_memory);
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);

  // A graph would outlive such memory.
  const stream own;
  device_vector<int> out(1);
  arena scratch;
  const graph captured(own, [&] {
    EXPECT_REFUSED(use_scratch(par_nosync.on(own), out.data(), 16), "needs an allocator");
    use_scratch(par_nosync(scratch).on(own), out.data(), 16);
  });
  captured.replay(own);
  check(cudaStreamSynchronize(own));
  EXPECT_EQ(out.to_host()[0], scratch_sum);
  expect_calls_to_work();
}

}  // namespace
