#include <thrust/detail/unsupported.h>
