#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "support.hpp"

constexpr unsigned copy_threads = 64;
constexpr unsigned copy_bytes = copy_threads * sizeof(int);
alignas(16) __device__ int copy_source[4 * copy_threads];
alignas(16) __device__ int copy_destination[copy_threads];

__device__ void fill_copy_source() {
  if (blockIdx.x == 0) {
    for (unsigned i = threadIdx.x; i < 4 * copy_threads; i += blockDim.x)
      copy_source[i] = static_cast<int>(i) + 1;
  }
  sync_cluster();
}

DEVICE_TEST(CpAsync, CopiesAndFillsWithZeros, 1, copy_threads) {
  __shared__ int4 tile[copy_threads];
  fill_copy_source();
  int* const to = &tile[threadIdx.x].x;
  const int* const from = copy_source + 4 * threadIdx.x;
  const auto check = [&](int copied, int zeroed) {
    cp_async_commit_group();
    cp_async_commit_group();
    cp_async_wait_group(n32_t<1>{});
    for (int i = 0; i < 4; ++i) DEVICE_CHECK(to[i] == (i < copied ? from[i] : i < copied + zeroed ? 0 : -1));
    tile[threadIdx.x] = {-1, -1, -1, -1};
  };
  tile[threadIdx.x] = {-1, -1, -1, -1};
  cp_async_cg(to, from), check(4, 0);
  cp_async_cg(to, from, 4), check(1, 3);
  cp_async_ca(to, from, n32_t<4>{}), check(1, 0);
  cp_async_ca(to, from, n32_t<8>{}), check(2, 0);
  cp_async_ca(to, from, n32_t<16>{}), check(4, 0);
  cp_async_ca(to, from, n32_t<8>{}, 0), check(0, 2);
  cp_async_cg(to, from);
  cp_async_wait_all();
  DEVICE_CHECK(to[3] == from[3]);
}

DEVICE_TEST(CpAsync, SignalsABarrier, 1, copy_threads) {
  __shared__ int tile[copy_threads];
  __shared__ uint64_t barrier;
  if (threadIdx.x == 0) mbarrier_init(&barrier, copy_threads);
  fill_copy_source();
  for (unsigned phase = 0; phase < 2; ++phase) {
    const int* const from = copy_source + phase * copy_threads;
    cp_async_ca<4>(&tile[threadIdx.x], from + threadIdx.x);
    if (phase == 0) {
      cp_async_mbarrier_arrive(&barrier);
      mbarrier_arrive(&barrier);
    } else {
      cp_async_mbarrier_arrive_noinc(&barrier);
    }
    DEVICE_CHECK(device_test::eventually([&] { return mbarrier_test_wait_parity(&barrier, phase); }));
    DEVICE_CHECK(tile[threadIdx.x ^ 32] == from[threadIdx.x ^ 32]);
    __syncthreads();
  }
}

DEVICE_TEST(Bulk, TravelsThroughTwoBlocksAndBack, 2, copy_threads) {
  __shared__ __align__(16) int first[copy_threads], second[copy_threads];
  const unsigned other = blockIdx.x ^ 1;
  fill_copy_source();
  cp_async_bulk_prefetch(copy_source, copy_bytes);
  cp_async_bulk_prefetch(copy_source, copy_bytes, createpolicy_fractional_L2_evict_last());

  const transfer load(copy_bytes);
  if (threadIdx.x == 0) {
    cp_async_bulk(space_shared, space_global, first, copy_source + blockIdx.x * copy_threads, copy_bytes,
                  load.barrier());
  }
  load.finish();

  const transfer swap(copy_bytes);
  if (threadIdx.x == 0) {
    cp_async_bulk(space_cluster, space_shared, mapa(space_cluster, second, other), first, copy_bytes,
                  mapa(space_cluster, swap.barrier(), other));
  }
  swap.finish();

  if (blockIdx.x == 0 && threadIdx.x == 0)
    cp_async_bulk(space_global, space_shared, copy_destination, second, copy_bytes);
  finish_stores();
  DEVICE_CHECK(copy_destination[threadIdx.x] == copy_source[copy_threads + threadIdx.x]);
}

