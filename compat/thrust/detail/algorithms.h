// Every algorithm. Thrust's headers include one another so widely that programs leave out many of their own
// includes.
#pragma once

#include <thrust/detail/algorithms/common.h>
#include <thrust/detail/algorithms/merge.h>
#include <thrust/detail/algorithms/sort.h>

// Programs count on Thrust to bring these.
#include <algorithm>
#include <functional>
