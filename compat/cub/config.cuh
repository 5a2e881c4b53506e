// CUB's configuration macros.
#pragma once

#include <cub/util_arch.cuh>
#include <cub/util_cpp_dialect.cuh>
#include <cub/util_macro.cuh>
#include <cub/version.cuh>

// Device-wide calls cannot be made from kernels, so CUB_RDC_ENABLED is never defined.
#ifndef CUB_RUNTIME_FUNCTION
#ifdef __CUDACC__
#define CUB_RUNTIME_FUNCTION __host__
#else
#define CUB_RUNTIME_FUNCTION
#endif
#endif
