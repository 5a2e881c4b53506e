// One function for each PTX instruction, in `impel::ptx`. See docs/ptx.md. Empty without a CUDA compiler.
#pragma once

#ifdef __CUDACC__
#include <impel/ptx/bits.hpp>
#include <impel/ptx/cache.hpp>
#include <impel/ptx/cluster.hpp>
#include <impel/ptx/cp_async.hpp>
#include <impel/ptx/cp_async_bulk.hpp>
#include <impel/ptx/cp_async_bulk_tensor.hpp>
#include <impel/ptx/elect.hpp>
#include <impel/ptx/fence.hpp>
#include <impel/ptx/ld_st.hpp>
#include <impel/ptx/match.hpp>
#include <impel/ptx/mbarrier.hpp>
#include <impel/ptx/redux.hpp>
#include <impel/ptx/setmaxnreg.hpp>
#include <impel/ptx/shfl.hpp>
#include <impel/ptx/sreg.hpp>
#include <impel/ptx/st_async.hpp>
#include <impel/ptx/tags.hpp>
#endif
