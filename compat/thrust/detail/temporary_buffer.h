// The memory of a system, and the scratch memory of its calls. A policy of the caller's may overload each.
#pragma once

#include <thrust/detail/pointer.h>
#include <impel/container/allocator.hpp>

IMPEL_THRUST_BEGIN

namespace system::detail::generic {

template <class Derived>
void* allocate_on_host(thrust::execution_policy<Derived>&, size_t bytes) {
  return thrust::detail::with_thrust_errors(
      [&] { return impel::detail::allocate_memory(impel::memory_kind::device, bytes, nullptr); });
}

IMPEL_CALLS_ANYWHERE
template <class Derived>
IMPEL_HOST_DEVICE void* malloc([[maybe_unused]] thrust::execution_policy<Derived>& policy, size_t bytes) {
  if constexpr (thrust::detail::gpu_system<Derived> && !IMPEL_DEVICE_PASS) {
    return generic::allocate_on_host(policy, bytes);
  } else {
    return ::malloc(bytes);
  }
}

IMPEL_CALLS_ANYWHERE
template <class Derived, class Pointer>
IMPEL_HOST_DEVICE void free(thrust::execution_policy<Derived>&, Pointer memory) {
  void* const address = const_cast<void*>(static_cast<const void*>(thrust::raw_pointer_cast(memory)));
  if constexpr (thrust::detail::gpu_system<Derived> && !IMPEL_DEVICE_PASS) {
    impel::detail::free_memory(impel::memory_kind::device, address, nullptr);
  } else {
    ::free(address);
  }
}

}  // namespace system::detail::generic

/// `count` is in bytes if there is no `T`.
IMPEL_CALLS_ANYWHERE
template <class T = void, class Derived>
IMPEL_HOST_DEVICE pointer<T, Derived> malloc(const detail::execution_policy_base<Derived>& policy,
                                             size_t count) {
  using system::detail::generic::malloc;
  constexpr size_t size = sizeof(std::conditional_t<std::is_void_v<T>, char, T>);
  const size_t bytes = count > PTRDIFF_MAX / size ? PTRDIFF_MAX : count * size;
  return pointer<T, Derived>(
      static_cast<void*>(thrust::raw_pointer_cast(malloc(detail::own(policy), bytes))));
}

IMPEL_CALLS_ANYWHERE
template <class Derived, class Pointer>
IMPEL_HOST_DEVICE void free(const detail::execution_policy_base<Derived>& policy, Pointer memory) {
  using system::detail::generic::free;
  free(detail::own(policy), memory);
}

namespace detail {

template <class Policy>
concept has_allocator = requires(Policy& policy) { policy.get_allocator().allocate(size_t{}); };

template <class Policy>
using allocated_t =
    typename std::remove_cvref_t<decltype(std::declval<Policy&>().get_allocator())>::value_type;

/// How many of its allocator's items hold `bytes`.
template <class Policy>
IMPEL_HOST_DEVICE size_t allocated_count(size_t bytes) {
  return impel::detail::ceil_div(bytes, sizeof(allocated_t<Policy>));
}

}  // namespace detail

namespace system::detail::generic {

IMPEL_CALLS_ANYWHERE
template <class T, class Derived>
IMPEL_HOST_DEVICE pair<T*, std::ptrdiff_t> get_temporary_buffer(thrust::execution_policy<Derived>& policy,
                                                                std::ptrdiff_t count) {
  void* memory = nullptr;
  if constexpr (thrust::detail::has_allocator<Derived>) {
    memory = thrust::raw_pointer_cast(thrust::detail::own(policy).get_allocator().allocate(
        thrust::detail::allocated_count<Derived>(count * sizeof(T))));
  } else {
    memory = thrust::malloc<T>(policy, count).get();
  }
  return {static_cast<T*>(memory), memory ? count : 0};
}

IMPEL_CALLS_ANYWHERE
template <class Derived, class Pointer>
IMPEL_HOST_DEVICE void return_temporary_buffer(thrust::execution_policy<Derived>& policy, Pointer memory,
                                               [[maybe_unused]] std::ptrdiff_t count) {
  if constexpr (thrust::detail::has_allocator<Derived>) {
    auto& allocator = thrust::detail::own(policy).get_allocator();
    auto* const items = thrust::raw_pointer_cast(memory);
    allocator.deallocate(
        decltype(allocator.allocate(0))(reinterpret_cast<thrust::detail::allocated_t<Derived>*>(items)),
        thrust::detail::allocated_count<Derived>(count * sizeof *items));
  } else {
    thrust::free(policy, memory);
  }
}

}  // namespace system::detail::generic

IMPEL_CALLS_ANYWHERE
template <class T, class Derived>
IMPEL_HOST_DEVICE pair<pointer<T, Derived>, std::ptrdiff_t> get_temporary_buffer(
    const detail::execution_policy_base<Derived>& policy, std::ptrdiff_t count) {
  using system::detail::generic::get_temporary_buffer;
  const auto buffer = get_temporary_buffer<T>(detail::own(policy), count);
  return {pointer<T, Derived>(static_cast<void*>(thrust::raw_pointer_cast(buffer.first))), buffer.second};
}

namespace detail::overloads {

// Lookup finds these only if the caller has no better one.
struct none {};
template <class Derived>
none malloc(execution_policy<Derived>&, size_t);
template <class T, class Derived>
none get_temporary_buffer(execution_policy<Derived>&, std::ptrdiff_t);

template <class Policy>
concept chooses_scratch =
    has_allocator<Policy> || !same<decltype(malloc(std::declval<Policy&>(), size_t{})), none> ||
    !same<decltype(get_temporary_buffer<char>(std::declval<Policy&>(), std::ptrdiff_t{})), none>;

template <class Policy, class Pointer>
concept returns_without_count =
    requires(Policy& policy, Pointer memory) { return_temporary_buffer(policy, memory); };

}  // namespace detail::overloads

IMPEL_CALLS_ANYWHERE
template <class Derived, class Pointer>
IMPEL_HOST_DEVICE void return_temporary_buffer(const detail::execution_policy_base<Derived>& policy,
                                               Pointer memory, [[maybe_unused]] std::ptrdiff_t count) {
  using system::detail::generic::return_temporary_buffer;
  if constexpr (detail::overloads::returns_without_count<Derived, Pointer>) {
    return_temporary_buffer(detail::own(policy), memory);
  } else {
    return_temporary_buffer(detail::own(policy), memory, count);
  }
}

namespace detail {

/// Impel's scratch allocator over those calls.
template <class Policy>
struct scratch_of {
  Policy* policy;

  char* allocate(size_t bytes) { return thrust::get_temporary_buffer<char>(*policy, bytes).first.get(); }
  void deallocate(char* memory, size_t bytes) {
    thrust::return_temporary_buffer(*policy, pointer<char, Policy>(memory), bytes);
  }
};

}  // namespace detail

IMPEL_THRUST_END
