// Hands a value from any thread of a block to any other.
#pragma once

#include <impel/block/team.hpp>

namespace impel::block {

/// The shared memory of a shuffle. It is free again when the call returns.
template <class T, int Threads>
struct shuffle_storage {
  detail::slots<T, Threads> values;
};

}  // namespace impel::block

namespace impel::detail {

template <class Team, class T>
IMPEL_DEVICE T team_shuffle(block::shuffle_storage<T, Team::size>& storage, const T& value, int source) {
  storage.values[Team::rank()] = value;
  Team::sync();
  T result = storage.values[uint32_t(source) < Team::size ? source : Team::rank()];
  Team::release();
  return result;
}

}  // namespace impel::detail

namespace impel::block {

/// `value` as the thread of rank `source` holds it, or as this one does if there is no such thread. All
/// threads must call.
template <class T, int Threads>
IMPEL_DEVICE T shuffle(shuffle_storage<T, Threads>& storage, const lib::type_identity_t<T>& value,
                       int source) {
  return detail::team_shuffle<detail::block_team<Threads>>(storage, value, source);
}

}  // namespace impel::block
