#pragma once

#include <thrust/detail/library.h>

IMPEL_THRUST_BEGIN

using detail::lib::conjunction;
using detail::lib::conjunction_v;
using detail::lib::disjunction;
using detail::lib::disjunction_v;
using detail::lib::negation;
using detail::lib::negation_v;

IMPEL_THRUST_END
