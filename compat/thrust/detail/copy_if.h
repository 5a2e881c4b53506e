#include <thrust/detail/algorithms.h>
