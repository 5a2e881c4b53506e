// Gives native calls CUB's two forms, and turns their exceptions into codes.
#pragma once

#include <cub/config.cuh>

#if !IMPEL_COMPILES_KERNELS || !IMPEL_DEVICE_IS_CUDA || defined(__CUDACC_RTC__)
#error "cub::Device* needs host code in a CUDA source, and CUDA as the device system"
#endif

#include <cub/detail/arguments.cuh>
#include <cub/detail/environment.cuh>
#include <cub/util_device.cuh>

// Programs rely on CUB to bring these.
#include <algorithm>
#include <memory>

#define IMPEL_CUB_EXPAND(...) __VA_ARGS__

/// Declares both forms of a call: one that is given its scratch memory or asked for its size, and one that
/// finds its own. `types` and `parameters` are lists in parentheses. The rest is the work, under the policy
/// `on`.
#define IMPEL_CUB_CALL(...) IMPEL_CUB_CALL_ENDING_IN(const detail::environment&, __VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses)
#define IMPEL_CUB_CALL_ENDING_IN(Stream, name, types, parameters, ...)                                    \
  template <IMPEL_CUB_EXPAND types>                                                                       \
  static cudaError_t name(void* scratch, size_t& bytes, IMPEL_CUB_EXPAND parameters, Stream where = {}) { \
    return detail::run_call(scratch, bytes, where, [&](const detail::call_policy& on) { __VA_ARGS__; });  \
  }                                                                                                       \
  template <IMPEL_CUB_EXPAND types>                                                                       \
  static cudaError_t name(IMPEL_CUB_EXPAND parameters, const detail::environment& where = {}) {           \
    return detail::run_call(where, [&](const detail::call_policy& on) { __VA_ARGS__; });                  \
  }
// NOLINTEND(bugprone-macro-parentheses)

CUB_NAMESPACE_BEGIN
namespace detail {

using call_work = callback<const call_policy&>;

inline void run_with(const environment& where, native::scratch_loan* loan, call_work work) {
  work({false, where.stream, {.loan = loan, .portable = where.portable}});
}

inline size_t scratch_size(const environment& where, call_work work) {
  struct sizing {
    sizing() { native::sizing_scratch = true; }
    ~sizing() { native::sizing_scratch = false; }
  } const meanwhile;
  native::scratch_loan measured;
  run_with(where, &measured, work);
  // Fewer items can take up to twice as many tiles, which are smaller. The device bounds their number.
  return measured.used + native::least(measured.used, size_t{1} << 20) + 1;
}

inline void run_in(void* scratch, size_t bytes, const environment& where, call_work work) {
  native::require(bytes > 0, call_name, "the scratch memory is too small");
  native::scratch_loan loan{static_cast<char*>(scratch), bytes};
  run_with(where, &loan, work);
}

inline cudaError_t report(cudaError_t code, [[maybe_unused]] const char* cause) {
#ifdef CUB_STDERR
  std::fprintf(stderr, "CUDA error %d: %s\n", code, cause);
#endif
  return code;
}

template <class Action>
cudaError_t code_of([[maybe_unused]] cudaStream_t stream, Action action) noexcept {
  try {
    action();
    return DebugSyncStream(stream);
  } catch (const ::impel::cuda_error& error) {
    return report(error.code(), error.what());
  } catch (const std::bad_alloc& error) {
    return report(cudaErrorMemoryAllocation, error.what());
  } catch (const std::invalid_argument& error) {
    return report(cudaErrorInvalidValue, error.what());
  } catch (...) {
    return report(cudaErrorUnknown, "an argument threw an exception");
  }
}

inline cudaError_t run_call(void* scratch, size_t& bytes, const environment& where, call_work work) {
  return code_of(where.stream, [&] {
    if (scratch) return run_in(scratch, bytes, where, work);
    bytes = scratch_size(where, work);
  });
}

inline cudaError_t run_call(const environment& where, call_work work) {
  return code_of(where.stream, [&] {
    if (!where.has_memory_resource()) return run_with(where, nullptr, work);
    const size_t bytes = scratch_size(where, work);
    where.lend(bytes, [&](void* scratch) { run_in(scratch, bytes, where, work); });
  });
}

}  // namespace detail
CUB_NAMESPACE_END
