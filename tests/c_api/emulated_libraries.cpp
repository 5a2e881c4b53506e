// The CUDA runtime's calls for compiled code, on the emulator. NVRTC really compiles each kernel, but a cubin
// cannot run here, so g++ compiles the same source once more, into the folder IMPEL_EMULATED_KERNELS.
#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <emulator/emulator.hpp>
#include <jit/compiler.hpp>
#include <jit/disk_cache.hpp>

using impel::jit::binary;

// NOLINTBEGIN(bugprone-reserved-identifier): the runtime's headers declare these names
struct CUlib_st {
  cudaError_t (*launch)(void* kernel, unsigned blocks, unsigned threads, size_t shared_bytes, cudaStream_t);
  binary code;
};

struct CUkern_st {
  CUlib_st* library;
  size_t shared_bytes = 0;  ///< that a launch may ask for
};
// NOLINTEND(bugprone-reserved-identifier)

namespace {

thread_local std::string last_source;
thread_local binary last_code;

constexpr const char* launcher = R"(
extern "C" cudaError_t launch(kernel* k, unsigned blocks, unsigned threads, size_t bytes, cudaStream_t stream) {
  const size_t wanted = [](auto& self) -> size_t {
    if constexpr (requires { self.extra_shared_bytes(); }) return sizeof(kernel::shared) + self.extra_shared_bytes();
    return 0;
  }(*k);
  if (threads != kernel::threads || bytes != wanted) return cudaErrorInvalidConfiguration;
  return impel::simt::launch(*k, blocks, stream);
})";

void* open_kernel(const std::string& source) {
  const std::string path =
      std::getenv("IMPEL_EMULATED_KERNELS") + ("/" + std::to_string(impel::jit::hash_of(source)));
  if (access(path.c_str(), R_OK) != 0) {
    const std::string draft = path + "." + std::to_string(gettid());
    const std::string command = KERNEL_COMPILER " -w -shared -xc++ - -o '" + draft + "'";
    std::FILE* const compiler = popen(command.c_str(), "w");  // NOLINT(bugprone-command-processor)
    std::fputs((source + launcher).c_str(), compiler);
    if (pclose(compiler) != 0 || std::rename(draft.c_str(), path.c_str()) != 0) return nullptr;
  }
  return dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
}

}  // namespace

// The linker sends the library's calls of `jit::build` through here.
binary real_build(const std::string& source, int architecture) asm("__real_" BUILD_SYMBOL);
binary noted_build(const std::string& source, int architecture) asm("__wrap_" BUILD_SYMBOL);
binary noted_build(const std::string& source, int architecture) {
  return last_code = real_build(last_source = source, architecture);
}

cudaError_t cudaLibraryLoadData(cudaLibrary_t* library, const void* code, cudaJitOption*, void**, unsigned,
                                cudaLibraryOption*, void**, unsigned) {
  if (!std::string_view(static_cast<const char*>(code), 4).ends_with("ELF"))
    return cudaErrorInvalidKernelImage;
  void* const opened = open_kernel(last_source);
  if (!opened) return cudaErrorInvalidSource;
  *library = new CUlib_st{reinterpret_cast<decltype(CUlib_st::launch)>(dlsym(opened, "launch")), last_code};
  return cudaSuccess;
}

cudaError_t cudaLibraryGetKernel(cudaKernel_t* kernel, cudaLibrary_t library, const char* name) {
  if (!library->code.cubin.contains(".text." + std::string(name) + '\0')) return cudaErrorSymbolNotFound;
  return *kernel = new CUkern_st{library}, cudaSuccess;
}

cudaError_t cudaKernelSetAttributeForDevice(cudaKernel_t kernel, cudaFuncAttribute which, int value, int) {
  if (which != cudaFuncAttributeMaxDynamicSharedMemorySize) return cudaErrorInvalidValue;
  return kernel->shared_bytes = value, cudaSuccess;
}

cudaError_t cudaLaunchKernel(const void* function, dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes, cudaStream_t stream) {
  const auto& kernel = *static_cast<const CUkern_st*>(function);
  if (shared_bytes > kernel.shared_bytes) return cudaErrorInvalidValue;
  return kernel.library->launch(arguments[0], grid.x, block.x, shared_bytes, stream);
}

extern "C" int64_t emulated_waits() { return emulator::seen.waits; }
extern "C" int64_t emulated_launches() { return emulator::seen.launches; }
