// Sorts, segmented sorts and top-k.
#pragma once

#include <impel/algorithm/partial_sort.hpp>
#include <impel/algorithm/segmented_sort.hpp>
#include <impel/algorithm/top_k.hpp>
#include <impel/execution.hpp>
