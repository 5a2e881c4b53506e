// The ways to deal tiles to blocks.
#pragma once

#include <cub/config.cuh>

CUB_NAMESPACE_BEGIN

enum GridMappingStrategy { GRID_MAPPING_RAKE, GRID_MAPPING_STRIP_MINE, GRID_MAPPING_DYNAMIC };

CUB_NAMESPACE_END
