// Random engines, distributions and permutations, for the host and for kernels.
#pragma once

#include <impel/random/permutation.hpp>
#include <impel/random/philox.hpp>
#include <impel/random/ranlux.hpp>
