if(NOT CMAKE_CUDA_COMPILER)
  return()
endif()

# Building this is the test: one object file holds every variant, for each architecture that has it.
add_library(ptx_variants OBJECT variants.cu)
target_link_libraries(ptx_variants PRIVATE Impel::Impel)
set_property(TARGET ptx_variants PROPERTY CUDA_ARCHITECTURES 75-real 80-real 90-real 90a-real 100f-real 120-real)

# With its guards set too high, nvcc must refuse the same file.
add_test(NAME ptx_too_old_for_nvcc
  COMMAND "${CMAKE_CUDA_COMPILER}" -std=c++20 -arch=sm_75 -DSM=80 "-I${PROJECT_SOURCE_DIR}/include"
          -ptx "${CMAKE_CURRENT_SOURCE_DIR}/variants.cu")
set_tests_properties(ptx_too_old_for_nvcc PROPERTIES LABELS cpu PASS_REGULAR_EXPRESSION "error.*mbarrier.init needs sm_80")

# What a test program links to use nvrtc.hpp.
set(folders "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/tests" ${CUDAToolkit_INCLUDE_DIRS})
list(TRANSFORM folders REPLACE "(.+)" [["-I\1"]])
list(JOIN folders "," options)
add_library(test_with_nvrtc INTERFACE)
target_compile_definitions(test_with_nvrtc INTERFACE "INCLUDE_OPTIONS=${options}")
target_link_libraries(test_with_nvrtc INTERFACE CUDA::nvrtc)

impel_add_test(ptx_compile ON cpu SOURCES compile_test.cpp)
target_link_libraries(ptx_compile_cpu PRIVATE test_with_nvrtc)

impel_add_test(ptx ON gpu SOURCES copy_test.cpp mbarrier_test.cpp tensor_test.cpp thread_test.cpp)
set_target_properties(ptx_gpu PROPERTIES CUDA_ARCHITECTURES 90a-real)
