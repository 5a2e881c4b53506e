// cp.async: a thread copies 4, 8 or 16 bytes from global to shared memory without waiting for them.
#pragma once

#include <impel/ptx/detail/operand.hpp>
#include <impel/ptx/detail/shapes.hpp>

namespace impel::ptx {
namespace detail {

template <text Cache, int Bytes, bool Partial>
IMPEL_DEVICE void cp_async(void* destination, const void* source, uint32_t source_bytes) {
  IMPEL_PTX_NEEDS(80, "cp.async");
  static_assert(Bytes == 4 || Bytes == 8 || Bytes == 16, "cp.async copies 4, 8 or 16 bytes");
  asm volatile("{ .reg .b32 valid; mov.b32 valid, %4; cp.async%0.shared.global [%1], [%2], %3%5; }"
               :
               : IMPEL_PTX_TEXT(Cache), "r"(address(space_shared, destination)),
                 "l"(address(space_global, source)), "n"(Bytes), "r"(source_bytes),
                 IMPEL_PTX_TEXT(Partial ? ", valid" : "")
               : "memory");
}

}  // namespace detail

// Both pointers are aligned to the size of the copy. With `source_bytes`, only that many bytes are read, and
// the rest of the destination becomes zero.

/// Copies 16 bytes, caching them in L2 only.
template <int Bytes = 16>
  requires(Bytes == 16)
IMPEL_DEVICE void cp_async_cg(void* destination, const void* source) {
  detail::cp_async<".cg", Bytes, false>(destination, source, 0);
}
template <int Bytes = 16>
  requires(Bytes == 16)
IMPEL_DEVICE void cp_async_cg(void* destination, const void* source, uint32_t source_bytes) {
  detail::cp_async<".cg", Bytes, true>(destination, source, source_bytes);
}

/// Copies `Bytes` bytes, caching them at every level.
template <int Bytes>
IMPEL_DEVICE void cp_async_ca(void* destination, const void* source, n32_t<Bytes> = {}) {
  detail::cp_async<".ca", Bytes, false>(destination, source, 0);
}
template <int Bytes>
IMPEL_DEVICE void cp_async_ca(void* destination, const void* source, n32_t<Bytes>, uint32_t source_bytes) {
  detail::cp_async<".ca", Bytes, true>(destination, source, source_bytes);
}

/// Gathers this thread's uncommitted copies into a group.
IMPEL_PTX_PLAIN(80, cp_async_commit_group, "cp.async.commit_group")

/// Waits for all of this thread's copies, committed or not.
IMPEL_PTX_PLAIN(80, cp_async_wait_all, "cp.async.wait_all")

/// Waits for all of this thread's groups but the latest `Pending`.
IMPEL_PTX_WAIT_GROUP(80, cp_async_wait_group, "cp.async.wait_group")

/// Keeps the barrier's current phase open until this thread's earlier copies have landed.
IMPEL_PTX_ON_BARRIER(80, cp_async_mbarrier_arrive, "cp.async.mbarrier.arrive")

/// Makes one of the barrier's expected arrivals when this thread's earlier copies have landed.
IMPEL_PTX_ON_BARRIER(80, cp_async_mbarrier_arrive_noinc, "cp.async.mbarrier.arrive.noinc")

}  // namespace impel::ptx
