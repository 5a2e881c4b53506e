// Whole and segmented reductions.
#pragma once

#include <impel/algorithm/count.hpp>
#include <impel/algorithm/element.hpp>
#include <impel/algorithm/extrema.hpp>
#include <impel/algorithm/reduce.hpp>
#include <impel/algorithm/segmented_reduce.hpp>
#include <impel/execution.hpp>
