#include <thrust/detail/normal_iterator.h>
