#pragma once

#include <thrust/detail/system_memory.h>

#include <map>
#include <mutex>

IMPEL_THRUST_BEGIN

namespace system::detail::generic {

template <class Resource, class Derived>
Resource* get_per_device_resource(thrust::execution_policy<Derived>&) {
  int device = 0;
#if IMPEL_HAS_CUDA_RUNTIME
  if constexpr (thrust::detail::gpu_system<Derived>) {
    thrust::detail::with_thrust_errors(
        [&] { impel::detail::check(cudaGetDevice(&device), "thrust::get_per_device_resource"); });
  }
#endif
  if (device == 0) return mr::get_global_resource<Resource>();
  static std::mutex mutex;
  static std::map<int, Resource> resources;
  const std::scoped_lock lock(mutex);
  return &resources[device];
}

}  // namespace system::detail::generic

template <class Resource, class Derived>
Resource* get_per_device_resource(const detail::execution_policy_base<Derived>& policy) {
  using system::detail::generic::get_per_device_resource;
  return get_per_device_resource<Resource>(detail::own(policy));
}

template <class T, class Resource, class Policy>
class per_device_allocator : public mr::allocator<T, Resource> {
 public:
  template <class Other>
  struct rebind {
    using other = per_device_allocator<Other, Resource, Policy>;
  };

  per_device_allocator() : mr::allocator<T, Resource>(thrust::get_per_device_resource<Resource>(Policy())) {}
  template <class Other>
  IMPEL_HOST_DEVICE per_device_allocator(const per_device_allocator<Other, Resource, Policy>& other)
      : mr::allocator<T, Resource>(other) {}
};

IMPEL_THRUST_END
