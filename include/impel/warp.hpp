// Warp collectives, for use in kernels.
#pragma once

#include <impel/warp/adjacent.hpp>
#include <impel/warp/exchange.hpp>
#include <impel/warp/reduce.hpp>
#include <impel/warp/scan.hpp>
#include <impel/warp/sort.hpp>
#include <impel/warp/transfer.hpp>
#include <impel/warp/transpose.hpp>
