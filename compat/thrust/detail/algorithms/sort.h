#pragma once

#include <thrust/detail/dispatch.h>
#include <impel/algorithm/sort.hpp>

IMPEL_THRUST_BEGIN

IMPEL_THRUST_FORWARD_TWINS(sort, 2, 3)
IMPEL_THRUST_FORWARD_TWINS(stable_sort, 2, 3)
IMPEL_THRUST_FORWARD_TWINS(sort_by_key, 3, 4)
IMPEL_THRUST_FORWARD_TWINS(stable_sort_by_key, 3, 4)

IMPEL_THRUST_END
