// The way from a call of Thrust's to Impel's: find the system, let the caller's overloads take over, and
// adapt the policy, the arguments and the result.
#pragma once

#include <thrust/detail/arguments.h>
#include <thrust/detail/lowered_zip.h>
#include <thrust/detail/temporary_buffer.h>
#include <thrust/detail/walked.h>
#include <thrust/functional.h>
#include <impel/algorithm/functions.hpp>

IMPEL_THRUST_BEGIN
namespace detail {

/// A value to store or to find may be a pointer, which says nothing of the system.
template <class Argument, class First>
concept locates_items = is_iterator<Argument> && !(is_iterator<it_value_t<First>> &&
                                                   std::is_convertible_v<Argument, it_value_t<First>>);

template <class First, class... Rest>
using deduced_system_t =
    minimum_system_t<iterator_system_t<First>,
                     typename std::conditional_t<locates_items<Rest, First>, iterator_system<Rest>,
                                                 std::type_identity<any_system_tag>>::type...>;

template <class System>
using or_device = std::conditional_t<same<System, any_system_tag>, device_system_tag, System>;

/// False in a plain C++ file of a CUDA build.
inline constexpr bool has_kernels = IMPEL_HAS_GPU_ENGINES;

template <impel::back_end System>
struct cpu_policy {
  static constexpr impel::back_end runs_on = System;
};

template <class Policy>
concept serial = Policy::runs_on == impel::back_end::serial;

template <class Policy>
auto native_policy([[maybe_unused]] Policy& policy) {
  if constexpr (!gpu_system<Policy>) {
    return cpu_policy<Policy::impel_back_end>{};
  } else {
    static_assert(has_kernels || !gpu_system<Policy>,
                  "This call runs on a GPU: build this file with nvcc, and CUDA as THRUST_DEVICE_SYSTEM");
    const impel::device_policy<> pooled{
        must_perform_optional_stream_synchronization(policy), any_stream(get_stream(policy)).handle, {}};
    if constexpr (overloads::chooses_scratch<Policy>) {
      return pooled(scratch_of<Policy>{&policy});
    } else {
      return pooled;
    }
  }
}

IMPEL_CALLS_ANYWHERE
template <class T>
IMPEL_HOST_DEVICE decltype(auto) native_argument(const T& argument) {
  if constexpr (wrapped_reference<T>) {
    return argument.operator typename T::value_type();
  } else if constexpr (takes_mutable<T>) {
    return lenient<T>{argument};
  } else {
    return argument;
  }
}

template <class It>
walked<It> native_argument(trail<It>&& path) {
  return {{}, &path};
}

IMPEL_CALLS_ANYWHERE
template <class T>
IMPEL_HOST_DEVICE T thrust_result(const T& result) {
  return result;
}

IMPEL_CALLS_ANYWHERE
template <class It>
IMPEL_HOST_DEVICE It thrust_result(const walked<It>& result) {
  return result.path->place(result.position);
}

IMPEL_CALLS_ANYWHERE
template <class A, class B>
IMPEL_HOST_DEVICE auto thrust_result(const impel::tuple<A, B>& result)
  requires impel::indexable_iterator<A>
{
  return thrust::make_pair(detail::thrust_result(impel::get<0>(result)),
                           detail::thrust_result(impel::get<1>(result)));
}

IMPEL_CALLS_ANYWHERE
template <class Call, class Native, class... Arguments>
IMPEL_HOST_DEVICE auto call(const Native& on, Arguments&&... arguments) {
  if constexpr (std::is_void_v<decltype(Call::run(
                    on, detail::native_argument(static_cast<Arguments&&>(arguments))...))>) {
    Call::run(on, detail::native_argument(static_cast<Arguments&&>(arguments))...);
  } else {
    return detail::thrust_result(
        Call::run(on, detail::native_argument(static_cast<Arguments&&>(arguments))...));
  }
}

/// A copy, whose iterators show that it cannot run on the policy's system alone.
template <class Call, class Policy, class... Arguments>
concept crosses = requires { requires Call::template crosses<Policy, Arguments...>; };

template <class Call, class Policy, class... Arguments>
auto call_from_host([[maybe_unused]] Policy& policy, const Arguments&... arguments) {
  if constexpr (crosses<Call, Policy, Arguments...>) {
    return detail::with_thrust_errors([&] { return Call::across(policy, arguments...); });
  } else {
    static_assert(!same<Policy, cross_system>, "Only a copy takes both host and device iterators");
    static_assert(
        requires { Policy::impel_back_end; }, "This policy has no system, and no overload of this call");
    if constexpr (gpu_system<Policy>) {
      // As in Thrust, the operators count here, and not the category that an iterator declares.
      static_assert(((!steps_only<Arguments> || impel::indexable_iterator<Arguments>) && ...),
                    "A GPU needs random-access iterators");
      return detail::with_thrust_errors(
          [&] { return detail::call<Call>(detail::native_policy(policy), arguments...); });
    } else if constexpr ((steps_only<Arguments> || ...)) {
      return detail::call<Call>(cpu_policy<impel::back_end::serial>{}, detail::kept_for(arguments)...);
    } else {
      return detail::call<Call>(detail::native_policy(policy), arguments...);
    }
  }
}

#ifdef __CUDACC__
// Never defined: such a kernel fails to link, with this name in the message.
extern "C" __device__ void thrust_needs_random_access_iterators_inside_kernels();
#endif

/// Inside a kernel, every policy is the calling thread. nvcc's device pass must still see the host's way, or
/// it would not compile the kernels.
IMPEL_CALLS_ANYWHERE
template <class Call, class Policy, class... Arguments>
IMPEL_HOST_DEVICE auto dispatch(Policy& policy, const Arguments&... arguments) {
#if IMPEL_DEVICE_PASS && defined(__clang__)
  // Clang refuses a call to the host even where it is never made.
  using result = decltype(detail::call_from_host<Call>(policy, arguments...));
  if constexpr ((steps_only<Arguments> || ...)) {
    return detail::call_from_host<Call>(policy, arguments...);
  } else {
    return static_cast<result>(detail::call<Call>(cpu_policy<impel::back_end::serial>{}, arguments...));
  }
#else
#if IMPEL_DEVICE_PASS
  if constexpr ((steps_only<Arguments> || ...)) {
    thrust_needs_random_access_iterators_inside_kernels();
  } else if (IMPEL_DEVICE_PASS) {
    return detail::call<Call>(cpu_policy<impel::back_end::serial>{}, arguments...);
  }
#endif
  return detail::call_from_host<Call>(policy, arguments...);
#endif
}

/// Impel's twin of a library function, which has fast paths. Any other function stays as it is.
IMPEL_CALLS_ANYWHERE
template <class Function>
IMPEL_HOST_DEVICE Function twin(const Function& function) {
  return function;
}

#define IMPEL_THRUST_TWIN(name)                                                            \
  template <class T>                                                                       \
    requires same<T, void> || impel::detail::number<T> || impel::detail::complex_number<T> \
  IMPEL_HOST_DEVICE impel::name<T> twin(const thrust::name<T>&) {                          \
    return {};                                                                             \
  }
IMPEL_THRUST_TWIN(plus)
IMPEL_THRUST_TWIN(multiplies)
IMPEL_THRUST_TWIN(bit_and)
IMPEL_THRUST_TWIN(bit_or)
IMPEL_THRUST_TWIN(bit_xor)
IMPEL_THRUST_TWIN(minimum)
IMPEL_THRUST_TWIN(maximum)
IMPEL_THRUST_TWIN(less)
IMPEL_THRUST_TWIN(greater)
#undef IMPEL_THRUST_TWIN

template <class T, class Op>
using combined_t = std::remove_cvref_t<decltype(std::declval<Op&>()(std::declval<T&>(), std::declval<T&>()))>;

/// A start value of 0 must not narrow what the caller's operator adds up. Impel's own operators choose for
/// themselves.
IMPEL_CALLS_ANYWHERE
template <class T, class Op>
IMPEL_HOST_DEVICE auto widened(const T& init, const Op&) {
  if constexpr (requires {
                  requires std::is_arithmetic_v<T> && !impel::detail::hides_result<Op>;
                  requires same<decltype(detail::twin(std::declval<Op>())), Op>;
                  requires std::is_arithmetic_v<combined_t<T, Op>>;
                }) {
    return static_cast<std::common_type_t<T, combined_t<T, Op>>>(init);
  } else {
    return init;
  }
}

IMPEL_CALLS_ANYWHERE
template <class It>
IMPEL_HOST_DEVICE impel::detail::iterator_range<It> range(const It& first, const It& last) {
  return {first, last};
}

/// A negative count is none.
IMPEL_ANYWHERE auto after_n(const auto& first, auto count) {
  return first + impel::detail::most(static_cast<int64_t>(count), 0);
}

template <int Ranges, class... Arguments>
inline constexpr bool starts_with_ranges = Ranges == 0;
template <int Ranges, class It, class... Rest>
  requires(Ranges > 0)
inline constexpr bool starts_with_ranges<Ranges, It, It, Rest...> = starts_with_ranges<Ranges - 1, Rest...>;

/// Argument-dependent lookup offers an algorithm to calls of a program's own function of that name. It must
/// turn away those that Thrust's signatures do.
template <int Ranges, size_t Fewest, size_t Most, class... Arguments>
concept thrust_signature = Fewest <= sizeof...(Arguments) && sizeof...(Arguments) <= Most &&
                           starts_with_ranges<Ranges, Arguments...>;

}  // namespace detail
IMPEL_THRUST_END

