// The pool's bound, running out of memory, and callers' allocators.
#include <runtime/work.hpp>
#include <support/arena.hpp>

namespace {

using namespace test;

constexpr size_t too_much = size_t{1} << 42;
constexpr size_t kept = impel::gpu::pool::kept_bytes;

TEST(Pool, KeepsScratchBetweenCallsUntilItIsTrimmed) {
  device_vector<int> out(1);
  use_scratch(par, out.data(), 8 << 20);
  EXPECT_GE(impel::pool_bytes(), size_t{8} << 20);
  impel::trim();
  EXPECT_EQ(impel::pool_bytes(), 0u);
  use_scratch(par, out.data(), 16);
  EXPECT_EQ(out.to_host()[0], scratch_sum);
}

TEST(Pool, KeepsNoMoreThanItsBoundOnceTheHostHasWaited) {
  const stream own;
  device_vector<int> out(1);
  use_scratch(par.on(own), out.data(), kept + (64 << 20));
  EXPECT_LE(impel::pool_bytes(), kept);
  use_scratch(par_nosync.on(own), out.data(), kept + (64 << 20));
  check(cudaStreamSynchronize(own));
  EXPECT_LE(impel::pool_bytes(), kept);
}

TEST(Pool, KeepsAsMuchAsItIsAllowed) {
  device_vector<int> out(1);
  impel::set_pool_limit(2 * kept);
  use_scratch(par, out.data(), kept + (64 << 20));
  EXPECT_GT(impel::pool_bytes(), kept);
  impel::set_pool_limit(kept);
  use_scratch(par, out.data(), 16);
  EXPECT_LE(impel::pool_bytes(), kept);
}

TEST(Pool, ATrimSparesWorkInFlight) {
  const stream own;
  device_vector<int> out(3);
  use_scratch(par, out.data(), 16);
  hold held(own);
  use_scratch(par_nosync.on(own), out.data() + 1, 16);
  use_scratch(par_nosync.on(own), out.data() + 2, beyond_workspace);
  impel::trim();
  EXPECT_GT(impel::pool_bytes(), 0u);
  static_cast<void>(held.release());  // a trim may wait
  EXPECT_EQ(out.to_host(), std::vector(3, scratch_sum));
}

TEST(OutOfMemory, ThrowsWithTheSizeAndLeavesNoTrace) {
  const stream own;
  for (const auto& policy : {par.on(own), par_nosync.on(own)}) {
    device_vector<int> out(1, -1);
    EXPECT_EQ(message_of<std::bad_alloc>([&] { use_scratch(policy, out.data(), too_much); }),
              "use_scratch: out of device memory allocating 4398046511104 bytes");
    EXPECT_EQ(cudaGetLastError(), cudaSuccess);
    check(cudaStreamSynchronize(own));
    EXPECT_EQ(out.to_host()[0], -1);
    use_scratch(policy, out.data(), beyond_workspace);
    check(cudaStreamSynchronize(own));
    EXPECT_EQ(out.to_host()[0], scratch_sum);
  }
}

TEST(OutOfMemory, IsReportedOnlyOnceThePoolIsEmpty) {
  device_vector<int> out(1);
  use_scratch(par, out.data(), 8 << 20);
  EXPECT_THROW(device_vector<char>(too_much, 0), impel::out_of_memory);
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
  EXPECT_EQ(impel::pool_bytes(), 0u);
}

#ifdef IMPEL_EMULATOR
TEST(OutOfMemory, OnAFullDevice) {
  const summands in(several_blocks());
  device_vector<int> out(1, -1);
  impel::trim();
  emulator::config.memory_limit = emulator::seen.bytes_in_use;
  EXPECT_THROW(impel::reduce_into(par, in.items, out), impel::out_of_memory);
  EXPECT_EQ(out.to_host()[0], -1);

  // There is room for scratch memory or for a vector, and they take turns.
  emulator::config.memory_limit += 1 << 20;
  EXPECT_EQ(impel::reduce(par, in.items), in.sum());
  EXPECT_EQ(device_vector<char>(1 << 20).size(), 1u << 20);
  EXPECT_EQ(impel::reduce(par, in.items), in.sum());
  emulator::config = {};
}
#endif

TEST(Allocator, ReplacesThePool) {
  const stream own;
  const summands in(several_blocks());
  arena scratch;
  impel::trim();
  EXPECT_EQ(impel::reduce(par(scratch).on(own), in.items), in.sum());
  EXPECT_EQ(impel::reduce(par_nosync.on(own)(scratch), in.items), in.sum());
  EXPECT_EQ(impel::pool_bytes(), 0u);
  ASSERT_EQ(scratch.blocks.size(), 2u);
  EXPECT_EQ(scratch.blocks[1].stream, own);
}

/// Shaped like `std::allocator`. It spoils what is returned to it, without regard for any stream.
struct streamless {
  char* memory;

  char* allocate(size_t) const { return memory; }
  void deallocate(char* returned, size_t bytes) const {
    check(cudaMemsetAsync(returned, 0xFF, bytes, cudaStreamLegacy));
    check(cudaStreamSynchronize(cudaStreamLegacy));
  }
};

TEST(Allocator, OfABlockingCallGetsItsMemoryBackAfterTheWork) {
  const stream own;
  const summands in(several_blocks());
  device_vector<char> memory(1 << 20);
  EXPECT_EQ(impel::reduce(par(streamless{memory.data()}).on(own), in.items), in.sum());
  EXPECT_EQ(memory.to_host()[0], char(0xFF));
}

/// It can be copied only on the host.
struct sharing {
  std::shared_ptr<arena> memory = std::make_shared<arena>();
  void* allocate(size_t bytes) const { return memory->allocate(bytes, cudaStreamLegacy); }
  void deallocate(void* block, size_t bytes) const { memory->deallocate(block, bytes, cudaStreamLegacy); }
};

TEST(Allocator, MayHoldAnyState) {
  const summands in(several_blocks());
  device_vector<int64_t> count(1);
  EXPECT_EQ(impel::reduce(par(sharing{}), in.items), in.sum());
  impel::count_into(par(sharing{}), impel::constant(7, 100'000), count, 7);
  EXPECT_EQ(count[0], 100'000);
}

struct throwing {
  static void* allocate(size_t) { throw std::range_error("no"); }
  static void deallocate(void*, size_t) { ADD_FAILURE(); }
};

TEST(Allocator, MayFailByNullOrByThrowing) {
  const summands in(several_blocks());
  device_vector<int> out(1, -1);
  arena full(1);
  EXPECT_THROW(impel::reduce_into(par(full), in.items, out), impel::out_of_memory);
  EXPECT_THROW(impel::reduce_into(par(throwing{}), in.items, out), std::range_error);
  EXPECT_EQ(out.to_host()[0], -1);
  EXPECT_EQ(impel::reduce(par, in.items), in.sum());
}

}  // namespace
