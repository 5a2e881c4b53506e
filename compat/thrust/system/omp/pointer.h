#include <thrust/detail/system_memory.h>
