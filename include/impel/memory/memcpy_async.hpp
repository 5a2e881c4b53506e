// Copies that a barrier waits for. From global to shared memory they run in the background.
#pragma once

#include <impel/memory/barrier.hpp>
#include <impel/ptx/cp_async.hpp>
#include <impel/ptx/cp_async_bulk.hpp>
#include <impel/ptx/fence.hpp>

namespace impel {

/// Threads that share a copy, numbered from 0. The groups of `<cooperative_groups.h>` qualify.
template <class Group>
concept thread_group = requires(const Group& group) {
  static_cast<size_t>(group.size());
  static_cast<size_t>(group.thread_rank());
};

/// The group of all the threads in the block.
struct whole_block {
  IMPEL_DEVICE static uint32_t size() { return blockDim.x * blockDim.y * blockDim.z; }
  IMPEL_DEVICE static uint32_t thread_rank() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  }
};

namespace detail {

struct lone_thread {
  IMPEL_DEVICE static uint32_t size() { return 1; }
  IMPEL_DEVICE static uint32_t thread_rank() { return 0; }
};

template <size_t Bytes>
struct alignas(Bytes) copy_unit {
  unsigned char bytes[Bytes];
};

/// Starts a copy from global to shared memory, if the GPU has an instruction for units of this size.
template <size_t Bytes, class Group>
IMPEL_DEVICE bool start_copy(const Group& group, copy_unit<Bytes>* destination,
                             const copy_unit<Bytes>* source, uint32_t count, barrier& done) {
  if constexpr (ptx::detail::sm >= 90 && Bytes == 16) {
    if (group.thread_rank() == 0 && count != 0) {
      // These keep the copy from overtaking ordinary writes to either range. A single fence for all spaces
      // would also wait for the thread's writes to reach the whole GPU.
      ptx::fence_proxy_async(ptx::space_shared);
      ptx::fence_proxy_async(ptx::space_global);
      ptx::mbarrier_expect_tx(ptx::sem_relaxed, ptx::scope_cta, ptx::space_shared, done.native_handle(),
                              count * Bytes);
      ptx::cp_async_bulk(ptx::space_shared, ptx::space_global, destination, source, count * Bytes,
                         done.native_handle());
    }
    return true;
  } else if constexpr (ptx::detail::sm >= 80 && Bytes >= 4) {
    for (uint32_t i = group.thread_rank(); i < count; i += group.size()) {
      if constexpr (Bytes == 16) {
        ptx::cp_async_cg(destination + i, source + i);
      } else {
        ptx::cp_async_ca<Bytes>(destination + i, source + i);
      }
    }
    ptx::cp_async_mbarrier_arrive(done.native_handle());
    return true;
  } else {
    return false;
  }
}

template <size_t Bytes, class Group>
IMPEL_DEVICE void copy_units(const Group& group, void* destination, const void* source, size_t bytes,
                             barrier& done) {
  auto* const to = impel::ptr_rebind<copy_unit<Bytes>>(destination);
  const auto* const from = impel::ptr_rebind<copy_unit<Bytes>>(source);
  const size_t count = bytes / Bytes;
  if (__isShared(to) && __isGlobal(from) && !__isGridConstant(from) &&
      detail::start_copy(group, to, from, count, done))
    return;
  for (size_t i = group.thread_rank(); i < count; i += group.size()) to[i] = from[i];
}

/// Copies in the widest unit, from `Bytes` down, that divides both addresses and the size.
template <size_t Bytes, class Group>
IMPEL_DEVICE void copy_widest(const Group& group, void* destination, const void* source, size_t bytes,
                              barrier& done) {
  if constexpr (Bytes > 1) {
    if ((reinterpret_cast<uintptr_t>(destination) | reinterpret_cast<uintptr_t>(source) | bytes) % Bytes !=
        0) {
      return detail::copy_widest<Bytes / 2>(group, destination, source, bytes, done);
    }
  }
  detail::copy_units<Bytes>(group, destination, source, bytes, done);
}

}  // namespace detail

// Every thread of `group` makes the same call, and then arrives on `done`. The copy is complete when that
// phase ends. The ranges must not overlap.

/// The alignment picks the instruction at compile time: a bulk copy for 16 on sm_90, and cp.async for 4 on
/// sm_80.
template <thread_group Group, size_t Alignment>
IMPEL_DEVICE void memcpy_async(const Group& group, void* destination, const void* source,
                               aligned_size_t<Alignment> bytes, barrier& done) {
  detail::copy_units<(Alignment < 16 ? Alignment : 16)>(group, destination, source, bytes, done);
}

/// Finds the alignment at run time.
template <thread_group Group>
IMPEL_DEVICE void memcpy_async(const Group& group, void* destination, const void* source, size_t bytes,
                               barrier& done) {
  detail::copy_widest<16>(group, destination, source, bytes, done);
}

/// The calling thread copies alone.
template <class Size>
  requires lib::is_convertible_v<Size, size_t>
IMPEL_DEVICE void memcpy_async(void* destination, const void* source, Size bytes, barrier& done) {
  impel::memcpy_async(detail::lone_thread{}, destination, source, bytes, done);
}

}  // namespace impel
