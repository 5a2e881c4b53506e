// Turns Thrust's configuration macros into Impel's. <impel/core/systems.hpp> includes it.
#pragma once

#define THRUST_HOST_SYSTEM_CPP 1
#define THRUST_HOST_SYSTEM_OMP 2
#define THRUST_HOST_SYSTEM_TBB 3

#define THRUST_DEVICE_SYSTEM_CUDA 1
#define THRUST_DEVICE_SYSTEM_OMP 2
#define THRUST_DEVICE_SYSTEM_TBB 3
#define THRUST_DEVICE_SYSTEM_CPP 4

// The host systems have the same numbers in both.
#if defined(THRUST_HOST_SYSTEM) && !defined(IMPEL_HOST_SYSTEM)
#define IMPEL_HOST_SYSTEM THRUST_HOST_SYSTEM
#endif

#if defined(IMPEL_DEVICE_SYSTEM)
#elif !defined(THRUST_DEVICE_SYSTEM)
// Thrust's default is CUDA under every compiler, so a plain C++ file may hand its device memory to CUDA.
#if __has_include(<cuda_runtime_api.h>) && __has_include(<cuda/std/tuple>)
#define IMPEL_DEVICE_SYSTEM IMPEL_SYSTEM_CUDA
#endif
#elif THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
#define IMPEL_DEVICE_SYSTEM IMPEL_SYSTEM_CUDA
#elif THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_OMP
#define IMPEL_DEVICE_SYSTEM IMPEL_SYSTEM_OMP
#elif THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_TBB
#define IMPEL_DEVICE_SYSTEM IMPEL_SYSTEM_TBB
#elif THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CPP
#define IMPEL_DEVICE_SYSTEM IMPEL_SYSTEM_CPP
#else
#error "THRUST_DEVICE_SYSTEM must be THRUST_DEVICE_SYSTEM_CUDA, _CPP, _OMP or _TBB"
#endif

#if defined(THRUST_FORCE_32_BIT_OFFSET_TYPE) && !defined(IMPEL_FORCE_32_BIT_OFFSET_TYPE)
#define IMPEL_FORCE_32_BIT_OFFSET_TYPE
#endif
#if defined(THRUST_FORCE_64_BIT_OFFSET_TYPE) && !defined(IMPEL_FORCE_64_BIT_OFFSET_TYPE)
#define IMPEL_FORCE_64_BIT_OFFSET_TYPE
#endif
