// Calls every variant of every wrapper, on each architecture that has it. The kernels are assembled, never
// run.
//
// COMMON_ONLY leaves out the calls that the toolkit's `cuda::ptx` lacks, and PEER sends the rest there.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#ifdef PEER
#include <cuda/ptx>
using namespace cuda::ptx;
namespace lib = cuda::std;
#else
#include <impel/ptx.hpp>
using namespace impel::ptx;
namespace lib = impel::lib;
#endif

#ifndef SM
#define SM (__CUDA_ARCH__ / 10)
#endif
#define FAMILY (__CUDA_ARCH_FAMILY_SPECIFIC__ / 10)

using u32 = unsigned;
using i64 = lib::int64_t;
using u64 = lib::uint64_t;

/// Operands that the compiler cannot see through.
struct operands {
  u64* barrier;
  void* shared;
  void* global;
  u64 wide;
  u32 word;
  unsigned short blocks;
  volatile u64* results;

  __device__ void keep(u64 result) const { *results = result; }
};

template <class Visit, class... Values>
__device__ void each(Visit visit, Values... values) {
  (visit(values), ...);
}

template <class Visit>
__device__ void each_scope(Visit visit) {
  each(visit, scope_cta, scope_gpu, scope_sys);
#if SM >= 90
  visit(scope_cluster);
#endif
}

/// Visits the operations on a cluster's shared memory, each with a value of the item type.
template <class Visit>
__device__ void each_cluster_reduction(Visit visit) {
  each([&](auto op) { visit(op, 0), visit(op, 0U); }, op_add, op_min, op_max, op_and_op, op_or_op, op_xor_op);
  each([&](auto op) { visit(op, 0U); }, op_inc, op_dec);
  visit(op_add, u64{});
}

template <int Bytes>
struct alignas(Bytes) item {
  char bytes[Bytes];
};

#if SM >= 80
__device__ void mbarriers(const operands& in) {
  mbarrier_init(in.barrier, in.word);
  in.keep(mbarrier_arrive_no_complete(in.barrier, in.word));
  in.keep(mbarrier_test_wait(in.barrier, mbarrier_arrive(in.barrier)));
  in.keep(mbarrier_test_wait_parity(in.barrier, in.word));
  cp_async_mbarrier_arrive(in.barrier);
  cp_async_mbarrier_arrive_noinc(in.barrier);
#ifndef COMMON_ONLY
  in.keep(mbarrier_arrive_drop(in.barrier));
  in.keep(mbarrier_pending_count(mbarrier_arrive_drop_no_complete(in.barrier, in.word)));
  mbarrier_inval(in.barrier);
#endif
}
#endif

#if SM >= 90
template <class Scope>
__device__ void scoped_mbarriers(const operands& in, Scope scope) {
  const auto waits = [&](auto... tags) {
    in.keep(mbarrier_test_wait(tags..., in.barrier, in.wide));
    in.keep(mbarrier_test_wait_parity(tags..., in.barrier, in.word));
    in.keep(mbarrier_try_wait(tags..., in.barrier, in.wide));
    in.keep(mbarrier_try_wait(tags..., in.barrier, in.wide, in.word));
    in.keep(mbarrier_try_wait_parity(tags..., in.barrier, in.word));
    in.keep(mbarrier_try_wait_parity(tags..., in.barrier, in.word, in.word));
  };
  waits();
  waits(sem_acquire, scope);
  waits(sem_relaxed, scope);

  const auto in_space = [&](auto space) {
    const auto arrivals = [&](auto sem) {
      mbarrier_arrive(sem, scope, space, in.barrier);
      mbarrier_arrive(sem, scope, space, in.barrier, in.word);
      mbarrier_arrive_expect_tx(sem, scope, space, in.barrier, in.word);
#ifndef COMMON_ONLY
      mbarrier_arrive_drop(sem, scope, space, in.barrier, in.word);
      mbarrier_arrive_drop_expect_tx(sem, scope, space, in.barrier, in.word);
#endif
    };
    each(arrivals, sem_release, sem_relaxed);
    mbarrier_expect_tx(sem_relaxed, scope, space, in.barrier, in.word);
#ifndef COMMON_ONLY
    mbarrier_complete_tx(sem_relaxed, scope, space, in.barrier, in.word);
#endif
  };
  in_space(space_shared);
#ifdef COMMON_ONLY
  if constexpr (Scope::value == dot_scope::cluster)
#endif
    in_space(space_cluster);
}

