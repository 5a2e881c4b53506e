// The systems, and the policies that name them.
#pragma once

#include <thrust/detail/library.h>
#include <impel/core/scratch_allocator.hpp>

IMPEL_THRUST_BEGIN

namespace mr {
template <class T, class Resource>
class allocator;
}

namespace detail {

struct execution_policy_marker {};

template <class Derived>
struct execution_policy_base : execution_policy_marker {};

template <class Derived>
IMPEL_HOST_DEVICE execution_policy_base<Derived>& strip_const(const execution_policy_base<Derived>& policy) {
  return const_cast<execution_policy_base<Derived>&>(policy);
}

template <class Derived>
IMPEL_HOST_DEVICE Derived& derived_cast(execution_policy_base<Derived>& policy) {
  return static_cast<Derived&>(policy);
}
template <class Derived>
IMPEL_HOST_DEVICE const Derived& derived_cast(const execution_policy_base<Derived>& policy) {
  return static_cast<const Derived&>(policy);
}

/// The caller's own policy, as the overloads that customise it take it.
template <class Derived>
IMPEL_HOST_DEVICE Derived& own(const execution_policy_base<Derived>& policy) {
  return detail::derived_cast(detail::strip_const(policy));
}

/// `Allocator` is a reference if the caller passed a mutable lvalue.
template <class Allocator, template <class> class Base>
struct execute_with_allocator : Base<execute_with_allocator<Allocator, Base>> {
  using base = Base<execute_with_allocator>;

  IMPEL_ANYWHERE execute_with_allocator(Allocator given) : allocator_(static_cast<Allocator&&>(given)) {}
  IMPEL_ANYWHERE execute_with_allocator(const base& policy, Allocator given)
      : base(policy), allocator_(static_cast<Allocator&&>(given)) {}

  IMPEL_HOST_DEVICE std::remove_reference_t<Allocator>& get_allocator() { return allocator_; }

 private:
  Allocator allocator_;
};

template <template <class> class Base>
struct allocator_aware_execution_policy {
  IMPEL_CALLS_ANYWHERE
  template <class Source>
  IMPEL_HOST_DEVICE auto operator()(Source&& source) const {
    using plain = std::remove_cvref_t<Source>;
    if constexpr (std::is_pointer_v<plain>) {
      return execute_with_allocator<mr::allocator<std::max_align_t, std::remove_pointer_t<plain>>, Base>(
          source);
    } else {
      return execute_with_allocator<std::conditional_t<same<Source, plain&>, Source, plain>, Base>(
          static_cast<Source&&>(source));
    }
  }
};

}  // namespace detail

template <class Derived>
struct execution_policy : detail::execution_policy_base<Derived> {};

template <class T>
using is_execution_policy = detail::lib::is_base_of<detail::execution_policy_marker, T>;
template <class T>
inline constexpr bool is_execution_policy_v = is_execution_policy<T>::value;

/// The system of an iterator that reads no memory.
struct any_system_tag : execution_policy<any_system_tag> {
  template <class System>
    requires is_execution_policy_v<System>
  IMPEL_HOST_DEVICE operator System() const {
    return {};
  }
};

namespace system::detail::sequential {

template <class Derived>
struct execution_policy : thrust::execution_policy<Derived> {
  static constexpr impel::back_end impel_back_end = impel::back_end::serial;
};

}  // namespace system::detail::sequential

namespace detail {

struct seq_t : system::detail::sequential::execution_policy<seq_t>,
               allocator_aware_execution_policy<system::detail::sequential::execution_policy> {
  seq_t() = default;
  template <class Derived>
  IMPEL_HOST_DEVICE constexpr seq_t(const thrust::execution_policy<Derived>&) {}
};

}  // namespace detail

