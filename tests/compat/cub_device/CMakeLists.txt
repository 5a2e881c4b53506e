set(common reduce.cpp passes.cpp sort.cpp)
set(others more_passes.cpp utilities.cpp bins_and_batches.cpp)
impel_add_compat_test(cub_device ON emulator IMPEL_ONLY SOURCES ${common} ${others} scratch.cpp)
impel_add_compat_test(cub_device ON gpu IMPEL_ONLY SOURCES ${common})

set(newest more_sorts.cpp environments.cpp)
impel_add_compat_test(cub_device_wide ON emulator NEWEST IMPEL_ONLY SOURCES ${newest})
impel_add_compat_test(cub_device_wide ON gpu NEWEST IMPEL_ONLY SOURCES ${others} ${newest} parallel_algorithms.cpp)
impel_add_peer_test(cub_device ON gpu SOURCES ${common} ${others} ${newest})
