// The release of Thrust whose interface these headers have.
#pragma once

#include <thrust/detail/config.h>

#define THRUST_VERSION 300500
#define THRUST_MAJOR_VERSION (THRUST_VERSION / 100000)
#define THRUST_MINOR_VERSION (THRUST_VERSION / 100 % 1000)
#define THRUST_SUBMINOR_VERSION (THRUST_VERSION % 100)
#define THRUST_PATCH_NUMBER 0
