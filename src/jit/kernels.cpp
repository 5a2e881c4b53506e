#include <impel/gpu/runtime/pool.hpp>
#include <jit/compiler.hpp>
#include <jit/kernels.hpp>
#include <jit/source.hpp>
#include <map>
#include <mutex>
#include <string_view>
#include <tuple>

namespace impel::jit {
namespace {

constexpr const char* call = "impel::jit";

/// Each has a lock of its own, so that a compilation holds up only those who need its result.
struct loaded_kernel {
  std::mutex mutex;
  binary code;  ///< the driver may read it later
  cudaKernel_t handle = nullptr;
  int shared_bytes = 0;  ///< that a launch may ask for
};

loaded_kernel& find(const kernel_type& type, int device, std::string_view supplied) {
  using key = std::tuple<const kernel_type*, int, std::string>;
  static std::mutex mutex;
  static auto& all = *new std::map<key, loaded_kernel, std::less<>>;
  const std::scoped_lock lock(mutex);
  const auto found = all.find(std::tuple(&type, device, supplied));
  return found != all.end() ? found->second : all[key(&type, device, supplied)];
}

int architecture_of(int device) {
  int major = 0, minor = 0;
  detail::check(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device), call);
  detail::check(cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, device), call);
  return 10 * major + minor;
}

cudaKernel_t ready_kernel(const kernel_type& type, int shared_bytes) {
  int device = 0;
  detail::check(cudaGetDevice(&device), call);
  const std::string_view supplied =
      !definitions().empty() && is_supplied(type) ? definitions() : std::string_view();
  loaded_kernel& kernel = find(type, device, supplied);

  const std::scoped_lock lock(kernel.mutex);
  if (kernel.handle && shared_bytes <= kernel.shared_bytes) return kernel.handle;
  const gpu::beside_captures guard;
  if (!kernel.handle) {
    if (kernel.code.cubin.empty()) kernel.code = build(source_of(type, supplied), architecture_of(device));
    cudaLibrary_t library = nullptr;
    detail::check(
        cudaLibraryLoadData(&library, kernel.code.cubin.data(), nullptr, nullptr, 0, nullptr, nullptr, 0),
        call);
    detail::check(cudaLibraryGetKernel(&kernel.handle, library, kernel.code.entry.c_str()), call);
  }
  if (shared_bytes > 0) {
    detail::check(cudaKernelSetAttributeForDevice(kernel.handle, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                                  shared_bytes, device),
                  call);
    kernel.shared_bytes = shared_bytes;
  }
  return kernel.handle;
}

}  // namespace

std::string& definitions() {
  thread_local std::string source;
  return source;
}

cudaError_t launch(const kernel_type& type, void* kernel, int blocks, int shared_bytes, cudaStream_t stream) {
  return cudaLaunchKernel(ready_kernel(type, shared_bytes), dim3(blocks), dim3(type.threads), &kernel,
                          shared_bytes, stream);
}

}  // namespace impel::jit
