// All of Impel that this compiler can build.
#pragma once

#include <impel/memory.hpp>
#include <impel/reduce.hpp>
#include <impel/vector.hpp>

#if IMPEL_COMPILES_KERNELS
#include <impel/block.hpp>
#include <impel/warp.hpp>
#endif

#ifdef __CUDACC__
#include <impel/ptx.hpp>
#endif
