#include <thrust/type_traits/is_operator_plus_function_object.h>
