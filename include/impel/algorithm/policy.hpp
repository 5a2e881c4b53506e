// Execution policies: where a call runs, and whether it waits.
#pragma once

#include <impel/core/scratch_allocator.hpp>
#include <impel/iterator/lower.hpp>

#if IMPEL_HAS_GPU_ENGINES
#include <impel/gpu/runtime/call.hpp>
#endif

namespace impel::inline IMPEL_BUILD_NAMESPACE {

struct serial_policy {
  static constexpr back_end runs_on = back_end::serial;
};

struct host_policy {
  static constexpr auto runs_on = static_cast<back_end>(IMPEL_HOST_SYSTEM);
};

/// In place of an allocator: Impel's own pool.
struct pooled {};

/// `Allocator` is a reference if the caller passed an lvalue.
template <class Allocator = pooled>
struct device_policy {
  static constexpr auto runs_on = static_cast<back_end>(IMPEL_DEVICE_SYSTEM);

  bool blocking;
  stream_handle stream;
  Allocator allocator;

  /// The same policy on another stream.
  constexpr device_policy on(stream_handle other) const { return {blocking, other, allocator}; }

  /// The same policy with scratch memory from `source`.
  template <class Source>
    requires scratch_allocator<std::remove_reference_t<Source>>
  constexpr device_policy<Source> operator()(Source&& source) const {
    return {blocking, stream, static_cast<Source&&>(source)};
  }
};

#if IMPEL_DEVICE_PASS
__device__ constexpr serial_policy seq{};
#else
/// The calling thread, on the host or inside a kernel.
inline constexpr serial_policy seq{};
#endif
/// The HOST system's threads.
inline constexpr host_policy host{};
/// The DEVICE system. A call returns when its work is done.
inline constexpr device_policy<> par{true, nullptr, {}};
/// The DEVICE system. A call waits only if it returns a value.
inline constexpr device_policy<> par_nosync{false, nullptr, {}};

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE

namespace impel {
namespace detail {

template <back_end System>
IMPEL_HOST_DEVICE constexpr bool compiled() {
  static_assert(
      System != back_end::cuda || IMPEL_HAS_GPU_ENGINES,
      "Impel's kernels need a CUDA compiler: build this file with nvcc, or choose a CPU device system");
  return true;
}

}  // namespace detail

template <class Policy>
concept execution_policy =
    same<decltype(Policy::runs_on), const back_end> && detail::compiled<Policy::runs_on>();

/// The memory of a range or an iterator is not known to be out of the policy's reach.
template <class T, class Policy>
concept reachable_by =
    (Policy::runs_on == back_end::cuda ? !detail::in_host_memory<T>
                                       : Policy::runs_on == back_end::serial || !detail::in_gpu_memory<T>);

}  // namespace impel
