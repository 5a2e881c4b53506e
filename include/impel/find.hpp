// Searches, binary searches and tests of a whole range.
#pragma once

#include <impel/algorithm/search.hpp>
#include <impel/algorithm/segmented_lookup.hpp>
#include <impel/execution.hpp>
