// Where work runs in this build, and the inline namespaces that keep differently built code apart.
#pragma once

#include <impel/core/config.hpp>

#define IMPEL_SYSTEM_CPP 1
#define IMPEL_SYSTEM_OMP 2
#define IMPEL_SYSTEM_TBB 3
#define IMPEL_SYSTEM_CUDA 4

// With the compat layer on the include path, Thrust's macros choose too, whichever header comes first.
#if __has_include(<impel_compat_systems.h>)
#include <impel_compat_systems.h>
#endif

#ifndef IMPEL_HOST_SYSTEM
#define IMPEL_HOST_SYSTEM IMPEL_SYSTEM_CPP
#endif

#if defined(__CUDACC__) || defined(IMPEL_EMULATOR) || defined(IMPEL_JIT)
#define IMPEL_COMPILES_KERNELS 1
#else
#define IMPEL_COMPILES_KERNELS 0
#endif

#ifndef IMPEL_DEVICE_SYSTEM
#if IMPEL_COMPILES_KERNELS
#define IMPEL_DEVICE_SYSTEM IMPEL_SYSTEM_CUDA
#else
#define IMPEL_DEVICE_SYSTEM IMPEL_HOST_SYSTEM
#endif
#endif

#if IMPEL_HOST_SYSTEM < IMPEL_SYSTEM_CPP || IMPEL_HOST_SYSTEM > IMPEL_SYSTEM_TBB
#error "IMPEL_HOST_SYSTEM must be IMPEL_SYSTEM_CPP, IMPEL_SYSTEM_OMP or IMPEL_SYSTEM_TBB"
#endif
#if IMPEL_DEVICE_SYSTEM < IMPEL_SYSTEM_CPP || IMPEL_DEVICE_SYSTEM > IMPEL_SYSTEM_CUDA
#error "IMPEL_DEVICE_SYSTEM must be IMPEL_SYSTEM_CUDA, IMPEL_SYSTEM_CPP, IMPEL_SYSTEM_OMP or IMPEL_SYSTEM_TBB"
#endif

#define IMPEL_DEVICE_IS_CUDA (IMPEL_DEVICE_SYSTEM == IMPEL_SYSTEM_CUDA)
// Otherwise a plain C++ file of a CUDA build still has the containers and the host's policies.
#define IMPEL_HAS_GPU_ENGINES (IMPEL_DEVICE_IS_CUDA && IMPEL_COMPILES_KERNELS)

#if (IMPEL_COMPILES_KERNELS || IMPEL_DEVICE_IS_CUDA) && !defined(__CUDACC_RTC__)
#define IMPEL_HAS_CUDA_RUNTIME 1
#else
#define IMPEL_HAS_CUDA_RUNTIME 0
#endif

#if defined(IMPEL_FORCE_32_BIT_OFFSET_TYPE) && defined(IMPEL_FORCE_64_BIT_OFFSET_TYPE)
#error "Define only one of IMPEL_FORCE_32_BIT_OFFSET_TYPE and IMPEL_FORCE_64_BIT_OFFSET_TYPE"
#elif defined(IMPEL_FORCE_32_BIT_OFFSET_TYPE)
#define IMPEL_OFFSET_BITS 32
#elif defined(IMPEL_FORCE_64_BIT_OFFSET_TYPE)
#define IMPEL_OFFSET_BITS 64
#else
#define IMPEL_OFFSET_BITS 0  // chosen at run time
#endif

#ifdef __CUDA_ARCH_LIST__
#define IMPEL_ARCH_LIST __CUDA_ARCH_LIST__
#else
#define IMPEL_ARCH_LIST 0
#endif

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define IMPEL_STREAM_TAG _per_thread
#else
#define IMPEL_STREAM_TAG
#endif

// Pastes up to 32 tokens together.
#define IMPEL_JOIN(...) \
  IMPEL_JOIN_PADDED(__VA_ARGS__, , , , , , , , , , , , , , , , , , , , , , , , , , , , , )
#define IMPEL_JOIN_PADDED(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, A, \
                          B, C, D, E, F, ...)                                                              \
  a##b##c##d##e##f##g##h##i##j##k##l##m##n##o##p##q##r##s##t##u##v##w##x##y##z##A##B##C##D##E##F

// Holds containers, iterators and the pool: libraries that agree on the memory system can exchange them.
#if IMPEL_DEVICE_IS_CUDA
#define IMPEL_MEMORY_NAMESPACE \
  IMPEL_JOIN(v, IMPEL_VERSION_MAJOR, _, IMPEL_VERSION_MINOR, _, IMPEL_VERSION_PATCH, _cuda)
#else
#define IMPEL_MEMORY_NAMESPACE \
  IMPEL_JOIN(v, IMPEL_VERSION_MAJOR, _, IMPEL_VERSION_MINOR, _, IMPEL_VERSION_PATCH, _cpu)
#endif

// Holds kernels and everything that leads to a launch, so that the linker never swaps in another build's.
#define IMPEL_BUILD_NAMESPACE                                                                               \
  IMPEL_JOIN(IMPEL_MEMORY_NAMESPACE, _h, IMPEL_HOST_SYSTEM, _d, IMPEL_DEVICE_SYSTEM, _o, IMPEL_OFFSET_BITS, \
             IMPEL_STREAM_TAG, _sm, IMPEL_ARCH_LIST)

namespace impel {

/// What runs a call. `serial` is the calling thread; the others are the values of the system macros.
enum class back_end {
  serial,
  cpp = IMPEL_SYSTEM_CPP,
  omp = IMPEL_SYSTEM_OMP,
  tbb = IMPEL_SYSTEM_TBB,
  cuda = IMPEL_SYSTEM_CUDA
};

}  // namespace impel
