// CUB declares nothing public here, but its users include this file.
#pragma once

#include <cub/thread/thread_operators.cuh>
