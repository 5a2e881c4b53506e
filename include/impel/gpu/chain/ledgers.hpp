// Finds memory for a look-back.
#pragma once

#include <impel/gpu/chain/look_back.hpp>
#include <impel/gpu/runtime/call.hpp>

namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE {

/// It comes with `bytes` of other scratch memory.
template <class T>
std::pair<look_back<T>, char*> reserve_look_back(call& on, int64_t tiles, size_t bytes = 0) {
  if (tiles <= 1) return {{}, bytes > 0 ? on.reserve(0, bytes).bytes : nullptr};
  constexpr int words = ledger<T>::words;
  const int64_t groups = tiles / look_back<T>::group_size, slots = (tiles + 2 * groups) * words;
  const scratch room = on.reserve(2 * slots + 1, bytes);
  auto* const first = reinterpret_cast<uint64_t*>(room.tickets);
  return {{{first},
           {first + tiles * words},
           {first + (tiles + groups) * words},
           room.lasting ? room.tickets + 2 * slots : nullptr},
          room.bytes};
}

}  // namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE
