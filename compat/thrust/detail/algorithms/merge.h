// The algorithms on sorted ranges.
#pragma once

#include <thrust/detail/dispatch.h>
#include <impel/find.hpp>
#include <impel/merge.hpp>

IMPEL_THRUST_BEGIN

// NOLINTBEGIN(bugprone-macro-parentheses)
#define IMPEL_THRUST_ON_TWO_RANGES(name)                                                               \
  IMPEL_ANYWHERE static auto run(const auto& on, const auto& first, const auto& last,                  \
                                 const auto& other_first, const auto& other_last, const auto& output,  \
                                 const auto&... rest) {                                                \
    return impel::name(on, detail::range(first, last), detail::range(other_first, other_last), output, \
                       detail::twin(rest)...);                                                         \
  }

#define IMPEL_THRUST_MERGE(name, fewest, most) \
  namespace detail::calls {                    \
  struct name {                                \
    IMPEL_THRUST_ON_TWO_RANGES(name)           \
  };                                           \
  }                                            \
  IMPEL_THRUST_ALGORITHM_OVER(2, name, fewest, most)

/// A search for one value, or for each of a range.
#define IMPEL_THRUST_LOOK_UP(name, fewest, most)                                                           \
  namespace detail::calls {                                                                                \
  struct name {                                                                                            \
    IMPEL_ANYWHERE static auto run(const auto& on, const auto& first, const auto& last, const auto& value, \
                                   const auto&... less)                                                    \
      requires(sizeof...(less) < 2)                                                                        \
    {                                                                                                      \
      return impel::name(on, detail::range(first, last), value, detail::twin(less)...);                    \
    }                                                                                                      \
    IMPEL_THRUST_ON_TWO_RANGES(name)                                                                       \
  };                                                                                                       \
  }                                                                                                        \
  IMPEL_THRUST_ALGORITHM(name, fewest, most)
// NOLINTEND(bugprone-macro-parentheses)

IMPEL_THRUST_MERGE(merge, 5, 6)
IMPEL_THRUST_MERGE(merge_by_key, 8, 9)
IMPEL_THRUST_MERGE(set_union, 5, 6)
IMPEL_THRUST_MERGE(set_union_by_key, 8, 9)
IMPEL_THRUST_MERGE(set_intersection, 5, 6)
IMPEL_THRUST_MERGE(set_intersection_by_key, 7, 8)
IMPEL_THRUST_MERGE(set_difference, 5, 6)
IMPEL_THRUST_MERGE(set_difference_by_key, 8, 9)
IMPEL_THRUST_MERGE(set_symmetric_difference, 5, 6)
IMPEL_THRUST_MERGE(set_symmetric_difference_by_key, 8, 9)
IMPEL_THRUST_LOOK_UP(lower_bound, 3, 6)
IMPEL_THRUST_LOOK_UP(upper_bound, 3, 6)
IMPEL_THRUST_LOOK_UP(binary_search, 3, 6)
IMPEL_THRUST_FORWARD_TWINS(equal_range, 3, 4)
#undef IMPEL_THRUST_LOOK_UP
#undef IMPEL_THRUST_MERGE
#undef IMPEL_THRUST_ON_TWO_RANGES

IMPEL_THRUST_END
