// Where segments are few, every block looks at them all, and so all choose the same route.
#pragma once

#include <impel/simt/machine.hpp>

namespace impel::gpu {

/// Whether the items of any segment pass a `test`. A block of `Threads` calls, and it holds a barrier.
template <int Threads, class Segments, class Test>
IMPEL_DEVICE bool any_segment(const Segments& segments, Test test) {
  const auto count = static_cast<int>(segments.count);
  bool found = false;
  IMPEL_NO_UNROLL
  for (int first = simt::thread_index(); first < count; first += 4 * Threads) {
    IMPEL_UNROLL
    for (int i = 0; i < 4; ++i) found |= test(segments[detail::least(first + i * Threads, count - 1)]);
  }
  return simt::sync_block_any(found);
}

}  // namespace impel::gpu
