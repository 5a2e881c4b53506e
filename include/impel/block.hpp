// Block collectives, for use in kernels.
#pragma once

#include <impel/block/adjacent.hpp>
#include <impel/block/exchange.hpp>
#include <impel/block/histogram.hpp>
#include <impel/block/load.hpp>
#include <impel/block/radix_sort.hpp>
#include <impel/block/rank.hpp>
#include <impel/block/reduce.hpp>
#include <impel/block/runs.hpp>
#include <impel/block/scan.hpp>
#include <impel/block/shuffle.hpp>
#include <impel/block/sort.hpp>
#include <impel/block/transfer.hpp>
