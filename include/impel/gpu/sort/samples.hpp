// Where a sort takes its samples, and where it keeps the splitters from them.
#pragma once

#include <impel/simt/machine.hpp>

namespace impel::gpu {

/// One index from each of `samples` equal stretches of `size` items.
struct sample_places {
  double step;  ///< a 65,536th of a stretch
  uint32_t seed;

  IMPEL_HOST_DEVICE sample_places(int64_t size, int samples, uint32_t given)
      : step(static_cast<double>(size) / (samples << 16)), seed(given * 0x2545'f491u) {}

  IMPEL_HOST_DEVICE int64_t operator[](int sample) const {
    uint32_t mixed = (sample + seed) * 0x9e37'79b1u;
    mixed = (mixed ^ mixed >> 15) * 0x85eb'ca6bu;
    return static_cast<int64_t>((sample << 16 | mixed >> 16) * step);
  }
};

/// A place that no input can foresee, in this thread's one of `count` equal stretches of a list on chip.
/// `count` is a power of two.
IMPEL_DEVICE int random_place(int size, int count) {
  const int thread = simt::thread_index(), shift = simt::highest_bit(count);
  const int begin = thread * size >> shift, end = (thread + 1) * size >> shift;
  return begin +
         static_cast<int>(simt::high_product((simt::noise() + thread * thread) * 0x9e37'79b1u, end - begin));
}

/// The node of the splitter with which a bucket begins, in a tree whose node `i` has the children `2i` and
/// `2i + 1`. The number of `buckets` is a power of two, and the first has no splitter.
IMPEL_DEVICE int splitter_node(int buckets, int bucket) {
  return (buckets + bucket) >> (simt::lowest_bit(bucket) + 1);
}

}  // namespace impel::gpu
