// Algorithms that treat each item by itself.
#pragma once

#include <impel/algorithm/copy.hpp>
#include <impel/algorithm/fill.hpp>
#include <impel/algorithm/gather.hpp>
#include <impel/algorithm/replace.hpp>
#include <impel/algorithm/transform.hpp>
#include <impel/execution.hpp>
