// Which CUDA context the calling thread is in. Only the driver can tell, so it is asked through the runtime.
#pragma once

#include <impel/gpu/runtime/pool.hpp>

namespace impel::gpu::inline IMPEL_MEMORY_NAMESPACE {

template <class Function>
Function* driver_function(const char* call, const char* name) {
  void* function = nullptr;
  detail::check(cudaGetDriverEntryPointByVersion(name, &function, 12000, cudaEnableDefault, nullptr), call);
  if (function == nullptr) throw cuda_error(call, cudaErrorCallRequiresNewerDriver);
  return reinterpret_cast<Function*>(function);
}

inline int current_device(const char* call) {
  int ordinal = 0;
  detail::check(cudaGetDevice(&ordinal), call);
  return ordinal;
}

struct context_identity {
  void* handle = nullptr;     ///< stays the same through a device reset
  unsigned long long id = 0;  ///< does not, and is never used again
};

inline context_identity current_identity(const char* call) {
  static const auto get_handle = driver_function<int(void**)>(call, "cuCtxGetCurrent");
  static const auto get_id = driver_function<int(void*, unsigned long long*)>(call, "cuCtxGetId");
  context_identity found;
  const auto ask = [&] {
    return get_handle(&found.handle) == 0 && found.handle != nullptr && get_id(found.handle, &found.id) == 0;
  };
  if (ask()) return found;
  const beside_captures guard;
  detail::check(cudaSetDevice(current_device(call)), call);  // starts the context, on a thread's first call
  if (!ask()) throw cuda_error(call, cudaErrorDeviceUninitialized);
  return found;
}

}  // namespace impel::gpu::inline IMPEL_MEMORY_NAMESPACE
