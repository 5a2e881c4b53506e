#pragma once

#include <thrust/detail/dispatch.h>
#include <impel/algorithm/sort.hpp>

IMPEL_THRUST_BEGIN

IMPEL_THRUST_FORWARD_TWINS(sort)
IMPEL_THRUST_FORWARD_TWINS(stable_sort)
IMPEL_THRUST_FORWARD_TWINS(sort_by_key)
IMPEL_THRUST_FORWARD_TWINS(stable_sort_by_key)

IMPEL_THRUST_END
