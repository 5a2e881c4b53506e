// Stands in for each internal header of NVIDIA's Thrust, which the compiler would otherwise find in the
// toolkit.
#error \
    "This header is internal to NVIDIA's Thrust, and Impel does not support it: see docs/migrating-thrust.md"
