// Impel::Impel alone leaves the headers' defaults.
#include <impel/core/systems.hpp>

static_assert(IMPEL_HOST_SYSTEM == IMPEL_SYSTEM_CPP && IMPEL_DEVICE_SYSTEM == IMPEL_SYSTEM_CPP);
static_assert(IMPEL_OFFSET_BITS == 0);
