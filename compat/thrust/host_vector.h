#pragma once

#include <thrust/detail/vector_base.h>

IMPEL_THRUST_BEGIN

IMPEL_THRUST_VECTOR(host_vector, std::allocator)

IMPEL_THRUST_END
