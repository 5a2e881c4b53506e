// Containers: device_vector, host_vector and universal_vector, with their allocators and pointers.
#pragma once

#include <impel/container/basic_vector.hpp>
#include <impel/container/by_value.hpp>
#include <impel/iterator/lower.hpp>
