// What the kernels of the PTX tests have in common.
#pragma once

#include <impel/ptx.hpp>

#include "device_test.hpp"

using namespace impel::ptx;

template <class Visit, class... Values>
__device__ void each(Visit visit, Values... values) {
  (visit(values), ...);
}

/// Synchronises the cluster, and orders ordinary accesses with bulk copies.
__device__ inline void sync_cluster() {
  fence_proxy_async();
  barrier_cluster_arrive();
  barrier_cluster_wait();
}

/// A barrier, one in each block of the cluster, that waits for bytes. Every thread of the cluster makes each
/// call.
class transfer {
 public:
  __device__ explicit transfer(uint32_t bytes) {
    if (threadIdx.x == 0) {
      mbarrier_init(barrier(), 1);
      mbarrier_arrive_expect_tx(sem_release, scope_cluster, space_shared, barrier(), bytes);
      fence_mbarrier_init(sem_release, scope_cluster);
    }
    sync_cluster();
  }

  __device__ static uint64_t* barrier() {
    __shared__ uint64_t state;  // NOLINT(bugprone-dynamic-static-initializers)
    return &state;
  }

  __device__ void finish() const {
    DEVICE_CHECK(device_test::eventually(
        [] { return mbarrier_try_wait_parity(sem_acquire, scope_cluster, barrier(), 0); }));
    sync_cluster();
    if (threadIdx.x == 0) mbarrier_inval(barrier());
  }
};

/// Waits for this thread's copies to global memory, and shows them to the cluster.
__device__ inline void finish_stores() {
  cp_async_bulk_commit_group();
  cp_async_bulk_wait_group_read(n32_t<0>{});
  cp_async_bulk_wait_group(n32_t<0>{});
  sync_cluster();
}

/// What a reducing instruction should leave in memory.
template <dot_op Op, class T>
__device__ T reduced(op_t<Op>, T old, T value) {
  if constexpr (Op == dot_op::add) return old + value;
  if constexpr (Op == dot_op::min) return value < old ? value : old;
  if constexpr (Op == dot_op::max) return value > old ? value : old;
  if constexpr (Op == dot_op::inc) return old >= value ? 0 : old + 1;
  if constexpr (Op == dot_op::dec) return old == 0 || old > value ? value : old - 1;
  if constexpr (Op == dot_op::and_op) return old & value;
  if constexpr (Op == dot_op::or_op) return old | value;
  if constexpr (Op == dot_op::xor_op) return old ^ value;
}

/// Small numbers of both signs, which every item type holds exactly.
template <class T>
__device__ T sample(unsigned index) {
  return static_cast<T>(static_cast<int>(index * 37 % 101) - 50);
}
