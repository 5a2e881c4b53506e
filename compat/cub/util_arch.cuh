// Facts about the architecture that is being compiled for.
#pragma once

#include <cub/util_namespace.cuh>

#ifndef CUB_PTX_ARCH
#ifdef __CUDA_ARCH__
#define CUB_PTX_ARCH __CUDA_ARCH__
#else
#define CUB_PTX_ARCH 0
#endif
#endif

#ifndef CUB_MAX_DEVICES
#define CUB_MAX_DEVICES (128)
#endif

#define CUB_LOG_WARP_THREADS(arch) (5)
#define CUB_WARP_THREADS(arch) (32)
#define CUB_PTX_LOG_WARP_THREADS (5)
#define CUB_PTX_WARP_THREADS (32)

#define CUB_LOG_SMEM_BANKS(arch) (5)
#define CUB_SMEM_BANKS(arch) (32)
#define CUB_PTX_LOG_SMEM_BANKS (5)
#define CUB_PTX_SMEM_BANKS (32)

#ifndef CUB_SUBSCRIPTION_FACTOR
#define CUB_SUBSCRIPTION_FACTOR(arch) (5)
#endif
#define CUB_PTX_SUBSCRIPTION_FACTOR CUB_SUBSCRIPTION_FACTOR(0)

#ifndef CUB_PREFER_CONFLICT_OVER_PADDING
#define CUB_PREFER_CONFLICT_OVER_PADDING(arch) (1)
#endif
#define CUB_PTX_PREFER_CONFLICT_OVER_PADDING CUB_PREFER_CONFLICT_OVER_PADDING(0)

CUB_NAMESPACE_BEGIN
namespace detail {

// CUB's own documentation uses these in its examples.
inline constexpr int warp_threads = 32;
inline constexpr int log2_warp_threads = 5;
inline constexpr int smem_banks = 32;
inline constexpr int max_smem_per_block = 48 * 1024;

}  // namespace detail
CUB_NAMESPACE_END
