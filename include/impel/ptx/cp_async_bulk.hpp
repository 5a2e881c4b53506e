// cp.async.bulk and cp.reduce.async.bulk: one thread starts a copy of many bytes. The spaces name the
// destination, then the source. Both pointers and the size are multiples of 16.
//
// A copy into shared memory counts its bytes off a barrier in the destination block. A copy into global
// memory joins the thread's next bulk group.
#pragma once

#include <impel/ptx/detail/reduction.hpp>
#include <impel/ptx/detail/shapes.hpp>

namespace impel::ptx {
namespace detail {

template <text Opcode, text Suffix, bool Multicast = false, class To, class From>
IMPEL_DEVICE void bulk_to_shared(To to, From from, void* destination, const void* source, uint32_t bytes,
                                 uint64_t* barrier, uint16_t blocks = 0) {
  asm volatile("{ .reg .b16 blocks; mov.b16 blocks, %6; %0 [%1], [%2], %3, [%4]%5; }"
               :
               : IMPEL_PTX_TEXT(Opcode, To{}, From{}, ".mbarrier::complete_tx::bytes", Suffix),
                 "r"(address(to, destination)), "l"(uint64_t{address(from, source)}), "r"(bytes),
                 "r"(address(to, barrier)), IMPEL_PTX_TEXT(Multicast ? ", blocks" : ""), "h"(blocks)
               : "memory");
}

template <text Opcode, text Suffix, bool Masked = false>
IMPEL_DEVICE void bulk_to_global(void* destination, const void* source, uint32_t bytes, uint16_t mask = 0) {
  asm volatile("{ .reg .b16 mask; mov.b16 mask, %5; %0 [%1], [%2], %3%4; }"
               :
               : IMPEL_PTX_TEXT(Opcode, ".global.shared::cta.bulk_group", Suffix),
                 "l"(address(space_global, destination)), "r"(address(space_shared, source)), "r"(bytes),
                 IMPEL_PTX_TEXT(Masked ? ", mask" : ""), "h"(mask)
               : "memory");
}

template <class To, class From>
concept route_to_shared = (shared_or_cluster<To> && one_of<From, space_global_t>) ||
                          (one_of<To, space_cluster_t> && one_of<From, space_shared_t>);

}  // namespace detail

/// From global memory to this block or another of the cluster, or from this block to another.
template <class To, class From>
  requires detail::route_to_shared<To, From>
IMPEL_DEVICE void cp_async_bulk(To to, From from, void* destination, const void* source, uint32_t bytes,
                                uint64_t* barrier) {
  IMPEL_PTX_NEEDS(90, "cp.async.bulk");
  detail::bulk_to_shared<"cp.async.bulk", "">(to, from, destination, source, bytes, barrier);
}

/// Multicast: the data and the barrier are at the same offsets in each block whose rank is set in `blocks`.
template <int = 0>
IMPEL_DEVICE void cp_async_bulk(space_cluster_t to, space_global_t from, void* destination,
                                const void* source, uint32_t bytes, uint64_t* barrier, uint16_t blocks) {
  IMPEL_PTX_NEEDS_FAMILY_90("cp.async.bulk with multicast");
  detail::bulk_to_shared<"cp.async.bulk", ".multicast::cluster", true>(to, from, destination, source, bytes,
                                                                       barrier, blocks);
}

template <int = 0>
IMPEL_DEVICE void cp_async_bulk(space_global_t, space_shared_t, void* destination, const void* source,
                                uint32_t bytes) {
  IMPEL_PTX_NEEDS(90, "cp.async.bulk");
  detail::bulk_to_global<"cp.async.bulk", "">(destination, source, bytes);
}

/// Of every 16 bytes, copies those whose bit is set in `mask`.
template <int = 0>
IMPEL_DEVICE void cp_async_bulk_cp_mask(space_global_t, space_shared_t, void* destination, const void* source,
                                        uint32_t bytes, uint16_t mask) {
  IMPEL_PTX_NEEDS(100, "cp.async.bulk.cp_mask");
  detail::bulk_to_global<"cp.async.bulk", ".cp_mask", true>(destination, source, bytes, mask);
}

/// Atomically combines each destination item with its source item.
template <class Op, class T>
  requires detail::cluster_reduction<Op, T>
IMPEL_DEVICE void cp_reduce_async_bulk(space_cluster_t to, space_shared_t from, Op, T* destination,
                                       const T* source, uint32_t bytes, uint64_t* barrier) {
  IMPEL_PTX_NEEDS(90, "cp.reduce.async.bulk");
  detail::bulk_to_shared<"cp.reduce.async.bulk", detail::reduction<Op, T>()>(to, from, destination, source,
                                                                             bytes, barrier);
}

template <class Op, class T>
  requires detail::global_reduction<Op, T>
IMPEL_DEVICE void cp_reduce_async_bulk(space_global_t, space_shared_t, Op, T* destination, const T* source,
                                       uint32_t bytes) {
  IMPEL_PTX_NEEDS(90, "cp.reduce.async.bulk");
  detail::bulk_to_global<"cp.reduce.async.bulk", detail::reduction<Op, T>()>(destination, source, bytes);
}

/// Starts to fetch global memory into L2.
template <int = 0>
IMPEL_DEVICE void cp_async_bulk_prefetch(const void* source, uint32_t bytes) {
  IMPEL_PTX_NEEDS(90, "cp.async.bulk.prefetch");
  asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;"
               :
               : "l"(detail::address(space_global, source)), "r"(bytes));
}
template <int = 0>
IMPEL_DEVICE void cp_async_bulk_prefetch(const void* source, uint32_t bytes, uint64_t policy) {
  IMPEL_PTX_NEEDS(90, "cp.async.bulk.prefetch");
  asm volatile("cp.async.bulk.prefetch.L2.global.L2::cache_hint [%0], %1, %2;"
               :
               : "l"(detail::address(space_global, source)), "r"(bytes), "l"(policy));
}

/// Gathers this thread's uncommitted bulk copies into a group.
IMPEL_PTX_PLAIN(90, cp_async_bulk_commit_group, "cp.async.bulk.commit_group")

/// Waits for all of this thread's bulk groups but the latest `Pending`.
IMPEL_PTX_WAIT_GROUP(90, cp_async_bulk_wait_group, "cp.async.bulk.wait_group")

/// The same, but only until their sources have been read.
IMPEL_PTX_WAIT_GROUP(90, cp_async_bulk_wait_group_read, "cp.async.bulk.wait_group.read")

}  // namespace impel::ptx
