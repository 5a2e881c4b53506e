// Fancy iterators, and their range forms.
#pragma once

#include <impel/iterator/ranges.hpp>
