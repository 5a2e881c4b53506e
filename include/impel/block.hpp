// Block collectives, for use in kernels.
#pragma once

#include <impel/block/load.hpp>
#include <impel/block/reduce.hpp>