IMPEL_THRUST_CONSTANT detail::seq_t seq{};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define IMPEL_THRUST_SYSTEM(name, parent, back_end)                  \
  namespace system::name {                                           \
  struct tag;                                                        \
  template <class Derived>                                           \
  struct execution_policy : parent::execution_policy<Derived> {      \
    using tag_type = tag;                                            \
    static constexpr auto impel_back_end = back_end;                 \
  };                                                                 \
  struct tag : execution_policy<tag> {                               \
    tag() = default;                                                 \
    template <class Derived>                                         \
    IMPEL_HOST_DEVICE tag(const name::execution_policy<Derived>&) {} \
  };                                                                 \
  }                                                                  \
  namespace name {                                                   \
  using namespace system::name;                                      \
  }

#define IMPEL_THRUST_CPU_SYSTEM(name, parent, back_end)                                 \
  IMPEL_THRUST_SYSTEM(name, parent, back_end)                                           \
  namespace system::name {                                                              \
  struct par_t : execution_policy<par_t>,                                               \
                 thrust::detail::allocator_aware_execution_policy<execution_policy> {}; \
  namespace detail {                                                                    \
  using name::execution_policy;                                                         \
  using name::par_t;                                                                    \
  using name::tag;                                                                      \
  }                                                                                     \
  IMPEL_THRUST_CONSTANT par_t par{};                                                    \
  }
// NOLINTEND(bugprone-macro-parentheses)

// Programs count on Thrust's CPP system to run in order, on the calling thread. A system that this build does
// not link runs on the standard library's threads.
IMPEL_THRUST_CPU_SYSTEM(cpp, system::detail::sequential, impel::back_end::serial)
#ifdef _OPENMP
IMPEL_THRUST_CPU_SYSTEM(omp, cpp, impel::back_end::omp)
#else
IMPEL_THRUST_CPU_SYSTEM(omp, cpp, impel::back_end::cpp)
#endif
#if IMPEL_HOST_SYSTEM == IMPEL_SYSTEM_TBB || IMPEL_DEVICE_SYSTEM == IMPEL_SYSTEM_TBB
IMPEL_THRUST_CPU_SYSTEM(tbb, cpp, impel::back_end::tbb)
#else
IMPEL_THRUST_CPU_SYSTEM(tbb, cpp, impel::back_end::cpp)
#endif
IMPEL_THRUST_SYSTEM(cuda, thrust, impel::back_end::cuda)
#undef IMPEL_THRUST_CPU_SYSTEM
#undef IMPEL_THRUST_SYSTEM

namespace detail {

/// Takes a stream, or a class that refers to one, such as `cuda::stream_ref`.
struct any_stream {
  impel::stream_handle handle = nullptr;

  any_stream() = default;
  IMPEL_HOST_DEVICE constexpr any_stream(impel::stream_handle stream) : handle(stream) {}

  IMPEL_CALLS_ANYWHERE
  template <class Stream>
    requires std::is_class_v<Stream>
  IMPEL_HOST_DEVICE any_stream(const Stream& stream) {
    if constexpr (requires { handle = stream.get(); }) {
      handle = stream.get();
    } else {
      handle = stream;
    }
  }
};

}  // namespace detail

namespace system::cuda {

// A policy of the caller's overloads these two to choose its stream, and whether calls wait.
template <class Derived>
IMPEL_HOST_DEVICE impel::stream_handle get_stream(const execution_policy<Derived>&) {
  return nullptr;
}
template <class Derived>
IMPEL_HOST_DEVICE bool must_perform_optional_stream_synchronization(const execution_policy<Derived>&) {
  return true;
}

IMPEL_CALLS_ANYWHERE
template <class Derived>
IMPEL_HOST_DEVICE impel::stream_handle stream(const execution_policy<Derived>& policy) {
  return get_stream(thrust::detail::own(policy));
}

template <class Derived>
struct execute_on_stream_base : execution_policy<Derived> {
  IMPEL_HOST_DEVICE constexpr execute_on_stream_base(impel::stream_handle stream = nullptr)
      : stream_(stream) {}

