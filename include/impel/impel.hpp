// All of Impel that this compiler can build.
#pragma once

#include <impel/find.hpp>
#include <impel/iterator.hpp>
#include <impel/map.hpp>
#include <impel/memory.hpp>
#include <impel/reduce.hpp>
#include <impel/scan.hpp>
#include <impel/select.hpp>
#include <impel/sort.hpp>
#include <impel/vector.hpp>

#if IMPEL_COMPILES_KERNELS
#include <impel/block.hpp>
#include <impel/warp.hpp>
#endif

#ifdef __CUDACC__
#include <impel/ptx.hpp>
#endif
