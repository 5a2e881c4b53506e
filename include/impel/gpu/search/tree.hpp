// The first steps of a binary search, in shared memory.
#pragma once

#include <impel/core/segments.hpp>
#include <impel/simt/machine.hpp>

namespace impel::gpu {

/// A tree holds every 2^`shift`-th of `size` sorted items.
struct tree_shape {
  int64_t size;
  int shift;
  int depth;

  /// The finest with at most `most_depth` levels whose shift is a multiple of `step`.
  IMPEL_HOST_DEVICE static tree_shape over(int64_t size, int most_depth, int step = 1) {
    int shift = 0;
    while ((size - 1) >> shift >> most_depth > 0) shift += step;
    return {size, shift, detail::least(detail::ceil_log2((size >> shift) + 1), most_depth)};
  }

  IMPEL_HOST_DEVICE int entries() const {
    return static_cast<int>(detail::least(size >> shift, (1 << depth) - 1));
  }

  /// Where a search must go on, after so many entries.
  IMPEL_DEVICE detail::span after(int passed) const {
    return {int64_t{passed} << shift, passed == entries() ? size : (int64_t{passed + 1} << shift) - 1};
  }
};

/// Node `i` has the children `2i` and `2i + 1`. In sorted order, each level's probes would share a bank.
template <class T, int Bytes>
struct search_tree {
  static constexpr int most_depth = detail::ceil_log2(detail::floor_pow2(Bytes / sizeof(T)));

  detail::slots<T, 1 << most_depth> nodes;

  /// A block calls, and then needs a barrier. Spare nodes repeat the last entry.
  template <int Threads, class Items>
  IMPEL_DEVICE void plant(const Items& items, tree_shape shape) {
    IMPEL_UNROLL_BY(4)
    for (int rank = simt::thread_index() + 1; rank < 1 << shape.depth; rank += Threads) {
      nodes[((1 << shape.depth) + rank) >> (simt::lowest_bit(rank) + 1)] =
          detail::read(items, (int64_t{detail::least(rank, shape.entries())} << shape.shift) - 1);
    }
  }

  /// The number of entries for which `precedes` holds.
  template <class Precedes>
  IMPEL_DEVICE int passed(tree_shape shape, Precedes precedes) const {
    int node = 1;
    IMPEL_NO_UNROLL
    for (int level = 0; level < shape.depth; ++level) node += node + precedes(nodes[node]);
    return detail::least(node - (1 << shape.depth), shape.entries());
  }
};

}  // namespace impel::gpu
