// Who can reach an address, and where a `__device__` variable is. These ask the CUDA runtime, and throw
// `cuda_error` when it fails.
#pragma once

#include <impel/core/std.hpp>

#ifndef __CUDACC_RTC__
#include <impel/core/error.hpp>
#endif

namespace impel {

#if IMPEL_HAS_CUDA_RUNTIME && !defined(__CUDACC_RTC__)

namespace detail {

/// Makes a device current until the end of the scope.
class visit_device {
 public:
  visit_device(int device, const char* call) {
    check(cudaGetDevice(&previous_), call);
    check(cudaSetDevice(device), call);
  }
  visit_device(const visit_device&) = delete;
  ~visit_device() { cudaSetDevice(previous_); }

 private:
  int previous_ = 0;
};

inline cudaPointerAttributes attributes_of(const void* pointer, const char* call) {
  cudaPointerAttributes attributes{};
  if (pointer != nullptr) check(cudaPointerGetAttributes(&attributes, pointer), call);
  return attributes;
}

}  // namespace detail

[[nodiscard]] inline bool is_managed(const void* pointer) {
  return detail::attributes_of(pointer, "impel::is_managed").type == cudaMemoryTypeManaged;
}

/// True for ordinary, pinned and managed memory.
[[nodiscard]] inline bool is_host_accessible(const void* pointer) {
  return pointer != nullptr &&
         detail::attributes_of(pointer, "impel::is_host_accessible").type != cudaMemoryTypeDevice;
}

/// Whether a kernel on `device` can use `pointer` as it is: the device's own memory, a peer's that it has
/// been given access to, and managed or mapped pinned memory.
[[nodiscard]] inline bool is_device_accessible(const void* pointer, int device) {
  const detail::visit_device visit(device, "impel::is_device_accessible");
  const auto attributes = detail::attributes_of(pointer, "impel::is_device_accessible");
  return attributes.type != cudaMemoryTypeUnregistered && attributes.devicePointer == pointer;
}

/// The address of a `__device__` or `__constant__` variable on the current device.
template <class T>
[[nodiscard]] IMPEL_HOST_DEVICE T* get_device_address(T& variable) {
#if IMPEL_DEVICE_PASS
  return __builtin_addressof(variable);
#else
  const volatile void* symbol = __builtin_addressof(variable);
  void* address = nullptr;
  detail::check(cudaGetSymbolAddress(&address, const_cast<const void*>(symbol)), "impel::get_device_address");
  return static_cast<T*>(address);
#endif
}

/// Its address on `device`.
template <class T>
[[nodiscard]] T* get_device_address(T& variable, int device) {
  const detail::visit_device visit(device, "impel::get_device_address");
  return impel::get_device_address(variable);
}

#else

// With no runtime to ask, there is only one memory. The namespace keeps these apart from the ones above.
inline namespace one_memory {

template <class T>
[[nodiscard]] IMPEL_HOST_DEVICE T* get_device_address(T& variable, int /*device*/ = 0) {
  return __builtin_addressof(variable);
}

#ifndef __CUDACC_RTC__
[[nodiscard]] inline bool is_managed(const void*) { return false; }
[[nodiscard]] inline bool is_host_accessible(const void* pointer) { return pointer != nullptr; }
[[nodiscard]] inline bool is_device_accessible(const void* pointer, int /*device*/) {
  return pointer != nullptr;
}
#endif

}  // namespace one_memory

#endif

}  // namespace impel
