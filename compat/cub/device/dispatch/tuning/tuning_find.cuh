#include <cub/detail/unsupported.cuh>
