#include <cub/device/dispatch/dispatch_radix_sort.cuh>
