// Blocks combine their results in the same launch: the last to arrive folds them all, in a fixed order.
#pragma once

#include <impel/block/reduce.hpp>
#include <impel/gpu/tuning.hpp>

namespace impel::gpu {

template <class T>
struct meeting {
  T* results;        ///< room for one value a block
  uint32_t* ticket;  ///< zero before and after

  struct shared {
    detail::slots<T, tuning::warps> totals;
    bool last;
  };

  /// Thread 0 of block `index` of `count` brings `value`. In one block it returns true, with the fold of all.
  template <class Op>
  IMPEL_DEVICE bool join(shared& storage, Op& op, T& value, int index, int count) const {
    const int thread = simt::thread_index();
    if (count == 1) return thread == 0;
    if (thread == 0) {
      results[index] = value;
      storage.last = simt::arrives_last(ticket, count);
    }
    simt::sync_block();
    if (!storage.last) return false;

    // Neighbouring threads read neighbouring results, where the order is free.
    constexpr bool striped = detail::commutative<lib::remove_const_t<Op>, T>;
    const int each = detail::ceil_div(count, tuning::threads);
    const int first = striped ? thread : thread * each;
    const int end = striped ? count : detail::least(first + each, count);
    const int step = striped ? tuning::threads : 1;
    if (first < end) value = results[first];
    IMPEL_UNROLL_BY((sizeof(T) <= 16 ? 4 : 1))
    for (int i = first + step; i < end; i += step) value = simt::combine(op, value, results[i]);
    const int threads = striped ? count : detail::ceil_div(count, each);
    value = detail::fold_threads<tuning::threads, false>(&storage.totals[0], op, value, threads);
    return thread == 0;
  }
};

}  // namespace impel::gpu
