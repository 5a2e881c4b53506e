#include <thrust/mr/pool.h>
