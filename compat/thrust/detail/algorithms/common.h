// What a vector's header brings: all but the sorts and merges, which are slow to compile.
#pragma once

#include <thrust/detail/algorithms/copy.h>
#include <thrust/detail/algorithms/map.h>
#include <thrust/detail/algorithms/reduce.h>
#include <thrust/detail/algorithms/scan.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/system/cuda/error.h>
#include <thrust/type_traits/is_contiguous_iterator.h>
#include <thrust/type_traits/is_trivially_relocatable.h>
#include <thrust/zip_function.h>
