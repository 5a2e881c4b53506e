impel_add_compat_test(cub_collectives ON emulator gpu
  SOURCES reduce.cpp scan.cpp move.cpp neighbours.cpp histogram.cpp sort.cpp utilities.cpp)
impel_add_compat_test(cub_awkward WIDE ON emulator gpu SOURCES awkward.cpp)

if(CMAKE_CUDA_COMPILER)
  impel_add_test(cub_nvrtc ON cpu SOURCES nvrtc.cpp)
  target_compile_definitions(cub_nvrtc_cpu PRIVATE "COMPAT_FOLDER=\"${PROJECT_SOURCE_DIR}/compat\"")
  target_link_libraries(cub_nvrtc_cpu PRIVATE test_with_nvrtc)
endif()