// NOLINTBEGIN(bugprone-macro-parentheses)

/// Declares `thrust::name`, with and without a policy, over `calls::name::run`. It takes `fewest` to `most`
/// arguments, which start with so many `ranges`. They go by value, so that a kernel can pass constants.
#define IMPEL_THRUST_ALGORITHM_OVER(ranges, name, fewest, most)                                              \
  namespace system::detail::generic {                                                                        \
  IMPEL_CALLS_ANYWHERE                                                                                       \
  template <class Derived, class... Arguments>                                                               \
  IMPEL_HOST_DEVICE auto name(thrust::execution_policy<Derived>& policy, Arguments... arguments) {           \
    return thrust::detail::dispatch<thrust::detail::calls::name>(thrust::detail::own(policy), arguments...); \
  }                                                                                                          \
  }                                                                                                          \
  IMPEL_CALLS_ANYWHERE                                                                                       \
  template <class Derived, class... Arguments>                                                               \
    requires detail::thrust_signature<ranges, fewest, most, Arguments...>                                    \
  IMPEL_HOST_DEVICE auto name(const detail::execution_policy_base<Derived>& policy,                          \
                              Arguments... arguments) {                                                      \
    using system::detail::generic::name;                                                                     \
    return name(detail::own(policy), arguments...);                                                          \
  }                                                                                                          \
  IMPEL_CALLS_ANYWHERE                                                                                       \
  template <detail::is_iterator It, class... Rest>                                                           \
    requires detail::thrust_signature<ranges, fewest, most, It, Rest...>                                     \
  IMPEL_HOST_DEVICE auto name(It first, Rest... rest) {                                                      \
    return thrust::name(detail::or_device<detail::deduced_system_t<It, Rest...>>{}, first, rest...);         \
  }

