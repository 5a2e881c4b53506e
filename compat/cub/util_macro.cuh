// CUB keeps only internal macros under this name.
#pragma once

#include <cub/util_namespace.cuh>
