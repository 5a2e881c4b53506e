// The three descriptions of items that a vector is about to gain.
#pragma once

#include <impel/core/std.hpp>

#include <tuple>

namespace impel::detail::new_items {

/// Each is constructed from the same arguments.
template <class... Args>
struct repeated {
  size_t count;
  std::tuple<Args&&...> arguments = {};
};

/// Each is constructed from the next item of an iterator.
template <class It>
struct run {
  size_t count;
  It first;
};

/// Their values do not matter.
struct blank {
  size_t count;
};

}  // namespace impel::detail::new_items
