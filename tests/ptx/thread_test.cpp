// The instructions that work on registers, lanes and single accesses.
#include <cuda_fp16.h>

#include "support.hpp"

DEVICE_TEST(Warp, ShufflesMatchTheIntrinsics, 1, 32) {
  const unsigned lane = threadIdx.x;
  const float value = sample<float>(lane);
  for (const unsigned width : {8U, 32U}) {
    const unsigned segment = (32 - width) << 8;
    const int w = static_cast<int>(width);
    bool in_range = false;
    DEVICE_CHECK(shfl_sync_idx(value, 5, segment + 31, ~0U) == __shfl_sync(~0U, value, 5, w));
    DEVICE_CHECK(shfl_sync_bfly(value, 5, segment + 31, ~0U) == __shfl_xor_sync(~0U, value, 5, w));
    DEVICE_CHECK(shfl_sync_up(value, in_range, 3, segment, ~0U) == __shfl_up_sync(~0U, value, 3, w));
    DEVICE_CHECK(in_range == (lane % width >= 3));
    DEVICE_CHECK(shfl_sync_down(value, in_range, 3, segment + 31, ~0U) == __shfl_down_sync(~0U, value, 3, w));
    DEVICE_CHECK(in_range == (lane % width + 3 < width));
  }
  const __half2 pair(sample<__half>(lane), sample<__half>(lane + 1));
  DEVICE_CHECK(shfl_sync_idx(pair, 5, 31, ~0U) == __half2(sample<__half>(5), sample<__half>(6)));
}

DEVICE_TEST(Warp, ReducesEachHalf, 1, 32) {
  const unsigned first = threadIdx.x & 16;
  const auto check = [&]<class T>(auto op, T) {
    T expected = sample<T>(first) | 64;
    for (unsigned lane = first + 1; lane < first + 16; ++lane)
      expected = reduced(op, expected, sample<T>(lane) | 64);
    DEVICE_CHECK(redux_sync(op, sample<T>(threadIdx.x) | 64, 0xFFFFU << first) == expected);
  };
  each([&](auto op) { check(op, 0), check(op, 0U); }, op_add, op_min, op_max, op_and_op, op_or_op, op_xor_op);
}

DEVICE_TEST(Warp, MatchesAndElects, 1, 32) {
  const unsigned lane = threadIdx.x;
  DEVICE_CHECK(match_any_sync(lane / 8, ~0U) == 0xFFU << lane / 8 * 8);
  DEVICE_CHECK(match_any_sync(uint64_t{lane % 2} << 40, ~0U) == 0x55555555U << lane % 2);
  DEVICE_CHECK(match_all_sync(1.5F, ~0U) == ~0U);
  DEVICE_CHECK(match_all_sync(uint64_t{lane / 31} << 40, ~0U) == 0);
  DEVICE_CHECK(__popc(__ballot_sync(~0U, elect_sync(~0U))) == 1);
  if (lane >= 16) DEVICE_CHECK(__popc(__ballot_sync(0xFFFF0000, elect_sync(0xFFFF0000))) == 1);
}

DEVICE_TEST(Bits, GiveTheValuesThatTheManualDefines, 1, 1) {
  const uint32_t low = 0x33221100 + threadIdx.x;
  const uint32_t high = 0xF7665544;
  DEVICE_CHECK(prmt(low, high, 0xF417) == 0xFF4411F7);
  DEVICE_CHECK(prmt_f4e(low, high, 1) == 0x44332211);
  DEVICE_CHECK(prmt_b4e(low, high, 1) == 0x66F70011);
  DEVICE_CHECK(prmt_rc8(low, high, 1) == 0x11111111);
  DEVICE_CHECK(prmt_ecl(low, high, 1) == 0x33221111);
  DEVICE_CHECK(prmt_ecr(low, high, 1) == 0x11111100);
  DEVICE_CHECK(prmt_rc16(low, high, 1) == 0x33223322);

  DEVICE_CHECK(bfind(high) == 31 && bfind(static_cast<int>(high)) == 27 && bfind(0) == ~0U &&
               bfind(-1) == ~0U);
  DEVICE_CHECK(bfind(uint64_t{high} << 32) == 63 && bfind(int64_t{-1} << 40) == 39);
  DEVICE_CHECK(bfind_shiftamt(low) == 2 && bfind_shiftamt(uint64_t{low}) == 34);

  DEVICE_CHECK(bmsk_clamp(4, 8) == 0xFF0 && bmsk_clamp(4, 40) == 0xFFFFFFF0 && bmsk_clamp(36, 8) == 0);
  DEVICE_CHECK(bmsk_wrap(36, 40) == 0xFF0);
}

