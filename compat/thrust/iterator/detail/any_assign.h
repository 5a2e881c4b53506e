#include <thrust/detail/any_assign.h>
