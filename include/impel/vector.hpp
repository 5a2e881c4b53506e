// Containers.
#pragma once

#include <impel/container/device_vector.hpp>
