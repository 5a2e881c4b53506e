set(common reduce.cpp passes.cpp sort.cpp)
set(others more_passes.cpp utilities.cpp)
impel_add_compat_test(cub_device ON emulator IMPEL_ONLY SOURCES ${common} ${others})
impel_add_compat_test(cub_device ON gpu SOURCES ${common})

impel_add_compat_test(cub_device_wide ON emulator WIDE IMPEL_ONLY SOURCES more_sorts.cpp)
impel_add_compat_test(cub_environments ON emulator NEWEST IMPEL_ONLY SOURCES environments.cpp)
impel_add_compat_test(cub_device_wide ON gpu NEWEST SOURCES ${others} more_sorts.cpp environments.cpp)
