// Built once for each way of implementing the barrier and its copies: sm_75, sm_80 and the project's own GPU.
#include <cooperative_groups.h>

#include <impel/memory.hpp>
#include <ptx/device_test.hpp>

DEVICE_TEST(Barrier, APhaseEndsWithItsLastArrival, 1, 1) {
  __shared__ impel::barrier barrier;
  init(&barrier, impel::barrier::max());
  for (int phase = 0; phase < 4; ++phase) {
    const auto token = barrier.arrive(impel::barrier::max() - 1);
    DEVICE_CHECK(!barrier.try_wait(token) && !barrier.try_wait_parity(phase % 2 == 1));
    barrier.arrive();
    DEVICE_CHECK(barrier.try_wait(token) && barrier.try_wait_parity(phase % 2 == 1));
  }
}

DEVICE_TEST(Barrier, PublishesWritesWhileThreadsDropOut, 1, 200) {
  __shared__ impel::barrier barrier;
  __shared__ unsigned values[2][200];
  if (threadIdx.x == 0) init(&barrier, 200);
  __syncthreads();
  for (unsigned left = 200; left > 1; --left) {
    values[left % 2][threadIdx.x] = 1000 * left + threadIdx.x;
    if (threadIdx.x == left - 1) return barrier.arrive_and_drop();
    barrier.arrive_and_wait();
    const unsigned other = (threadIdx.x + 77) % left;
    DEVICE_CHECK(values[left % 2][other] == 1000 * left + other);
  }
}

constexpr unsigned buffer_bytes = 4096;
alignas(32) __device__ unsigned char global_buffers[2][buffer_bytes];

/// Runs copies between two buffers, and checks every byte of the destination after each.
struct copy_checker {
  unsigned char* destination;
  unsigned char* source;
  impel::barrier& barrier;
  unsigned round = 0;

  template <class Size>
  __device__ void check(unsigned to, unsigned from, Size bytes, bool alone) {
    const unsigned rank = impel::whole_block::thread_rank();
    const unsigned threads = impel::whole_block::size();
    ++round;
    for (unsigned i = rank; i < buffer_bytes; i += threads)
      source[i] = (i + round) % 251 + 1, destination[i] = 0;
    __syncthreads();
    if (!alone) {
      impel::memcpy_async(impel::whole_block{}, destination + to, source + from, bytes, barrier);
    } else if (rank == 5) {
      impel::memcpy_async(destination + to, source + from, bytes, barrier);
    }
    barrier.arrive_and_wait();
    IMPEL_NO_UNROLL
    for (unsigned i = threads - 1 - rank; i < buffer_bytes; i += threads) {
      DEVICE_CHECK(destination[i] == (i - to < bytes ? (i - to + from + round) % 251 + 1 : 0));
    }
    __syncthreads();
  }

  template <unsigned Alignment>
  __device__ void check_aligned(bool alone) {
    IMPEL_NO_UNROLL
    for (unsigned units = 0; units <= 101; units = 100 * units + 1) {
      check(Alignment, 3 * Alignment, impel::aligned_size_t<Alignment>(units * Alignment), alone);
    }
    if constexpr (Alignment > 1) check_aligned<Alignment / 2>(alone);
  }
};

// `route` says which ends are in shared memory: bit 0 the destination, bit 1 the source.
__global__ void check_copies(int route, bool alone) {
  __shared__ __align__(32) unsigned char shared_buffers[2][buffer_bytes];
  __shared__ impel::barrier barrier;
  if (impel::whole_block::thread_rank() == 0) init(&barrier, static_cast<int>(impel::whole_block::size()));
  copy_checker checker{(route & 1 ? shared_buffers : global_buffers)[0],
                       (route & 2 ? shared_buffers : global_buffers)[1], barrier};

  checker.check_aligned<32>(alone);
  // Every mix of alignments, from 1 to 16, of the two addresses and the size.
  for (unsigned mix = 0; mix < 125; ++mix)
    checker.check(1 << mix % 5, 1 << mix / 5 % 5, 2048 + (1U << mix / 25), alone);
}

TEST(MemcpyAsync, CopiesExactlyTheRangeAtEveryAlignment) {
  for (int route = 0; route < 4; ++route) {
    device_test::run(check_copies, 1, dim3(5, 7, 2), route, false);
    device_test::run(check_copies, 1, 64, route, true);
  }
}

DEVICE_TEST(MemcpyAsync, CooperativeGroupsShareABarrier, 1, 64) {
  __shared__ __align__(16) unsigned char tile[buffer_bytes];
  __shared__ impel::barrier barrier;
  if (threadIdx.x == 0) init(&barrier, 64);
  for (unsigned i = threadIdx.x; i < buffer_bytes; i += 64) global_buffers[0][i] = i % 251 + 1, tile[i] = 0;
  __syncthreads();

  // Each quarter of the block copies a quarter of the tile, the middle two in 4-byte units.
  const auto quarter = cooperative_groups::tiled_partition<16>(cooperative_groups::this_thread_block());
  const unsigned cuts[] = {0, 1024, 2052, 3072, buffer_bytes};
  const unsigned first = cuts[threadIdx.x / 16], last = cuts[threadIdx.x / 16 + 1];
  impel::memcpy_async(quarter, tile + first, global_buffers[0] + first, last - first, barrier);
  barrier.arrive_and_wait();
  for (unsigned i = threadIdx.x; i < buffer_bytes; i += 64) DEVICE_CHECK(tile[i] == i % 251 + 1);
}

struct alignas(16) parameter_block {
  int words[32];
};
__constant__ parameter_block constant_block = {{1, 2, 3}};

__global__ void copy_read_only(const __grid_constant__ parameter_block parameter) {
  __shared__ parameter_block copies[2];
  __shared__ impel::barrier barrier;
  init(&barrier, 1);
  const impel::aligned_size_t<16> bytes(sizeof parameter);
  const void* volatile sources[] = {&parameter, &constant_block};  // hidden from the optimiser
  impel::memcpy_async(&copies[0], sources[0], bytes, barrier);
  impel::memcpy_async(&copies[1], sources[1], bytes, barrier);
  barrier.arrive_and_wait();
  DEVICE_CHECK(copies[0].words[2] == 6 && copies[1].words[2] == 3);
}

TEST(MemcpyAsync, ReadsParametersAndConstants) {
  device_test::run(copy_read_only, 1, 1, parameter_block{{4, 5, 6}});
}