  IMPEL_ANYWHERE Derived on(thrust::detail::any_stream stream) const {
    Derived moved = thrust::detail::own(*this);
    moved.stream_ = stream.handle;
    return moved;
  }

  IMPEL_HOST_DEVICE friend impel::stream_handle get_stream(const execute_on_stream_base& policy) {
    return policy.stream_;
  }

 private:
  impel::stream_handle stream_;
};

template <class Derived>
struct execute_on_stream_nosync_base : execute_on_stream_base<Derived> {
  using execute_on_stream_base<Derived>::execute_on_stream_base;

  IMPEL_HOST_DEVICE friend bool must_perform_optional_stream_synchronization(
      const execute_on_stream_nosync_base&) {
    return false;
  }
};

struct execute_on_stream : execute_on_stream_base<execute_on_stream> {
  using execute_on_stream_base::execute_on_stream_base;
};
struct execute_on_stream_nosync : execute_on_stream_nosync_base<execute_on_stream_nosync> {
  using execute_on_stream_nosync_base::execute_on_stream_nosync_base;
};

struct par_t : execution_policy<par_t>,
               thrust::detail::allocator_aware_execution_policy<execute_on_stream_base> {
  using stream_attachment_type = execute_on_stream;

  IMPEL_HOST_DEVICE execute_on_stream on(thrust::detail::any_stream stream) const { return stream.handle; }
};

struct par_nosync_t : execution_policy<par_nosync_t>,
                      thrust::detail::allocator_aware_execution_policy<execute_on_stream_nosync_base> {
  using stream_attachment_type = execute_on_stream_nosync;

  IMPEL_HOST_DEVICE execute_on_stream_nosync on(thrust::detail::any_stream stream) const {
    return stream.handle;
  }
  IMPEL_HOST_DEVICE friend bool must_perform_optional_stream_synchronization(const par_nosync_t&) {
    return false;
  }
};

IMPEL_THRUST_CONSTANT par_t par{};
IMPEL_THRUST_CONSTANT par_nosync_t par_nosync{};

}  // namespace system::cuda

namespace cuda_cub {
using namespace system::cuda;
}

using host_system_tag = system::IMPEL_THRUST_HOST::tag;
using device_system_tag = system::IMPEL_THRUST_DEVICE::tag;

template <class Derived>
struct host_execution_policy : system::IMPEL_THRUST_HOST::execution_policy<Derived> {};
template <class Derived>
struct device_execution_policy : system::IMPEL_THRUST_DEVICE::execution_policy<Derived> {};

namespace detail {

using host_t = system::IMPEL_THRUST_HOST::par_t;
using device_t = system::IMPEL_THRUST_DEVICE::par_t;

template <class System>
concept gpu_system = System::impel_back_end == impel::back_end::cuda;

/// The system of iterators of which some are in a GPU's memory and some in the host's.
struct cross_system : execution_policy<cross_system> {};

template <class A, class B>
IMPEL_HOST_DEVICE constexpr auto common_system() {
  if constexpr (one_of<B, A, any_system_tag>) {
    return std::type_identity<A>{};
  } else if constexpr (std::is_convertible_v<A, B>) {
    return std::type_identity<B>{};
  } else if constexpr (gpu_system<A> == gpu_system<B> && !one_of<cross_system, A, B>) {
    return std::type_identity<A>{};
  } else {
    return std::type_identity<cross_system>{};
  }
}

template <class... Systems>
struct minimum_system : std::type_identity<any_system_tag> {};
template <class First, class... Rest>
struct minimum_system<First, Rest...>
    : decltype(common_system<First, typename minimum_system<Rest...>::type>()) {};

/// The system that can reach the memory of all of these.
template <class... Systems>
using minimum_system_t = typename minimum_system<Systems...>::type;

}  // namespace detail

IMPEL_THRUST_CONSTANT detail::host_t host{};
IMPEL_THRUST_CONSTANT detail::device_t device{};

IMPEL_THRUST_END
