// A cluster of blocks: its barrier, and the addresses of its blocks' shared memory.
#pragma once

#include <impel/ptx/detail/operand.hpp>
#include <impel/ptx/detail/shapes.hpp>

namespace impel::ptx {

/// Every thread of the cluster arrives, and then waits. By default these release and acquire.
IMPEL_PTX_PLAIN(90, barrier_cluster_arrive, "barrier.cluster.arrive")
IMPEL_PTX_PLAIN(90, barrier_cluster_wait, "barrier.cluster.wait")

template <detail::release_or_relaxed Sem>
IMPEL_DEVICE void barrier_cluster_arrive(Sem) {
  IMPEL_PTX_NEEDS(90, "barrier.cluster.arrive");
  asm volatile("barrier.cluster.arrive%0;" : : IMPEL_PTX_TEXT(Sem{}) : "memory");
}

template <int = 0>
IMPEL_DEVICE void barrier_cluster_wait(sem_acquire_t) {
  IMPEL_PTX_NEEDS(90, "barrier.cluster.wait");
  asm volatile("barrier.cluster.wait.acquire;" : : : "memory");
}

/// The place in the shared memory of block `rank` that matches `pointer`. The result can be dereferenced.
template <class T>
[[nodiscard]] IMPEL_DEVICE T* mapa(space_cluster_t, T* pointer, uint32_t rank) {
  IMPEL_PTX_NEEDS(90, "mapa");
  T* mapped;
  asm("mapa.u64 %0, %1, %2;" : "=l"(mapped) : "l"(pointer), "r"(rank));
  return mapped;
}

/// The rank of the block whose shared memory holds `pointer`.
template <int = 0>
[[nodiscard]] IMPEL_DEVICE uint32_t getctarank(space_cluster_t, const void* pointer) {
  IMPEL_PTX_NEEDS(90, "getctarank");
  uint32_t rank;
  asm("getctarank.u64 %0, %1;" : "=r"(rank) : "l"(pointer));
  return rank;
}

}  // namespace impel::ptx
