set(common reduce.cpp passes.cpp sort.cpp)
set(others more_passes.cpp utilities.cpp bins_and_batches.cpp)
impel_add_compat_test(cub_device ON emulator IMPEL_ONLY SOURCES ${common} ${others} scratch.cpp)
impel_add_compat_test(cub_device ON gpu IMPEL_ONLY SOURCES ${common})

set(newest more_sorts.cpp environments.cpp)
impel_add_compat_test(cub_device_wide ON emulator NEWEST IMPEL_ONLY SOURCES ${newest})
impel_add_compat_test(cub_device_wide ON gpu NEWEST IMPEL_ONLY SOURCES ${others} ${newest} parallel_algorithms.cpp)
impel_add_peer_test(cub_device ON gpu SOURCES ${common} ${others} ${newest})

if(CMAKE_CUDA_COMPILER)
  impel_add_test(cub_whole_nvrtc ON cpu SOURCES nvrtc.cpp)
  target_compile_definitions(cub_whole_nvrtc_cpu PRIVATE "COMPAT_FOLDER=\"${PROJECT_SOURCE_DIR}/compat\"")
  target_link_libraries(cub_whole_nvrtc_cpu PRIVATE test_with_nvrtc)
endif()

# clang-tidy reads these sources in the other two programs.
if(CMAKE_CUDA_COMPILER AND CMAKE_EXPORT_COMPILE_COMMANDS)
  set_target_properties(cub_device_gpu cub_device_wide_emulator PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()
