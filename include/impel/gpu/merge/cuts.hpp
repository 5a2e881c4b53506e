// Finds the cuts between the tiles of a large merge, in a launch of their own.
#pragma once

#include <impel/core/merging.hpp>

namespace impel::gpu {

/// `first_where` that tries multiples of `stride` first. Cuts that lie `stride` apart then probe the same few
/// items of both runs, which stay in the cache.
struct search_by_strides {
  int stride;

  template <class Holds>
  IMPEL_DEVICE int64_t operator()(int64_t low, int64_t high, Holds holds) const {
    const int64_t above =
        stride * detail::first_where(detail::ceil_div(low, stride), detail::ceil_div(high, stride),
                                     [&](int64_t i) { return holds(i * stride); });
    return detail::first_where(detail::most(above - stride + 1, low), detail::least(above, high), holds);
  }
};

/// For the map engine: writes the cut before each tile.
template <class Job>
struct write_cut {
  Job job;
  int tile_size;
  detail::merge_cut<int64_t>* cuts;

  IMPEL_DEVICE void operator()(int64_t tile) const {
    cuts[tile] =
        job.path().after(detail::least(tile * tile_size, job.sizes.taken()), search_by_strides{tile_size});
  }
};

}  // namespace impel::gpu