__device__ void cluster_mbarriers(const operands& in) {
  in.keep(mbarrier_arrive(in.barrier, in.word));
#ifndef COMMON_ONLY
  in.keep(mbarrier_arrive_drop(in.barrier, in.word));
#endif
  scoped_mbarriers(in, scope_cta);
  scoped_mbarriers(in, scope_cluster);
}

__device__ void bulk_copies(const operands& in) {
  cp_async_bulk(space_shared, space_global, in.shared, in.global, in.word, in.barrier);
  cp_async_bulk(space_cluster, space_global, in.shared, in.global, in.word, in.barrier);
  cp_async_bulk(space_cluster, space_shared, in.shared, in.shared, in.word, in.barrier);
  cp_async_bulk(space_global, space_shared, in.global, in.shared, in.word);
#if FAMILY >= 90
  cp_async_bulk(space_cluster, space_global, in.shared, in.global, in.word, in.barrier, in.blocks);
#endif
#if SM >= 100
  cp_async_bulk_cp_mask(space_global, space_shared, in.global, in.shared, in.word, in.blocks);
#endif
#ifndef COMMON_ONLY
  cp_async_bulk_prefetch(in.global, in.word);
  cp_async_bulk_prefetch(in.global, in.word, in.wide);
  prefetch_tensormap(in.global);
#endif
  cp_async_bulk_commit_group();
  cp_async_bulk_wait_group_read(n32_t<1>{});
  cp_async_bulk_wait_group(n32_t<0>{});
}

__device__ void bulk_reductions(const operands& in) {
  const auto in_cluster = [&]<class T>(auto op, T) {
    T* const items = static_cast<T*>(in.shared);
    cp_reduce_async_bulk(space_cluster, space_shared, op, items, items, in.word, in.barrier);
  };
  each_cluster_reduction(in_cluster);
  in_cluster(op_add, i64{});

  const auto in_global = [&]<class T>(auto op, T) {
    cp_reduce_async_bulk(space_global, space_shared, op, static_cast<T*>(in.global),
                         static_cast<T*>(in.shared), in.word);
  };
  each_cluster_reduction(in_global);
  each([&](auto op) { in_global(op, u64{}), in_global(op, i64{}); }, op_add, op_min, op_max, op_and_op,
       op_or_op, op_xor_op);
  each([&](auto op) { in_global(op, __half{}), in_global(op, __nv_bfloat16{}); }, op_add, op_min, op_max);
  each([&](auto value) { in_global(op_add, value); }, 0.F, 0.);
}

template <int Rank>
__device__ void tensor_copies_of_rank(const operands& in) {
  const int at[Rank] = {static_cast<int>(in.word)};
  const auto loads = [&](auto... group) {
    cp_async_bulk_tensor(space_shared, space_global, group..., in.shared, in.global, at, in.barrier);
#ifdef COMMON_ONLY
    if constexpr (sizeof...(group) == 0)
#endif
      cp_async_bulk_tensor(space_cluster, space_global, group..., in.shared, in.global, at, in.barrier);
#if FAMILY >= 90
    cp_async_bulk_tensor(space_cluster, space_global, group..., in.shared, in.global, at, in.barrier,
                         in.blocks);
#endif
  };
  loads();
#if FAMILY == 100
  each(loads, cta_group_1, cta_group_2);
#endif
  cp_async_bulk_tensor(space_global, space_shared, in.global, at, in.shared);
  each(
      [&](auto op) { cp_reduce_async_bulk_tensor(space_global, space_shared, op, in.global, at, in.shared); },
      op_add, op_min, op_max, op_inc, op_dec, op_and_op, op_or_op, op_xor_op);
}

