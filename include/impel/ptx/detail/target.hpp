// The architecture being compiled for, and the compile-time errors for instructions that it lacks.
#pragma once

#include <impel/core/std.hpp>

#ifndef __CUDACC__
#error "The PTX wrappers need a CUDA compiler: build this file with nvcc or NVRTC"
#endif

namespace impel::ptx::detail {

/// 90 for sm_90, sm_90a and so on.
#ifdef __CUDA_ARCH__
inline constexpr int sm = __CUDA_ARCH__ / 10;
#else
inline constexpr int sm = 0;
#endif

/// The same number for a target with the suffix `a` or `f`, otherwise 0.
#ifdef __CUDA_ARCH_FAMILY_SPECIFIC__
inline constexpr int family = __CUDA_ARCH_FAMILY_SPECIFIC__ / 10;
#else
inline constexpr int family = 0;
#endif

/// The host pass and clang-tidy emit no instructions, so they accept those of every architecture.
template <bool Supported, class Caller>
#if IMPEL_DEVICE_PASS && !defined(__clang_analyzer__)
inline constexpr bool target_accepts = Supported;
#else
inline constexpr bool target_accepts = true;
#endif

}  // namespace impel::ptx::detail

// The lambda's type depends on the enclosing template, which delays the check until a wrapper is used. That
// is why a wrapper with nothing to deduce is still a `template <int = 0>`.
#define IMPEL_PTX_CHECK_TARGET(supported, message) \
  static_assert(::impel::ptx::detail::target_accepts<(supported), decltype([] {})>, message)

#define IMPEL_PTX_NEEDS(oldest, instruction) \
  IMPEL_PTX_CHECK_TARGET(::impel::ptx::detail::sm >= (oldest), instruction " needs sm_" #oldest " or later")

// For instructions that only the targets with a suffix have.
#define IMPEL_PTX_NEEDS_FAMILY_90(instruction)               \
  IMPEL_PTX_CHECK_TARGET(::impel::ptx::detail::family >= 90, \
                         instruction " needs sm_90a or a later a or f target")
#define IMPEL_PTX_NEEDS_FAMILY_100(instruction)                                                     \
  IMPEL_PTX_CHECK_TARGET(::impel::ptx::detail::family >= 100 && ::impel::ptx::detail::family < 120, \
                         instruction " needs sm_100f, sm_110f or a target in their families")
