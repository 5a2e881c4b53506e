#include <thrust/detail/library.h>
