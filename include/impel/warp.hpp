// Warp collectives, for use in kernels.
#pragma once

#include <impel/warp/reduce.hpp>