__device__ void tensor_copies(const operands& in) {
  each([&](auto rank) { tensor_copies_of_rank<decltype(rank)::value>(in); }, n32_t<1>{}, n32_t<2>{},
       n32_t<3>{}, n32_t<4>{}, n32_t<5>{});
#if SM >= 100
  const int at[5] = {0, 1, 2, 3, 4};
  cp_async_bulk_tensor_tile_gather4(space_shared, space_global, in.shared, in.global, at, in.barrier);
#endif
#if FAMILY == 100
  const auto gathers = [&](auto... group) {
    cp_async_bulk_tensor_tile_gather4(space_shared, space_global, group..., in.shared, in.global, at,
                                      in.barrier);
#ifndef COMMON_ONLY
    cp_async_bulk_tensor_tile_gather4(space_cluster, space_global, group..., in.shared, in.global, at,
                                      in.barrier);
#endif
    cp_async_bulk_tensor_tile_gather4(space_cluster, space_global, group..., in.shared, in.global, at,
                                      in.barrier, in.blocks);
  };
  gathers();
  each(gathers, cta_group_1, cta_group_2);
  cp_async_bulk_tensor_tile_scatter4(space_global, space_shared, in.global, at, in.shared);
#endif
}

__device__ void clusters(const operands& in) {
  barrier_cluster_arrive();
  barrier_cluster_wait();
  each([](auto sem) { barrier_cluster_arrive(sem), barrier_cluster_wait(sem_acquire); }, sem_release,
       sem_relaxed);
  in.keep(getctarank(space_cluster, in.shared));
#ifndef COMMON_ONLY
  in.keep(elect_sync(in.word));
  in.keep(*mapa(space_cluster, in.barrier, in.word));
#endif

  const auto stores = [&]<class T>(T value) {
    const T pair[2] = {value, value};
    st_async(static_cast<T*>(in.shared), value, in.barrier);
    st_async(static_cast<T*>(in.shared), pair, in.barrier);
  };
  each(stores, in.word, in.wide);
  const u32 four[4] = {1, 2, 3, in.word};
  st_async(static_cast<u32*>(in.shared), four, in.barrier);
  each_cluster_reduction(
      [&]<class T>(auto op, T value) { red_async(op, static_cast<T*>(in.shared), value, in.barrier); });
  red_async(op_add, static_cast<i64*>(in.shared), i64{1}, static_cast<i64*>(in.shared));
}
#endif

__device__ void fences([[maybe_unused]] const operands& in) {
  each_scope([](auto scope) { fence(sem_sc, scope), fence(sem_acq_rel, scope); });
  fence_proxy_alias();
#if SM >= 90
  each_scope([&](auto scope) {
    fence(sem_acquire, scope);
    fence(sem_release, scope);
    fence_proxy_tensormap_generic(sem_release, scope);
    fence_proxy_tensormap_generic(sem_acquire, scope, in.global, n32_t<128>{});
  });
  fence_mbarrier_init(sem_release, scope_cluster);
  fence_sync_restrict(sem_acquire, space_cluster, scope_cluster);
  fence_sync_restrict(sem_release, space_shared, scope_cluster);
  fence_proxy_async();
  each([](auto space) { fence_proxy_async(space); }, space_global, space_shared, space_cluster);
  fence_proxy_async_generic_sync_restrict(sem_acquire, space_cluster, scope_cluster);
  fence_proxy_async_generic_sync_restrict(sem_release, space_shared, scope_cluster);
#endif
}

