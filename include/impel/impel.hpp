// All of Impel that this compiler can build.
#pragma once

#include <impel/batched_copy.hpp>
#include <impel/find.hpp>
#include <impel/histogram.hpp>
#include <impel/iterator.hpp>
#include <impel/map.hpp>
#include <impel/memory.hpp>
#include <impel/merge.hpp>
#include <impel/random.hpp>
#include <impel/reduce.hpp>
#include <impel/scan.hpp>
#include <impel/select.hpp>
#include <impel/shuffle.hpp>
#include <impel/sort.hpp>
#include <impel/vector.hpp>

#if IMPEL_COMPILES_KERNELS
#include <impel/block.hpp>
#include <impel/warp.hpp>
#endif

#ifdef __CUDACC__
#include <impel/ptx.hpp>
#endif
