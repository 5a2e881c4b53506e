// fence: orders a thread's memory accesses, for other threads or for another proxy such as the bulk copy
// unit.
#pragma once

#include <impel/ptx/detail/operand.hpp>
#include <impel/ptx/detail/shapes.hpp>

namespace impel::ptx {
namespace detail {

template <text... Qualifiers>
IMPEL_DEVICE void fence() {
  asm volatile("fence%0;" : : IMPEL_PTX_TEXT(Qualifiers...) : "memory");
}

template <class Sem>
concept fence_order = one_of<Sem, sem_sc_t, sem_acq_rel_t, sem_acquire_t, sem_release_t>;

template <class Sem, class Space>
concept restricted_order = (one_of<Sem, sem_acquire_t> && one_of<Space, space_cluster_t>) ||
                           (one_of<Sem, sem_release_t> && one_of<Space, space_shared_t>);

template <class Space>
IMPEL_HOST_DEVICE constexpr text restricted() {
  return one_of<Space, space_shared_t> ? ".sync_restrict::shared::cta" : ".sync_restrict::shared::cluster";
}

}  // namespace detail

template <detail::fence_order Sem, dot_scope Scope>
IMPEL_DEVICE void fence(Sem, scope_t<Scope>) {
  if constexpr (Scope == dot_scope::cluster || detail::one_of<Sem, sem_acquire_t, sem_release_t>) {
    IMPEL_PTX_NEEDS(90, "a fence that is .acquire, .release or .cluster");
  }
  detail::fence<Sem{}, scope_t<Scope>{}>();
}

/// Orders only this thread's earlier `mbarrier_init` calls.
template <int = 0>
IMPEL_DEVICE void fence_mbarrier_init(sem_release_t, scope_cluster_t) {
  IMPEL_PTX_NEEDS(90, "fence.mbarrier_init");
  detail::fence<".mbarrier_init.release.cluster">();
}

/// Orders only shared memory: acquires the cluster's, or releases this block's.
template <class Sem, class Space>
  requires detail::restricted_order<Sem, Space>
IMPEL_DEVICE void fence_sync_restrict(Sem, Space, scope_cluster_t) {
  IMPEL_PTX_NEEDS(90, "fence.sync_restrict");
  detail::fence<Sem{}, detail::restricted<Space>(), ".cluster">();
}

/// Orders accesses to one location through different virtual addresses.
IMPEL_PTX_PLAIN(75, fence_proxy_alias, "fence.proxy.alias")

/// Orders ordinary accesses and bulk copies, in every space or in one.
IMPEL_PTX_PLAIN(90, fence_proxy_async, "fence.proxy.async")
template <dot_space Space>
IMPEL_DEVICE void fence_proxy_async(space_t<Space>) {
  IMPEL_PTX_NEEDS(90, "fence.proxy.async");
  detail::fence<".proxy.async", space_t<Space>{}>();
}

template <class Sem, class Space>
  requires detail::restricted_order<Sem, Space>
IMPEL_DEVICE void fence_proxy_async_generic_sync_restrict(Sem, Space, scope_cluster_t) {
  IMPEL_PTX_NEEDS(90, "fence.proxy.async::generic");
  detail::fence<".proxy.async::generic", Sem{}, detail::restricted<Space>(), ".cluster">();
}

/// Publishes a tensor map that was written with ordinary stores.
template <dot_scope Scope>
IMPEL_DEVICE void fence_proxy_tensormap_generic(sem_release_t, scope_t<Scope>) {
  IMPEL_PTX_NEEDS(90, "fence.proxy.tensormap");
  detail::fence<".proxy.tensormap::generic.release", scope_t<Scope>{}>();
}

/// Makes this thread's later tensor copies see such a map.
template <int Bytes = 128, dot_scope Scope>
IMPEL_DEVICE void fence_proxy_tensormap_generic(sem_acquire_t, scope_t<Scope>, const void* tensor_map,
                                                n32_t<Bytes> = {}) {
  IMPEL_PTX_NEEDS(90, "fence.proxy.tensormap");
  static_assert(Bytes == 128, "a tensor map has 128 bytes");
  asm volatile("fence.proxy.tensormap::generic.acquire%0 [%1], 128;"
               :
               : IMPEL_PTX_TEXT(scope_t<Scope>{}), "l"(tensor_map)
               : "memory");
}

}  // namespace impel::ptx