#define IMPEL_THRUST_ALGORITHM(...) IMPEL_THRUST_ALGORITHM_OVER(1, __VA_ARGS__)

/// An algorithm whose arguments are those of its namesake in Impel.
#define IMPEL_THRUST_FORWARD_WITH(adapt, name, fewest, most)                            \
  namespace detail::calls {                                                             \
  struct name {                                                                         \
    IMPEL_ANYWHERE static auto run(const auto& on, const auto& first, const auto& last, \
                                   const auto&... rest) {                               \
      return impel::name(on, detail::range(first, last), adapt(rest)...);               \
    }                                                                                   \
  };                                                                                    \
  }                                                                                     \
  IMPEL_THRUST_ALGORITHM(name, fewest, most)

#define IMPEL_THRUST_FORWARD(...) IMPEL_THRUST_FORWARD_WITH(, __VA_ARGS__)
/// The same, for one whose engine gains from knowing its functions.
#define IMPEL_THRUST_FORWARD_TWINS(...) IMPEL_THRUST_FORWARD_WITH(detail::twin, __VA_ARGS__)

/// An algorithm that returns a number of items, in the iterator's own type for that.
#define IMPEL_THRUST_TALLY(name, fewest, most)                                                       \
  namespace detail::calls {                                                                          \
  struct name {                                                                                      \
    IMPEL_CALLS_ANYWHERE                                                                             \
    template <class It>                                                                              \
    IMPEL_HOST_DEVICE static auto run(const auto& on, const It& first, const It& last,               \
                                      const auto&... rest) {                                         \
      return static_cast<it_difference_t<It>>(impel::name(on, detail::range(first, last), rest...)); \
    }                                                                                                \
  };                                                                                                 \
  }                                                                                                  \
  IMPEL_THRUST_ALGORITHM(name, fewest, most)

/// The form `name_n` of an algorithm that returns an iterator.
#define IMPEL_THRUST_COUNTED(name, fewest, most)                                                         \
  namespace detail::calls {                                                                              \
  struct name##_n {                                                                                      \
    IMPEL_ANYWHERE static auto run(const auto& on, const auto& first, auto count, const auto&... rest) { \
      const auto last = detail::after_n(first, count);                                                   \
      if constexpr (std::is_void_v<decltype(name::run(on, first, last, rest...))>) {                     \
        return name::run(on, first, last, rest...), last;                                                \
      } else {                                                                                           \
        return name::run(on, first, last, rest...);                                                      \
      }                                                                                                  \
    }                                                                                                    \
  };                                                                                                     \
  }                                                                                                      \
  IMPEL_THRUST_ALGORITHM_OVER(0, name##_n, fewest, most)

// NOLINTEND(bugprone-macro-parentheses)
