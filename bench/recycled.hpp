// Scratch memory that a warm-up run allocates and later runs find ready, like the peer's.
#pragma once

#include <algorithm>
#include <vector>

#include "measure.hpp"

namespace bench {

/// An allocator for Impel's and Thrust's policies, on one stream.
class recycled {
 public:
  using value_type = char;

  char* allocate(size_t bytes) {
    auto found =
        std::ranges::find_if(blocks_, [&](const block& each) { return !each.taken && each.bytes >= bytes; });
    if (found == blocks_.end())
      found = blocks_.insert(found, {device_bytes(std::max<size_t>(bytes, 1)), bytes, false});
    found->taken = true;
    return found->memory.get();
  }

  void deallocate(const char* memory, size_t) {
    for (block& each : blocks_) each.taken &= each.memory.get() != memory;
  }

 private:
  struct block {
    std::shared_ptr<char> memory;
    size_t bytes;
    bool taken;
  };
  std::vector<block> blocks_;
};

}  // namespace bench
