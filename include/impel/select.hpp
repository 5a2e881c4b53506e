// Selections, removal of duplicates, and partitions.
#pragma once

#include <impel/algorithm/partition.hpp>
#include <impel/algorithm/select.hpp>
#include <impel/algorithm/unique.hpp>
#include <impel/execution.hpp>
