// How a kernel tells the host that it was given bad segments.
#pragma once

#include <impel/core/std.hpp>

namespace impel::gpu {

struct fault_flag {
  uint64_t* word = nullptr;  ///< in host memory that the device can write
  uint64_t mark = 0;

  IMPEL_DEVICE void raise() const { *word = mark; }
};

}  // namespace impel::gpu
