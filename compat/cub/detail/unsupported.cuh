// Stands in for each of CUB's internal headers, so that the compiler never goes on to find NVIDIA's.
#error "This header is internal to NVIDIA's CUB, and Impel does not support it. See docs/migrating.md."