#define EACH_PRIORITY(X) X() X(_L1_evict_first) X(_L1_evict_last) X(_L1_no_allocate)
#define PLAIN_ACCESSES(priority)                                            \
  st##priority(space_global, pointer, ld##priority(space_global, pointer)); \
  st(space_global, pointer, ld_nc##priority(space_global, pointer));
#define HINTED_ACCESSES(priority)                                                                      \
  st##priority##_L2_cache_hint(space_global, pointer,                                                  \
                               ld##priority##_L2_cache_hint(space_global, pointer, in.wide), in.wide); \
  st(space_global, pointer, ld_nc##priority##_L2_cache_hint(space_global, pointer, in.wide));
#define PREFETCHING_ACCESSES(priority)                                                             \
  st(space_global, pointer, ld##priority##_L2_256B(space_global, pointer));                        \
  st(space_global, pointer, ld_nc##priority##_L2_256B(space_global, pointer));                     \
  st(space_global, pointer, ld##priority##_L2_cache_hint_L2_256B(space_global, pointer, in.wide)); \
  st(space_global, pointer, ld_nc##priority##_L2_cache_hint_L2_256B(space_global, pointer, in.wide));

template <int Bytes>
__device__ void accesses_of_size(const operands& in) {
  auto* const pointer = static_cast<item<Bytes>*>(in.global);
  EACH_PRIORITY(PLAIN_ACCESSES)
#if SM >= 80
  EACH_PRIORITY(HINTED_ACCESSES)
  EACH_PRIORITY(PREFETCHING_ACCESSES)
#endif
#ifndef COMMON_ONLY
  if constexpr (Bytes <= 8) {
    each_scope([&](auto scope) {
      st(sem_release, scope, space_global, pointer, ld(sem_acquire, scope, space_global, pointer));
      st(sem_relaxed, scope, space_global, pointer, ld(sem_relaxed, scope, space_global, pointer));
    });
  }
#endif
}

__device__ void accesses(const operands& in) {
  each([&](auto bytes) { accesses_of_size<decltype(bytes)::value>(in); }, n32_t<1>{}, n32_t<2>{}, n32_t<4>{},
       n32_t<8>{}, n32_t<16>{});
#if SM >= 100 && !defined(COMMON_ONLY)
  accesses_of_size<32>(in);
#endif
}

__device__ void bits(const operands& in) {
  const u32 word = in.word;
  in.keep(prmt(word, word, word) + prmt_f4e(word, word, word) + prmt_b4e(word, word, word) +
          prmt_rc8(word, word, word) + prmt_ecl(word, word, word) + prmt_ecr(word, word, word) +
          prmt_rc16(word, word, word));
  each([&](auto value) { in.keep(bfind(value) + bfind_shiftamt(value)); }, word, static_cast<int>(word),
       in.wide, static_cast<i64>(in.wide));
  in.keep(bmsk_clamp(word, word) + bmsk_wrap(word, word));
}

__device__ void shuffles(const operands& in) {
  const auto modes = [&](auto&... in_range) {
    in.keep(shfl_sync_idx(in.word, in_range..., 1, 31, ~0U) + shfl_sync_up(in.word, in_range..., 1, 0, ~0U) +
            shfl_sync_down(in.word, in_range..., 1, 31, ~0U) +
            shfl_sync_bfly(in.word, in_range..., 1, 31, ~0U));
  };
  bool in_range = false;
  modes();
  modes(in_range);
}

#define XYZ(name) (get_sreg_##name##_x() + get_sreg_##name##_y() + get_sreg_##name##_z())

__device__ void special_registers(const operands& in) {
  in.keep(XYZ(tid) + XYZ(ntid) + XYZ(ctaid) + XYZ(nctaid) + get_sreg_gridid() +
          get_sreg_current_graph_exec());
  in.keep(get_sreg_laneid() + get_sreg_warpid() + get_sreg_nwarpid() + get_sreg_smid() + get_sreg_nsmid());
  in.keep(get_sreg_lanemask_eq() + get_sreg_lanemask_le() + get_sreg_lanemask_lt() + get_sreg_lanemask_ge() +
          get_sreg_lanemask_gt());
  in.keep(get_sreg_clock() + get_sreg_clock_hi() + get_sreg_clock64());
  in.keep(get_sreg_globaltimer() + get_sreg_globaltimer_lo() + get_sreg_globaltimer_hi());
  in.keep(get_sreg_total_smem_size() + get_sreg_dynamic_smem_size());
#if SM >= 90
  in.keep(XYZ(clusterid) + XYZ(nclusterid) + XYZ(cluster_ctaid) + XYZ(cluster_nctaid));
  in.keep(get_sreg_cluster_ctarank() + get_sreg_cluster_nctarank() + get_sreg_is_explicit_cluster() +
          get_sreg_aggr_smem_size());
#endif
}

#ifndef COMMON_ONLY
__device__ void warps(const operands& in) {
  each([&](auto value) { in.keep(match_any_sync(value, ~0U) + match_all_sync(value, ~0U)); }, in.word,
       in.wide);
#if SM >= 80
  each(
      [&](auto op) {
        in.keep(redux_sync(op, in.word, ~0U) + redux_sync(op, static_cast<int>(in.word), ~0U));
      },
      op_add, op_min, op_max, op_and_op, op_or_op, op_xor_op);
#endif
#if FAMILY == 100
  const float value = __uint_as_float(in.word);
  const auto floats = [&](auto op) {
    in.keep(__float_as_uint(redux_sync(op, value, ~0U) + redux_sync_abs(op, value, ~0U) +
                            redux_sync_NaN(op, value, ~0U) + redux_sync_abs_NaN(op, value, ~0U)));
  };
  each(floats, op_min, op_max);
#endif
}

__device__ void caches(const operands& in) {
  prefetch_L1(in.global);
  prefetch_L2(in.global);
#if SM >= 80
  prefetch_L2_evict_last(in.global);
  prefetch_L2_evict_normal(in.global);
  discard_L2(in.global);
  in.keep(createpolicy_fractional_L2_evict_first() + createpolicy_fractional_L2_evict_normal() +
          createpolicy_fractional_L2_evict_last(0.5F) +
          createpolicy_fractional_L2_evict_unchanged(__uint_as_float(in.word)));

  const auto copies = [&](auto bytes) {
    cp_async_ca(in.shared, in.global, bytes);
    cp_async_ca(in.shared, in.global, bytes, in.word);
  };
  each(copies, n32_t<4>{}, n32_t<8>{}, n32_t<16>{});
  cp_async_cg(in.shared, in.global);
  cp_async_cg(in.shared, in.global, in.word);
  cp_async_commit_group();
  cp_async_wait_group(n32_t<1>{});
  cp_async_wait_all();
#endif
}
#endif

__global__ void every_variant(operands in) {
  fences(in), accesses(in), bits(in), shuffles(in), special_registers(in);
#if SM >= 80
  mbarriers(in);
#endif
#if SM >= 90
  cluster_mbarriers(in), bulk_copies(in), bulk_reductions(in), tensor_copies(in), clusters(in);
#endif
#ifndef COMMON_ONLY
  warps(in), caches(in);
#endif
}

#ifndef COMMON_ONLY
__global__ void __launch_bounds__(256, 1) register_limits() {
#if FAMILY >= 90
  if (threadIdx.x < 128) {
    setmaxnreg_dec(n32_t<24>{});
  } else {
    setmaxnreg_inc(n32_t<256>{});
  }
#endif
}

// A template that is never used may call anything, whatever the architecture.
template <class T>
__global__ void never_used(u64* barrier) {
  fence_proxy_async();
  setmaxnreg_inc(n32_t<256>{});
  *barrier = mbarrier_try_wait_parity(sem_relaxed, scope_cluster, barrier, 0);
}
#endif
