// Policies, waiting, and scratch memory.
#pragma once

#include <impel/algorithm/policy.hpp>
#include <impel/algorithm/synchronize.hpp>
