// Finds memory for a look-back.
#pragma once

#include <impel/gpu/chain/look_back.hpp>
#include <impel/gpu/runtime/call.hpp>

namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE {

/// It comes with `bytes` of other scratch memory.
template <class T>
std::pair<look_back<T>, char*> reserve_look_back(call& on, int64_t tiles, size_t bytes = 0) {
  if (tiles <= 1) return {{}, bytes > 0 ? on.reserve(0, bytes).bytes : nullptr};
  const marked_scratch room = on.reserve_marked(look_back<T>::slots_for(tiles), bytes);
  return {look_back<T>::in(room.slots, tiles, room.mark), room.bytes};
}

}  // namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE
