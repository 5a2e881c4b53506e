// The last argument of a device-wide call: a stream, or an environment that may hold one and more.
#pragma once

#include <cub/util_debug.cuh>
#include <cub/util_type.cuh>
#include <impel/core/error.hpp>

#if __has_include(<cuda/__execution/require.h>)
// The public <cuda/execution> and <cuda/std/execution> include CUB, so they cannot be named here.
#include <cuda/__execution/determinism.h>
#include <cuda/__execution/require.h>
#include <cuda/__memory_resource/get_memory_resource.h>
#include <cuda/__stream/get_stream.h>
#include <cuda/std/__execution/env.h>
#define IMPEL_CUB_HAS_ENVIRONMENTS 1
#else
#include <cuda/stream_ref>
#define IMPEL_CUB_HAS_ENVIRONMENTS 0
#endif

CUB_NAMESPACE_BEGIN
namespace detail {

/// Refers to a function, so that the code around it is compiled once.
template <class Argument>
class callback {
 public:
  template <class Function>
  callback(const Function& function)
      : function_(&function),
        call_([](const void* held, Argument argument) { (*static_cast<const Function*>(held))(argument); }) {}

  void operator()(Argument argument) const { call_(function_, argument); }

 private:
  const void* function_;
  void (*call_)(const void*, Argument);
};

/// It refers to what it was made from. A parameter of this type takes `0` for a stream, as a template cannot.
class environment {
 public:
  environment(cudaStream_t given = nullptr) : stream(given) {}

  template <class Given>
    requires lib::is_class_v<Given>
  environment(const Given& given) : stream(stream_of(given)) {
#if IMPEL_CUB_HAS_ENVIRONMENTS
    namespace execution = ::cuda::execution;
    if constexpr (requires {
                    given.query(execution::__get_requirements_t{})
                        .query(execution::determinism::__get_determinism_t{});
                  }) {
      using wanted = decltype(given.query(execution::__get_requirements_t{})
                                  .query(execution::determinism::__get_determinism_t{}));
      portable = ::impel::same<lib::remove_cvref_t<wanted>, execution::determinism::gpu_to_gpu_t>;
    }
    if constexpr (requires { ::cuda::mr::get_memory_resource(given); })
      given_ = &given, lend_ = lend_from<Given>;
#endif
  }

  bool has_memory_resource() const { return lend_ != nullptr; }

  /// Calls `use` with `bytes` of the resource's memory.
  void lend(size_t bytes, callback<void*> use) const { lend_(given_, stream, bytes, use); }

  cudaStream_t stream;
  bool portable = false;  ///< results must be the same on all GPUs

 private:
  template <class Given>
  static cudaStream_t stream_of([[maybe_unused]] const Given& given) {
    if constexpr (lib::is_convertible_v<const Given&, cudaStream_t>) {
      return given;
    } else if constexpr (lib::is_convertible_v<Given&, cudaStream_t>) {
      return const_cast<Given&>(given);  // a conversion that is not marked const
#if IMPEL_CUB_HAS_ENVIRONMENTS
    } else if constexpr (requires { ::cuda::get_stream(given); }) {
      return ::cuda::get_stream(given).get();
    } else {
      return nullptr;
#else
    } else {
      return ::cuda::stream_ref(given).get();
#endif
    }
  }

#if IMPEL_CUB_HAS_ENVIRONMENTS
  template <class Given>
  static void lend_from(const void* given, cudaStream_t stream, size_t bytes, callback<void*> use) {
    constexpr size_t alignment = 16;
    auto&& found = ::cuda::mr::get_memory_resource(*static_cast<const Given*>(given));
    auto& resource = const_cast<lib::remove_cvref_t<decltype(found)>&>(found);
    void* memory = nullptr;
    try {
      memory = resource.allocate(::cuda::stream_ref(stream), bytes, alignment);
    } catch (...) {
      throw std::bad_alloc();
    }
    if (memory == nullptr) throw std::bad_alloc();
    const auto give_back = [&] { resource.deallocate(::cuda::stream_ref(stream), memory, bytes, alignment); };
    try {
      use(memory);
    } catch (...) {
      give_back();
      throw;
    }
    give_back();
  }
#endif

  const void* given_ = nullptr;
  void (*lend_)(const void*, cudaStream_t, size_t, callback<void*>) = nullptr;
};

}  // namespace detail
CUB_NAMESPACE_END
