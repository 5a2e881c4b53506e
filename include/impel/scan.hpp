// Scans, and the algorithms on runs of equal keys.
#pragma once

#include <impel/algorithm/adjacent_difference.hpp>
#include <impel/algorithm/by_key.hpp>
#include <impel/algorithm/scan.hpp>
#include <impel/algorithm/segmented_scan.hpp>
#include <impel/execution.hpp>
