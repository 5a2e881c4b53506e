# scripts/test emulates the most used calls. scripts/compare builds them for a GPU, and adds the others.
impel_add_compat_test(cub_device ON emulator IMPEL_ONLY SOURCES reduce.cpp passes.cpp sort.cpp)
impel_add_compat_test(cub_device ON gpu WIDE SOURCES reduce.cpp passes.cpp sort.cpp)
