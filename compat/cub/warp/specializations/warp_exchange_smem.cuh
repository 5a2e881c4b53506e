#error "This header is internal to CUB, and Impel does not have it: see docs/migrating-cub-collectives.md"
