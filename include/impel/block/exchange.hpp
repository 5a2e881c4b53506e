// Deals a tile to a block's threads anew, through shared memory.
#pragma once

#include <impel/block/team.hpp>
#include <impel/warp/exchange.hpp>

namespace impel::block {

/// The shared memory in which `Threads` threads exchange `N` items each. All must call, and the storage is
/// free again on return.
template <class T, int N, int Threads>
struct exchange_storage : detail::exchange_planes<T, detail::block_team<Threads>, N, simt::warp_size> {
  using items = T[N];
};

using namespace detail::exchange_calls;

}  // namespace impel::block
