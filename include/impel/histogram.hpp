// Histograms.
#pragma once

#include <impel/algorithm/histogram.hpp>
#include <impel/execution.hpp>
