// Launches a kernel that the host knows only by its type.
#pragma once

#include <cuda_runtime_api.h>

#include <string>
#include <typeinfo>

namespace impel::jit {

struct kernel_type {
  const std::type_info& info;
  size_t bytes;
  size_t shared_bytes;
  int threads;
};

/// The source that defines `c::supplied` for the calling thread's launches.
std::string& definitions();

/// Compiles and loads the kernel, if this is its first launch on the current device.
cudaError_t launch(const kernel_type& type, void* kernel, int blocks, int shared_bytes, cudaStream_t stream);

}  // namespace impel::jit