DEVICE_TEST(Bulk, ReachesOnlyTheChosenBlocks, 4, copy_threads) {
  __shared__ __align__(16) int tile[copy_threads];
  tile[threadIdx.x] = 0;
  fill_copy_source();
  const transfer load(blockIdx.x == 2 ? 0 : copy_bytes);
  if (blockIdx.x == 0 && threadIdx.x == 0) {
    cp_async_bulk(space_cluster, space_global, tile, copy_source, copy_bytes, load.barrier(), 0b1001);
    cp_async_bulk(space_cluster, space_global, mapa(space_cluster, tile, 1), copy_source, copy_bytes,
                  mapa(space_cluster, load.barrier(), 1));
  }
  load.finish();
  DEVICE_CHECK(tile[threadIdx.x] == (blockIdx.x == 2 ? 0 : copy_source[threadIdx.x]));
}

alignas(16) __device__ char reduce_destination[copy_threads * 8];

template <class T, class Op>
__device__ void check_global_reduction(Op op) {
  __shared__ int4 storage[copy_threads];
  auto* const from = reinterpret_cast<T*>(storage);
  auto* const to = reinterpret_cast<T*>(reduce_destination);
  const T old = to[threadIdx.x] = sample<T>(threadIdx.x);
  const T value = from[threadIdx.x] = sample<T>(threadIdx.x * 3 + 1);
  sync_cluster();
  if (threadIdx.x == 0)
    cp_reduce_async_bulk(space_global, space_shared, op, to, from, copy_threads * sizeof(T));
  finish_stores();
  DEVICE_CHECK(to[threadIdx.x] == reduced(op, old, value));
  __syncthreads();
}

template <class... Items, class... Ops>
__device__ void check_global_reductions(Ops... ops) {
  each([](auto op) { (check_global_reduction<Items>(op), ...); }, ops...);
}

DEVICE_TEST(Bulk, ReducesIntoGlobalMemory, 1, copy_threads) {
  check_global_reductions<int, uint32_t, int64_t, uint64_t, __half, __nv_bfloat16>(op_add, op_min, op_max);
  check_global_reductions<uint32_t, uint64_t>(op_and_op, op_or_op, op_xor_op);
  check_global_reductions<uint32_t>(op_inc, op_dec);
  check_global_reductions<float, double>(op_add);
}

/// Combines the same values into the other block twice: in bulk, and one by one.
template <class T, class Op>
__device__ void check_cluster_reduction(Op op) {
  __shared__ __align__(16) T from[copy_threads], bulk[copy_threads], single[copy_threads];
  const T old = bulk[threadIdx.x] = single[threadIdx.x] = sample<T>(threadIdx.x + blockIdx.x);
  const T value = from[threadIdx.x] = sample<T>(threadIdx.x * 3 + 1);
  const unsigned other = blockIdx.x ^ 1;
  const transfer both(2 * sizeof from);
  uint64_t* const remote = mapa(space_cluster, both.barrier(), other);
  if (threadIdx.x == 0) {
    cp_reduce_async_bulk(space_cluster, space_shared, op, mapa(space_cluster, bulk, other), from, sizeof from,
                         remote);
  }
  red_async(op, mapa(space_cluster, &single[threadIdx.x], other), value, remote);
  both.finish();
  DEVICE_CHECK(bulk[threadIdx.x] == reduced(op, old, value));
  DEVICE_CHECK(single[threadIdx.x] == reduced(op, old, value));
}

DEVICE_TEST(Bulk, ReducesIntoAnotherBlock, 2, copy_threads) {
  each([](auto op) { check_cluster_reduction<uint32_t>(op); }, op_add, op_min, op_max, op_inc, op_dec,
       op_and_op, op_or_op, op_xor_op);
  each([](auto op) { check_cluster_reduction<int>(op); }, op_add, op_min, op_max);
  check_cluster_reduction<int64_t>(op_add);
}

DEVICE_TEST(StAsync, WritesToAnotherBlock, 2, 1) {
  __shared__ __align__(16) int words[12];
  const transfer stores(sizeof words);
  const unsigned other = blockIdx.x ^ 1;
  int* const to = mapa(space_cluster, words, other);
  uint64_t* const remote = mapa(space_cluster, stores.barrier(), other);
  const int first = 100 * static_cast<int>(other);
  st_async(to, {first, first + 1, first + 2, first + 3}, remote);
  st_async(to + 4, {first + 4, first + 5}, remote);
  st_async(reinterpret_cast<int2*>(to + 6), int2{first + 6, first + 7}, remote);
  for (int i = 8; i < 12; ++i) st_async(to + i, first + i, remote);
  stores.finish();
  for (unsigned i = 0; i < 12; ++i) DEVICE_CHECK(words[i] == static_cast<int>(100 * blockIdx.x + i));
}
