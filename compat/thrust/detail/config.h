// Names the systems of this build, and opens the `thrust` namespace.
#pragma once

#include <impel/core/systems.hpp>

#if IMPEL_HOST_SYSTEM == IMPEL_SYSTEM_CPP
#define IMPEL_THRUST_HOST cpp
#elif IMPEL_HOST_SYSTEM == IMPEL_SYSTEM_OMP
#define IMPEL_THRUST_HOST omp
#else
#define IMPEL_THRUST_HOST tbb
#endif

#if IMPEL_DEVICE_SYSTEM == IMPEL_SYSTEM_CUDA
#define IMPEL_THRUST_DEVICE cuda
#define IMPEL_THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CUDA
#elif IMPEL_DEVICE_SYSTEM == IMPEL_SYSTEM_OMP
#define IMPEL_THRUST_DEVICE omp
#define IMPEL_THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_OMP
#elif IMPEL_DEVICE_SYSTEM == IMPEL_SYSTEM_TBB
#define IMPEL_THRUST_DEVICE tbb
#define IMPEL_THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_TBB
#else
#define IMPEL_THRUST_DEVICE cpp
#define IMPEL_THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CPP
#endif

#ifndef THRUST_HOST_SYSTEM
#define THRUST_HOST_SYSTEM IMPEL_HOST_SYSTEM
#endif
#ifndef THRUST_DEVICE_SYSTEM
#define THRUST_DEVICE_SYSTEM IMPEL_THRUST_DEVICE_SYSTEM
#endif

#if THRUST_HOST_SYSTEM != IMPEL_HOST_SYSTEM || THRUST_DEVICE_SYSTEM != IMPEL_THRUST_DEVICE_SYSTEM
#error \
    "Thrust's systems are not Impel's: define THRUST_*_SYSTEM before any header of either, or give both the same"
#endif

#if (defined(THRUST_NS_PREFIX) || defined(THRUST_NS_POSTFIX)) && !defined(THRUST_NS_QUALIFIER)
#error "Define THRUST_NS_QUALIFIER too: it names the namespace that THRUST_NS_PREFIX opens"
#endif

#if defined(THRUST_CUB_WRAPPED_NAMESPACE) && !defined(THRUST_WRAPPED_NAMESPACE)
#define THRUST_WRAPPED_NAMESPACE THRUST_CUB_WRAPPED_NAMESPACE
#endif

#ifdef THRUST_WRAPPED_NAMESPACE
#define THRUST_NS_PREFIX namespace THRUST_WRAPPED_NAMESPACE {
#define THRUST_NS_POSTFIX }
#define THRUST_NS_QUALIFIER ::THRUST_WRAPPED_NAMESPACE::thrust
#endif

#ifndef THRUST_NS_PREFIX
#define THRUST_NS_PREFIX
#endif
#ifndef THRUST_NS_POSTFIX
#define THRUST_NS_POSTFIX
#endif
#ifndef THRUST_NS_QUALIFIER
#define THRUST_NS_QUALIFIER ::thrust
#endif

// The inline namespace keeps these symbols apart from CCCL's, and from those of other builds.
#define IMPEL_THRUST_BEGIN \
  THRUST_NS_PREFIX         \
  namespace thrust {       \
  inline namespace IMPEL_JOIN(impel, _, thrust_, IMPEL_BUILD_NAMESPACE) {
#define IMPEL_THRUST_END \
  }                      \
  }                      \
  THRUST_NS_POSTFIX

#define THRUST_NAMESPACE_BEGIN IMPEL_THRUST_BEGIN
#define THRUST_NAMESPACE_END IMPEL_THRUST_END

/// Goes before a function, or a template with `auto` parameters, that may work on only one side.
#define IMPEL_ANYWHERE \
  IMPEL_CALLS_ANYWHERE \
  IMPEL_HOST_DEVICE

/// Declares an object that kernels can name too.
#if IMPEL_DEVICE_PASS
#define IMPEL_THRUST_CONSTANT [[maybe_unused]] __device__ constexpr
#else
#define IMPEL_THRUST_CONSTANT inline constexpr
#endif

IMPEL_THRUST_BEGIN

/// In place of a template argument: the one that the class would choose.
struct use_default {};

IMPEL_THRUST_END

#include <thrust/version.h>
