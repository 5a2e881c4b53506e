// Copies of many buffers in one call.
#pragma once

#include <impel/algorithm/batched_copy.hpp>
#include <impel/execution.hpp>
