// Searches, binary searches and tests of a whole range.
#pragma once

#include <impel/algorithm/lookup.hpp>
#include <impel/algorithm/search.hpp>
#include <impel/execution.hpp>
