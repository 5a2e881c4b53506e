// Hands over a job that takes several steps, with memory between them. The job's own header defines
// `route(call, job)`, for a call on the GPU or the CPU, and `run_in_place(name, job)`, for use inside a
// kernel.
#pragma once

#include <impel/algorithm/dispatch.hpp>
#include <impel/cpu/call.hpp>

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

#if IMPEL_HAS_GPU_ENGINES
template <class Policy, class Job>
void route_on_gpu(const char* name, const Policy& policy, const Job& job) {
  gpu_call own(name, policy);
  route(own.call, job);
  own.call.finish();
}
#endif

IMPEL_CALLS_ANYWHERE
template <class Policy, class Job>
IMPEL_HOST_DEVICE void dispatch_route(const char* name, [[maybe_unused]] const Policy& policy,
                                      [[maybe_unused]] const Job& job) {
#if IMPEL_DEVICE_PASS
  if constexpr (Policy::runs_on != back_end::serial) impel_only_the_seq_policy_works_inside_kernels();
#endif
  if constexpr (Policy::runs_on == back_end::cuda) {
#if IMPEL_HAS_GPU_ENGINES
    detail::route_on_gpu(name, policy, job);
#endif
  } else {
#if IMPEL_DEVICE_PASS
    if constexpr (Policy::runs_on == back_end::serial) run_in_place(name, job);
#else
    cpu::call<Policy::runs_on> on{name};
    route(on, job);
#endif
  }
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE
