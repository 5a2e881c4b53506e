// Sorts a tile that a block holds in registers.
#pragma once

#include <impel/block/team.hpp>
#include <impel/warp/sort.hpp>

namespace impel::block {

/// The shared memory in which `Threads` threads sort `N` items each. All must call, and the storage is free
/// again on return.
template <class Key, int N, int Threads, class Value = Key>
struct sort_storage : detail::sort_tiles<Key, Value, detail::block_team<Threads>, N, 1> {};

using namespace detail::sort_calls;

}  // namespace impel::block