#define CHECK_XYZ(name, expected)                                                                \
  DEVICE_CHECK(get_sreg_##name##_x() == (expected).x && get_sreg_##name##_y() == (expected).y && \
               get_sreg_##name##_z() == (expected).z)

DEVICE_TEST(Sreg, DescribeTheLaunch, 2, dim3(8, 4, 2)) {
  CHECK_XYZ(tid, threadIdx);
  CHECK_XYZ(ntid, blockDim);
  CHECK_XYZ(ctaid, blockIdx);
  CHECK_XYZ(nctaid, gridDim);
  CHECK_XYZ(clusterid, dim3(0, 0, 0));
  CHECK_XYZ(nclusterid, dim3(1, 1, 1));
  CHECK_XYZ(cluster_ctaid, blockIdx);
  CHECK_XYZ(cluster_nctaid, gridDim);
  DEVICE_CHECK(get_sreg_is_explicit_cluster() && get_sreg_cluster_ctarank() == blockIdx.x &&
               get_sreg_cluster_nctarank() == 2);

  const unsigned lane = threadIdx.y * 8 + threadIdx.x;
  const unsigned below = (1U << lane) - 1;
  DEVICE_CHECK(get_sreg_laneid() == lane && get_sreg_lanemask_eq() == 1U << lane);
  DEVICE_CHECK(get_sreg_lanemask_lt() == below && get_sreg_lanemask_ge() == ~below);
  DEVICE_CHECK(get_sreg_lanemask_le() == 2 * below + 1 && get_sreg_lanemask_gt() == ~(2 * below + 1));
  DEVICE_CHECK(get_sreg_warpid() < get_sreg_nwarpid() && get_sreg_smid() < get_sreg_nsmid());
  DEVICE_CHECK(get_sreg_dynamic_smem_size() == 0 && get_sreg_total_smem_size() <= get_sreg_aggr_smem_size());
  DEVICE_CHECK(get_sreg_current_graph_exec() == 0);
}

DEVICE_TEST(Sreg, ClocksAdvance, 1, 1) {
  const auto advances = [](auto read) {
    const auto first = read();
    return device_test::eventually([&] { return read() != first; });
  };
  DEVICE_CHECK(advances([] { return get_sreg_clock(); }));
  DEVICE_CHECK(advances([] { return get_sreg_clock64(); }));
  DEVICE_CHECK(advances([] { return get_sreg_globaltimer(); }));
  DEVICE_CHECK(advances([] { return get_sreg_globaltimer_lo(); }));
}

DEVICE_TEST(Cluster, BlocksReadEachOthersMemory, 4, 32) {
  __shared__ unsigned mine[32];
  mine[threadIdx.x] = 100 * blockIdx.x + threadIdx.x;
  barrier_cluster_arrive(sem_release);
  barrier_cluster_wait(sem_acquire);
  const unsigned next = (blockIdx.x + 1) % 4;
  const unsigned* const theirs = mapa(space_cluster, mine, next);
  DEVICE_CHECK(theirs[threadIdx.x] == 100 * next + threadIdx.x);
  DEVICE_CHECK(getctarank(space_cluster, theirs) == next && getctarank(space_cluster, mine) == blockIdx.x);
  fence(sem_acq_rel, scope_cluster);
  barrier_cluster_arrive(sem_relaxed);
  barrier_cluster_wait();
}

alignas(16) __device__ unsigned char access_bytes[3][16];

template <int Bytes>
struct alignas(Bytes) access_item {
  unsigned char bytes[Bytes];
};

/// Checks that `copy(to, from)` moves exactly one item, for each size of item.
template <int Bytes = 16, class Copy>
__device__ void check_access(Copy copy) {
  for (int i = 0; i < 16; ++i) access_bytes[1][i] = 0;
  copy(reinterpret_cast<access_item<Bytes>*>(access_bytes[1]),
       reinterpret_cast<access_item<Bytes>*>(access_bytes[0]));
  IMPEL_NO_UNROLL
  for (int i = 0; i < 16; ++i) DEVICE_CHECK(access_bytes[1][i] == (i < Bytes ? 200 + i : 0));
  if constexpr (Bytes > 1) check_access<Bytes / 2>(copy);
}

__global__ void fill_access_source() { access_bytes[0][threadIdx.x] = 200 + threadIdx.x; }

__global__ void copy_with_hints() {
  const uint64_t policy = createpolicy_fractional_L2_evict_first(0.5F);
  prefetch_L1(access_bytes), prefetch_L2(access_bytes), prefetch_L2_evict_last(access_bytes),
      prefetch_L2_evict_normal(access_bytes);
  check_access([](auto* to, auto* from) { st(space_global, to, ld(space_global, from)); });
  check_access([](auto* to, auto* from) {
    st_L1_no_allocate(space_global, to, ld_nc_L1_evict_last_L2_256B(space_global, from));
  });
  check_access([=](auto* to, auto* from) {
    st_L1_evict_first_L2_cache_hint(
        space_global, to, ld_L1_no_allocate_L2_cache_hint_L2_256B(space_global, from, policy), policy);
  });
  check_access<8>([](auto* to, auto* from) {
    st(sem_release, scope_gpu, space_global, to, ld(sem_acquire, scope_sys, space_global, from));
  });
}

TEST(LdSt, MoveExactlyOneItem) {
  device_test::run(fill_access_source, 1, 16);
  device_test::run(copy_with_hints, 1, 1);
}

__device__ unsigned message, message_number;

// The blocks take turns to pass a message, which is ordered only by the fences.
DEVICE_TEST(Fence, OrdersAMessageBeforeItsFlag, 2, 1) {
  unsigned number = 0;
  const auto pass = [&](auto release, auto acquire, auto scope) {
    if (++number % 2 == blockIdx.x) {
      message = 7 * number;
      fence(release, scope);
      st(sem_relaxed, scope, space_global, &message_number, number);
    } else {
      DEVICE_CHECK(device_test::eventually(
          [&] { return ld(sem_relaxed, scope, space_global, &message_number) == number; }));
      fence(acquire, scope);
      DEVICE_CHECK(message == 7 * number);
    }
  };
  each(
      [&](auto scope) {
        pass(sem_release, sem_acquire, scope), pass(sem_acq_rel, sem_acq_rel, scope),
            pass(sem_sc, sem_sc, scope);
      },
      scope_cluster, scope_gpu, scope_sys);
}

__device__ unsigned warps_with_new_limits;

// The block starts with all 65536 registers, so the first warpgroup can grow only once the others have
// shrunk.
__global__ void __launch_bounds__(512, 1) move_registers() {
  if (threadIdx.x < 128) {
    setmaxnreg_inc(n32_t<232>{});
  } else {
    setmaxnreg_dec(n32_t<40>{});
  }
  if (elect_sync(~0U)) atomicAdd(&warps_with_new_limits, 1);
}

__global__ void check_every_warp_went_on() { DEVICE_CHECK(warps_with_new_limits == 16); }

TEST(Setmaxnreg, OneWarpgroupTakesWhatOthersGiveUp) {
  device_test::run(move_registers, 1, 512);
  device_test::run(check_every_warp_went_on, 1, 1);
}
