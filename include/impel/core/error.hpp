// The exceptions that Impel throws. Each message names the call and the cause.
#pragma once

#include <impel/core/std.hpp>
#include <impel/core/systems.hpp>

#include <cstdio>
#include <new>
#include <stdexcept>
#include <string>

#if IMPEL_HAS_CUDA_RUNTIME
#include <cuda_runtime_api.h>
#endif

namespace impel {

/// Device memory ran out. The message has the size.
class out_of_memory : public std::bad_alloc {
 public:
  out_of_memory(const char* call, size_t bytes) : bytes_(bytes) {
    std::snprintf(message_, sizeof message_, "%s: out of device memory allocating %zu bytes", call, bytes);
  }
  const char* what() const noexcept override { return message_; }
  size_t bytes() const noexcept { return bytes_; }

 private:
  size_t bytes_;
  char message_[128];
};

namespace detail {

[[noreturn]] inline void refuse(const char* call, const char* cause) {
  throw std::invalid_argument(std::string(call) + ": " + cause);
}

/// Refuses a call unless `condition` holds. Inside a kernel, it prints the message and stops the kernel.
IMPEL_HOST_DEVICE void require(bool condition, const char* call, const char* cause) {
  if (condition) return;
#if IMPEL_DEVICE_PASS
  printf("%s: %s\n", call, cause);
  __trap();
#else
  refuse(call, cause);
#endif
}

}  // namespace detail

#if IMPEL_HAS_CUDA_RUNTIME

/// The CUDA runtime reported an error.
class cuda_error : public std::runtime_error {
 public:
  cuda_error(const char* call, cudaError_t code)
      : std::runtime_error(std::string(call) + ": " + cudaGetErrorString(code)), code_(code) {}
  cudaError_t code() const noexcept { return code_; }

 private:
  cudaError_t code_;
};

namespace detail {

/// Turns a failure into an exception, and leaves no error pending.
inline void check(cudaError_t code, const char* call) {
  if (code == cudaSuccess) return;
  cudaGetLastError();
  throw cuda_error(call, code);
}

/// `check` for the result of allocating `bytes`.
inline void check_allocation(cudaError_t code, const char* call, size_t bytes) {
  if (code != cudaErrorMemoryAllocation) return check(code, call);
  cudaGetLastError();
  throw out_of_memory(call, bytes);
}

}  // namespace detail

#endif

}  // namespace impel
