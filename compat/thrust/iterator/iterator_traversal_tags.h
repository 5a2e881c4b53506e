#include <thrust/iterator/iterator_categories.h>
