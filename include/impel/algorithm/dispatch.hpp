// Hands a reduction to the engine that its policy names.
#pragma once

#include <impel/algorithm/arguments.hpp>
#include <impel/core/reduction.hpp>
#include <impel/cpu/reduce.hpp>

#if IMPEL_DEVICE_IS_CUDA
#include <impel/gpu/segments/launch.hpp>
#endif

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

/// The one segment of a whole input. It has a type of its own, so that only the fold engine is compiled for
/// it.
struct whole_input : fixed_segments {};

/// In place of an output: the call returns the result.
struct returned {
  using value_type = void;
};

/// In place of a start value.
struct no_init {};

#if IMPEL_DEVICE_IS_CUDA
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

template <class Acc, class Allocator, class Source, class Op, class Finish, class Segments, class Output>
auto reduce_on_gpu(const char* name, device_policy<Allocator> policy, const Source& source, const Op& op,
                   const Finish& finish, const Segments& segments, const Output& output) {
  allocator_ref allocator;
  if constexpr (!same<Allocator, pooled>) allocator = allocator_ref::to(policy.allocator);
  gpu::call call(name, policy.stream, policy.blocking || same<Output, returned>, allocator);
  const auto run = [&]<class To>(const To& to) {
    const gpu::job<reduction<Acc, Source, Op, Finish, To>> job{{source, op, finish, to}};
    if constexpr (same<Segments, whole_input>) {
      gpu::fold_rows(call, job, segments);
    } else if (segments.count > 0) {
      gpu::reduce_segments(call, job, segments);
    }
    call.finish();
  };
  if constexpr (same<Output, returned>) {
    Acc* result = call.result<Acc>();
    run(std::conditional_t<std::is_trivially_copyable_v<Acc>, Acc*, bits_output<Acc>>{result});
    return Acc(*result);
  } else {
    run(output);
  }
}
#endif

#ifdef __CUDACC__
// Never defined: a kernel that uses another policy fails to link, with this name in the message.
extern "C" __device__ void impel_only_the_seq_policy_works_inside_kernels();
#endif

IMPEL_CALLS_ANYWHERE
template <class Acc, class Policy, class Source, class Op, class Finish, class Segments, class Output>
IMPEL_HOST_DEVICE auto dispatch(const char* name, const Policy& policy, const Source& source, const Op& op,
                                const Finish& finish, const Segments& segments, const Output& output) {
#if IMPEL_DEVICE_PASS
  if constexpr (Policy::runs_on != back_end::serial) impel_only_the_seq_policy_works_inside_kernels();
#endif
  if constexpr (Policy::runs_on == back_end::cuda) {
#if IMPEL_DEVICE_IS_CUDA
    return reduce_on_gpu<Acc>(name, policy, source, op, finish, segments, output);
#endif
  } else if constexpr (same<Output, returned>) {
    Acc result = finish.if_empty;
    detail::dispatch<Acc>(name, policy, source, op, finish, segments, &result);
    return result;
  } else {
    using listed = std::conditional_t<same<Segments, whole_input>, fixed_segments, Segments>;
    const reduction<Acc, Source, Op, Finish, Output> job{source, op, finish, output};
    if constexpr (Policy::runs_on == back_end::serial) {
      cpu::reduce_serially(name, job, static_cast<const listed&>(segments));
    } else {
      cpu::reduce_segments<Policy::runs_on>(name, job, static_cast<const listed&>(segments));
    }
  }
}

/// Where `count` results go.
IMPEL_CALLS_ANYWHERE
template <class Policy, class Output>
IMPEL_HOST_DEVICE auto lower_output(const char* name, Output& output, int64_t count) {
  if constexpr (same<std::remove_const_t<Output>, returned>) {
    return output;
  } else {
    require(room_in<Policy>(name, output) >= count, name, "the output is too short");
    return detail::lower(output);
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

/// Folds `function` of the items of each segment, after `init`. `Value` is what `function` gives.
IMPEL_CALLS_ANYWHERE
template <class Value, class Policy, class Items, class Segments, class Output, class Init, class Op,
          class Function>
IMPEL_HOST_DEVICE auto fold(const char* name, const Policy& policy, Items& items, const Segments& segments,
                            Output& output, const Init& init, const Op& op, const Function& function) {
  using accumulator =
      accumulator_t<Value, Op, std::conditional_t<same<Init, no_init>, void, Init>, item_t<Output>>;
  static_assert(reduction_operator<Op, accumulator>,
                "The operator cannot combine two values of the accumulator's type");
  return detail::dispatch<accumulator>(
      name, policy, source<decltype(lower_input(items)), Function>{lower_input(items), function},
      op_parts<Op>::plain(op), seeded<accumulator>{start_value<accumulator>(init)}, segments,
      lower_output<Policy>(name, output, segments.count));
}

IMPEL_CALLS_ANYWHERE
template <class Policy, class Range>
IMPEL_HOST_DEVICE whole_input whole(const char* name, Range& items) {
  return {{1, room_in<Policy>(name, items)}};
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE
