// Merges and set operations.
#pragma once

#include <impel/algorithm/merge.hpp>
#include <impel/execution.hpp>
