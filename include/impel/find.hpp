// Searches and tests of a whole range.
#pragma once

#include <impel/algorithm/search.hpp>
#include <impel/execution.hpp>
