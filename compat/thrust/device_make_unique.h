#include <thrust/allocate_unique.h>
