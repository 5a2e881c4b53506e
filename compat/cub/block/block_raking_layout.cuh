// cub::BlockRakingLayout: a place for each thread's value, laid out so that one warp can read them in runs.
#pragma once

#include <cub/util_type.cuh>

CUB_NAMESPACE_BEGIN

template <class T, int Threads>
struct BlockRakingLayout {
  static constexpr int SHARED_ELEMENTS = Threads;
  static constexpr int MAX_RAKING_THREADS = detail::native::least(Threads, 32);
  static constexpr int SEGMENT_LENGTH = detail::native::ceil_div(Threads, 32);
  static constexpr int RAKING_THREADS = detail::native::ceil_div(Threads, SEGMENT_LENGTH);
  static constexpr bool HAS_CONFLICTS = 32 % SEGMENT_LENGTH == 0;
  static constexpr int CONFLICT_DEGREE = HAS_CONFLICTS ? MAX_RAKING_THREADS * SEGMENT_LENGTH / 32 : 1;
  static constexpr bool USE_SEGMENT_PADDING = SEGMENT_LENGTH > 2 && SEGMENT_LENGTH % 2 == 0;
  static constexpr int GRID_ELEMENTS = RAKING_THREADS * (SEGMENT_LENGTH + USE_SEGMENT_PADDING);
  static constexpr int UNGUARDED = Threads % RAKING_THREADS == 0;

  struct TempStorage {
    alignas(detail::native::most(alignof(T), 16)) detail::native::slots<T, GRID_ELEMENTS> values;
  };

  IMPEL_DEVICE static T* PlacementPtr(TempStorage& storage, unsigned rank) {
    return RakingPtr(storage, rank / SEGMENT_LENGTH) + rank % SEGMENT_LENGTH;
  }
  IMPEL_DEVICE static T* RakingPtr(TempStorage& storage, unsigned rank) {
    return &storage.values[0] + rank * (SEGMENT_LENGTH + USE_SEGMENT_PADDING);
  }
};

CUB_NAMESPACE_END
