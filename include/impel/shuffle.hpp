// Random reordering.
#pragma once

#include <impel/algorithm/shuffle.hpp>
#include <impel/execution.hpp>
#include <impel/random.hpp>
