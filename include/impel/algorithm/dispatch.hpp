// Hands a job to the engine that its policy names.
#pragma once

#include <impel/algorithm/arguments.hpp>
#include <impel/cpu/engine.hpp>

/// Gives a call that returns a count or a position the form that writes it to memory, right after the items.
#define IMPEL_ALSO_INTO(name)                                                                                \
  IMPEL_CALLS_ANYWHERE                                                                                       \
  template <execution_policy Policy, countable_for<Policy> Range, items_for<Policy> Result, class... Rest>   \
  IMPEL_HOST_DEVICE void name##_into(const Policy& policy, Range&& items, Result&& result, Rest&&... rest) { \
    auto to = detail::lower_output<Policy>("impel::" #name "_into", result, 1);                              \
    IMPEL_BUILD_NAMESPACE::name(detail::answering<Policy, decltype(to)>{policy, to}, items,                  \
                                static_cast<Rest&&>(rest)...);                                               \
  }                                                                                                          \
  IMPEL_ALSO_WITH_ITERATORS(name)                                                                            \
  IMPEL_ALSO_WITH_ITERATORS(name##_into)

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

/// In place of a start value.
struct no_init {};

/// A policy under which a call writes its answer to `result`, and returns `nothing`.
template <class Policy, class Result>
struct answering {
  static constexpr back_end runs_on = Policy::runs_on;

  const Policy& given;
  Result result;
};

/// The policy that the caller passed.
template <class Policy>
IMPEL_HOST_DEVICE const auto& as_given(const Policy& policy) {
  if constexpr (requires { policy.given; }) {
    return policy.given;
  } else {
    return policy;
  }
}

#if IMPEL_HAS_GPU_ENGINES
/// An output into memory that holds no object.
template <class T>
struct bits_output {
  T* place;

  IMPEL_HOST_DEVICE const bits_output& operator[](int64_t) const { return *this; }
  // NOLINTNEXTLINE(misc-unconventional-assign-operator)
  IMPEL_HOST_DEVICE void operator=(const T& value) const {
    copy_bytes(static_cast<void*>(place), &value, sizeof(T));
  }
};

/// A call on the GPU, with its own copy of the policy. Only host code makes that copy, so an allocator's
/// constructors need not work in kernels.
template <class Policy>
struct gpu_call {
  Policy policy;
  gpu::call call;

  gpu_call(const char* name, const Policy& given, bool waits = false)
      : policy(given), call(name, policy.stream, policy.blocking || waits, allocator()) {}

 private:
  allocator_ref allocator() {
    if constexpr (same<decltype(policy.allocator), pooled>) {
      return {};
    } else {
      return allocator_ref::to(policy.allocator);
    }
  }
};

template <class Policy, class Job, class Output>
auto run_on_gpu(const char* name, const Policy& policy, const Job& job, const Output& output) {
  gpu_call own(name, policy, same<Output, returned>);
  gpu::call& call = own.call;
  if constexpr (same<Output, returned>) {
    using result = std::remove_cvref_t<decltype(job.empty_result())>;
    result* place = call.result<result>();
    gpu::run_job(
        call, job,
        std::conditional_t<std::is_trivially_copyable_v<result>, result*, bits_output<result>>{place});
    call.finish();
    return result(*place);
  } else {
    gpu::run_job(call, job, output);
    call.finish();
  }
}
#endif

#ifdef __CUDACC__
// Never defined: a kernel that uses another policy fails to link, with this name in the message.
extern "C" __device__ void impel_only_the_seq_policy_works_inside_kernels();
#endif

IMPEL_CALLS_ANYWHERE
template <class Policy, class Job, class Output>
IMPEL_HOST_DEVICE auto dispatch(const char* name, const Policy& policy, const Job& job,
                                const Output& output) {
#if IMPEL_DEVICE_PASS
  if constexpr (Policy::runs_on != back_end::serial) impel_only_the_seq_policy_works_inside_kernels();
#endif
  if constexpr (Policy::runs_on == back_end::cuda) {
#if IMPEL_HAS_GPU_ENGINES
    return detail::run_on_gpu(name, detail::as_given(policy), job, output);
#endif
  } else if constexpr (same<Output, returned>) {
    auto result = job.empty_result();
    detail::dispatch(name, policy, job, &result);
    return result;
  } else {
    cpu::engine<Job>::template run<Policy::runs_on>(name, job, output);
  }
}

struct nothing {};

template <class Policy>
IMPEL_HOST_DEVICE auto destination_of(const Policy& policy) {
  if constexpr (requires { policy.result; }) {
    return policy.result;
  } else {
    return returned{};
  }
}

/// Runs a job, and answers with `project` of its result.
IMPEL_CALLS_ANYWHERE
template <class Policy, class Job, class Project = identity>
IMPEL_HOST_DEVICE auto answer(const char* name, const Policy& policy, const Job& job,
                              const Project& project = {}) {
  if constexpr (requires { policy.result; }) {
    return detail::dispatch(name, policy, job, transform_output_iterator(policy.result, project)), nothing{};
  } else {
    const auto result = detail::dispatch(name, policy, job, returned{});
    return project(result);
  }
}

/// The iterator to item `index` of each range, in a tuple if there are several.
IMPEL_CALLS_ANYWHERE
template <class Index, class... Ranges>
IMPEL_HOST_DEVICE auto at(const Index& index, Ranges&... ranges) {
  if constexpr (same<Index, nothing>) {
    return index;
  } else if constexpr (sizeof...(Ranges) == 1) {
    return ((detail::begin_of(ranges) + index), ...);
  } else {
    return tuple{(detail::begin_of(ranges) + index)...};
  }
}

/// `at` for two ranges with an index each.
IMPEL_CALLS_ANYWHERE
template <class Indices, class First, class Second>
IMPEL_HOST_DEVICE auto each_at(const Indices& indices, First& first, Second& second) {
  if constexpr (same<Indices, nothing>) {
    return indices;
  } else {
    return tuple{detail::at(impel::get<0>(indices), first), detail::at(impel::get<1>(indices), second)};
  }
}

IMPEL_CALLS_ANYWHERE
template <class Acc, class Init>
IMPEL_HOST_DEVICE Acc start_value(const Init& init) {
  if constexpr (same<Init, no_init>) {
    return Acc{};
  } else {
    return detail::convert<Acc>(init);
  }
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE
